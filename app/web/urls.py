"""Addresses: the mode in a path, and static files that can be cached for good."""

import hashlib
import mimetypes
from pathlib import Path

from flask import Flask, redirect, request, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter

from app.game.game import ID_PATTERN
from app.game.modes import MODES, Mode

_A_YEAR = 365 * 24 * 3600


class ModeConverter(BaseConverter):
    regex = f"(?:{'|'.join(MODES)})"

    def to_python(self, value: str) -> Mode:
        return MODES[value]


class IdConverter(BaseConverter):
    regex = ID_PATTERN


def init_app(app: Flask) -> None:
    app.url_map.converters.update(mode=ModeConverter, id=IdConverter)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _A_YEAR
    # Python takes these from the Windows registry, where other programs may have changed them.
    for ending, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(kind, ending)


def redirect_restored_tabs(app: Flask) -> None:
    """A phone that restores a tab asks for a form's address again, with GET."""

    def restored_tab(mode: Mode | None = None, **_others: str) -> Response:
        page = "site.home" if request.path == "/language" else "history.games"
        return to_table(mode) if mode else redirect(url_for(page), 303)

    rules = list(app.url_map.iter_rules())
    pages = {rule.rule for rule in rules if "GET" in (rule.methods or ())}
    for address in sorted({rule.rule for rule in rules} - pages):
        app.add_url_rule(address, view_func=restored_tab)


def static_path(folder: Path) -> str:
    """Holds the files' version, since a query would not carry over to a module's imports."""
    contents = b"".join(file.read_bytes() for file in sorted(folder.rglob("*.*")))
    return f"/static/{hashlib.sha256(contents).hexdigest()[:8]}"


def to_table(mode: Mode) -> Response:
    # With no body, unlike Flask's redirect, the answer to a move leaves in one packet.
    return Response(status=303, headers={"Location": url_for("play.table", mode=mode.id)})
