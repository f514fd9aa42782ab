"""Serving the app with waitress."""

import errno
import gc
import logging
import socket
import sys
import time
from typing import TYPE_CHECKING, Any

from waitress import wasyncore
from waitress.server import create_server

from app.settings import BadSetting
from app.web.security import MAX_UPLOAD

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

THREADS = 48  # Most are for those who wait for slow work, and cost play nothing.

_USUAL_PORTS = range(5000, 5050)
_CONNECTIONS = 1000
_SPARE_FILES = 100
_PAUSE_PER_CONNECTION = 20e-6  # Seconds.


def listen(host: str, port: int | None) -> socket.socket:
    """Open the listening socket. With no port given, it takes the first free one from 5000."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in _USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, each), family=family, backlog=1024)
        except (OSError, TypeError) as error:
            # Windows says EACCES of a port that another program has reserved.
            if (code := getattr(error, "errno", None)) not in (errno.EADDRINUSE, errno.EACCES):
                raise BadSetting(
                    f"Cannot listen on {host!r}:"
                    " --host takes an address of this machine, like 127.0.0.1."
                ) from None
    if code == errno.EACCES and each < 1024:
        raise BadSetting(f"Port {each} is not allowed: use --port 1024 or above.")
    problem = f"Port {each} is in use: stop the program that has it, or choose another"
    raise BadSetting(f"{problem}, as in --port {each % 65535 + 1}.")


def connection_limit() -> int:
    """How many connections to accept, leaving file handles for templates and the database."""
    if sys.platform == "win32":
        return 500  # It has only select().
    import resource

    wanted = _CONNECTIONS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        soft = min(wanted, hard) if hard >= 0 else wanted
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return max(soft - _SPARE_FILES, soft // 4)
    return _CONNECTIONS


def run(
    app: "WSGIApplication", listener: socket.socket, trusted_proxy: str | None, url_prefix: str
) -> None:
    """Serve until KeyboardInterrupt, and finish the requests in hand before passing it on."""
    proxy: dict[str, Any] = {}
    if trusted_proxy:
        headers = "x-forwarded-for x-forwarded-proto x-forwarded-host"
        proxy = {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": headers}
    # A moment's queue is normal, and would otherwise be logged for every request in it.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    connections: dict[int, Any] = {}
    server = create_server(
        app,
        map=connections,
        sockets=[listener],
        url_prefix=url_prefix,
        threads=THREADS,
        connection_limit=connection_limit(),
        # Well above the app's own limit, so that the app gets to explain an honest mistake.
        max_request_body_size=4 * MAX_UPLOAD,
        max_request_header_size=64 * 1024,
        outbuf_high_watermark=1024 * 1024,  # What it buffers of a long answer, such as the CSV.
        **proxy,
    )
    gc.freeze()  # Or each full collection would walk all that was imported, and stall every table.
    # A move waits for the GIL dozens of times. Beside slow work, the usual 5 ms each would add up.
    sys.setswitchinterval(0.0005)
    try:
        while True:
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            # Each pass looks at every connection. Unpaced, as in waitress's own `run`, the passes
            # starve busy workers of the GIL, and 200 open connections all but stop the server.
            if server.task_dispatcher.active_count:
                time.sleep(len(connections) * _PAUSE_PER_CONNECTION)
    finally:
        server.task_dispatcher.shutdown()
