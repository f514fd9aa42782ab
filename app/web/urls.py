"""Addresses: the mode in a path, and static files that can be cached for good."""

import hashlib
from pathlib import Path

from flask import Flask, url_for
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


def static_path(folder: Path) -> str:
    """Holds the files' version, since a query would not carry over to a module's imports."""
    contents = b"".join(file.read_bytes() for file in sorted(folder.rglob("*.*")))
    return f"/static/{hashlib.sha256(contents).hexdigest()[:8]}"


def to_table(mode: Mode) -> Response:
    # With no body, unlike Flask's redirect, the answer to a move leaves in one packet.
    return Response(status=303, headers={"Location": url_for("play.table", mode=mode.id)})
