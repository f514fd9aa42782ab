"""The commands that look after a family's scores: backup, restore and shelf-link."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
from sqlalchemy.exc import DBAPIError

from app import settings
from app.cli import options
from app.storage import backup as backups
from app.storage import browsers
from app.storage.backends import Backend, backend_for
from app.storage.backup_file import BadBackup
from app.storage.faults import Unavailable
from app.storage.storage import Storage

_LOCK_TIMEOUT = 10  # Seconds.

_file = click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))


class Home(NamedTuple):
    """Where the server with these settings keeps things. Finding it makes no folder and no key."""

    backend: Backend
    instance: Path
    key: str | None


@click.command()
@_file
@options.instance
def backup(file: Path, instance: str | None) -> None:
    """Write every game and the secret key to FILE. The server can go on running."""
    with _home(instance, "No backup was made.") as home:
        games, damaged = backups.back_up(*home, file)
    click.echo(f"Backed up {_games(games)} from {home.backend.place} to {file}")
    if damaged:
        click.echo(f"Of those, {_games(damaged)} cannot be read. Past games shows which.")
    if not home.key:
        click.echo(f"It holds no key: TACTICS_SECRET_KEY is not set, and {home.instance} has none.")


@click.command()
@_file
@options.instance
def restore(file: Path, instance: str | None) -> None:
    """Replace the games and the secret key with those in FILE. Stop the server first."""
    with _home(instance, "Nothing was restored.") as home:
        games, key, replaced = backups.restore(*home, file)
    if replaced:
        click.echo(f"What was there before is saved in {replaced}")
    click.echo(f"Restored {_games(games)} to {home.backend.place}")
    if key and settings.given("SECRET_KEY", {}) not in ("", key):
        click.echo(
            "TACTICS_SECRET_KEY is not the backup's key. For paused games to go on, add the one in"
            f" {home.instance / settings.KEY_FILE} to TACTICS_SECRET_KEY_FALLBACKS."
        )


@click.command("shelf-link")
@options.instance
@options.url_prefix
def shelf_link(instance: str | None, url_prefix: str) -> None:
    """Print a link that opens the household's games on a server that runs with --public."""
    with _home(instance, "No link was made.") as home:
        if not backups.has_games_of(home.backend, browsers.HOUSEHOLD):
            raise click.ClickException(f"There are no household games at {home.backend.place}.")
        with closing(Storage(settings.load({"INSTANCE": home.instance}))) as storage:
            secret = storage.database.transact(partial(browsers.new_link, owner=browsers.HOUSEHOLD))
    prefix = url_prefix or click.get_current_context().find_root().params["url_prefix"]
    click.echo("Within a week, open this path at the site's address, and keep it private:")
    click.echo(f"{prefix}/games/link/{secret}")


@contextmanager
def _home(instance: str | None, outcome: str) -> Iterator[Home]:
    """Whatever fails in the block is told in one line, which ends with that outcome."""
    given = {"INSTANCE": instance or click.get_current_context().find_root().params["instance"]}
    folder, key = settings.instance_folder(given), settings.given("SECRET_KEY", given)
    backend = backend_for(settings.given("DATABASE_URL", given), folder, _LOCK_TIMEOUT)
    try:
        with suppress(FileNotFoundError):
            key = key or (folder / settings.KEY_FILE).read_text("utf-8", "replace").strip()
        yield Home(backend, folder, key or None)
    except (BadBackup, Unavailable) as error:
        raise click.ClickException(f"{error} {outcome}") from None
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise click.ClickException(f"The database failed: {cause}. {outcome}") from None
    except OSError as error:
        where = f" in {Path(error.filename).parent}" if error.filename else ""
        raise click.ClickException(f"A file{where} failed: {error.strerror}. {outcome}") from None
    finally:
        backend.close_connections()


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"
