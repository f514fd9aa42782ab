"""Serving the app with waitress."""

import errno
import logging
import os
import signal
import socket
from typing import TYPE_CHECKING, Any

from waitress.server import create_server

from app.settings import BadSetting

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"Port {port} is in use: stop the program that has it, or choose another"
            raise BadSetting(f"{problem}, as in --port {port % 65535 + 1}.") from None
        if code == errno.EACCES:
            raise BadSetting(f"Port {port} is not allowed: use --port 1024 or above.") from None
        raise BadSetting(
            f"Cannot listen on {host!r}: --host takes an address of this machine, like 127.0.0.1."
        ) from None


def prepare(
    app: "WSGIApplication", listener: socket.socket, trusted_proxy: str | None, url_prefix: str
) -> Any:
    """A server whose `run` returns, once the requests in hand are done, on SIGTERM or Ctrl-C."""
    proxy: dict[str, Any] = {}
    if trusted_proxy:
        headers = "x-forwarded-for x-forwarded-proto x-forwarded-host"
        proxy = {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": headers}
    # A moment's queue is normal, and would otherwise be logged for every request in it.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, signal.default_int_handler)
    return create_server(
        app,
        sockets=[listener],
        url_prefix=url_prefix,
        threads=8,
        connection_limit=1000 if os.name == "posix" else 500,  # Windows has only select().
        asyncore_use_poll=True,
        # Well above the app's own limit, so that the app gets to explain an honest mistake.
        max_request_body_size=4 * 1024 * 1024,
        max_request_header_size=64 * 1024,
        **proxy,
    )
