"""The `tactics` command."""

import contextlib
import ipaddress
import logging
import os
import signal
import sys

import click
import segno

from app import create_app
from app.cli import options, scores, server
from app.lan import EVERYWHERE, home_addresses
from app.settings import BadSetting


def _check_proxy(_context: object, _option: object, value: str | None) -> str | None:
    try:
        return value if value in (None, "*") else str(ipaddress.ip_address(value or ""))
    except ValueError:
        raise click.BadParameter("give the proxy's IP address, or * for any.") from None


@click.group(invoke_without_command=True, context_settings={"auto_envvar_prefix": "TACTICS"})
@click.version_option(package_name="tactics-dice", prog_name="Tactics", allow_from_autoenv=False)
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: the first free from 5000]")
@options.instance
@click.option("--lan", is_flag=True, help="Let phones on the home network play; show a QR code.")
@click.option("--public", is_flag=True, help="Give each browser its own shelf of past games.")
@click.option(
    "--trusted-proxy", metavar="IP", callback=_check_proxy, help="Believe its X-Forwarded headers."
)
@options.url_prefix
@click.pass_context
def tactics(
    context: click.Context,
    host: str | None,
    port: int | None,
    instance: str | None,
    lan: bool,
    public: bool,
    trusted_proxy: str | None,
    url_prefix: str,
) -> None:
    """With no command, serve Tactics, the five-dice game.

    Any option can also be set as TACTICS_OPTION.
    """
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    if context.invoked_subcommand:
        return
    host = host or (EVERYWHERE if lan else "127.0.0.1")
    with server.listen(host, port) as listener:
        app = create_app(
            {
                "INSTANCE": instance,
                "HOUSEHOLD": not public,
                "THREADS": server.THREADS,
                "BEHIND_PROXY": bool(trusted_proxy),
                "LISTENS_ON": host,
            }
        )
        storage = app.extensions["storage"]
        storage.open_ahead()
        with contextlib.suppress(KeyboardInterrupt):
            for stop in (signal.SIGTERM, signal.SIGINT):
                signal.signal(stop, signal.default_int_handler)
            announce(host, listener.getsockname()[1], url_prefix, lan=lan, public=public)
            click.echo(f"The games are kept in {storage.database.place}")
            click.echo("Press Ctrl-C to stop.")
            server.run(app, listener, trusted_proxy, url_prefix)
    storage.close()
    if storage.database.is_stuck:
        # Python would wait for the thread that hangs. Whatever is unsaved is on disk by now.
        logging.shutdown()
        os._exit(0)


def announce(host: str, port: int, prefix: str, *, lan: bool, public: bool) -> None:
    """Print where the game is, and who can reach it."""

    def address(of: str) -> str:
        return f"http://{f'[{of}]' if ':' in of else of}:{port}{prefix}/"

    click.echo(f"Tactics is at {address('127.0.0.1' if host == EVERYWHERE else host)}")
    if lan:
        phones = [address(each) for each in (home_addresses() if host == EVERYWHERE else [host])]
        click.echo("Listening on the home network: anyone on it can play.")
        if phones:
            click.echo(f"On a phone, scan this or open {' or '.join(phones)}")
            blocks_fit = "utf" in (sys.stdout.encoding or "").lower()
            segno.make(phones[0], micro=False).terminal(compact=blocks_fit)
        else:
            click.echo("This machine has no home address just now. Is it on the Wi-Fi?")
    if public:
        click.echo("Each browser has its own shelf of past games.")
    else:
        click.echo("Everyone who can reach it shares one shelf of past games (see --public).")


def main() -> None:
    """Run the command. Whatever stops it is told in one line."""
    for command in (scores.backup, scores.restore, scores.shelf_link):
        tactics.add_command(command)
    try:
        tactics.main(standalone_mode=False)
    except click.ClickException as error:
        sys.exit(error.format_message())
    except BadSetting as error:
        sys.exit(str(error))
    except click.Abort:
        sys.exit(130)
