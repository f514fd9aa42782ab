"""Styles, scripts and icons: one stylesheet, compression, and addresses that can be cached."""

import gzip
import hashlib
import mimetypes
from pathlib import Path

from flask import Flask, Response, request

# The files of static/css, in the order of the cascade.
STYLESHEETS = (
    *("theme", "base", "bar", "controls", "dice", "players"),
    *("table", "card", "sheet", "tray", "pass", "moments", "hero", "results"),
    *("keypad", "scorepad", "roll_off", "chances", "shared", "apart", "advice", "sideways"),
    *("home", "your_games", "rules", "forms", "code", "lobby"),
    *("history", "adding", "invite", "coach", "chart", "challenge"),
)

_A_YEAR = 365 * 24 * 3600
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_COMPRESSED = {"text/html", *_TYPES.values()}


def static_path(folder: Path) -> str:
    """The path of the static files.

    Their version is part of it, since a query would not carry over to a module's imports.
    """
    contents = b"".join(file.read_bytes() for file in sorted(folder.rglob("*.*")))
    return f"/static/{hashlib.sha256(contents).hexdigest()[:8]}"


def init_app(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _A_YEAR
    # Python takes these from the Windows registry, where other programs may have changed them.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    folder = Path(str(app.static_folder), "css")
    styles = b"".join((folder / f"{name}.css").read_bytes() for name in STYLESHEETS)

    @app.get(f"{app.static_url_path}/tactics.css")
    def stylesheet() -> Response:
        cached = {"Cache-Control": f"public, max-age={_A_YEAR}"}
        return Response(styles, mimetype="text/css", headers=cached)

    app.after_request(_compress)


def _compress(response: Response) -> Response:
    """Gzip pages and files for a GET. The answer to a move is not worth the processor's time."""
    if request.method != "GET" or response.status_code != 200:
        return response
    if response.mimetype in _COMPRESSED:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(gzip.compress(response.get_data(), compresslevel=5))
            response.content_encoding = "gzip"
    return response
