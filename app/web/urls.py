"""Addresses: the mode in a path, and static files that can be cached for good."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, request, url_for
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
    files = sorted(Path(str(app.static_folder)).rglob("*.*"))
    version = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]

    @app.url_defaults
    def version_static_files(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["v"] = version


def link(endpoint: str, **values: str | int) -> str:
    """`url_for`, remembered: a game page names some twenty addresses, the same ones every move."""
    return _link(request.script_root, endpoint, **values)


@lru_cache(maxsize=512)
def _link(_script_root: str, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, **values)


def to_table(mode: Mode) -> Response:
    # With no body, unlike Flask's redirect, the answer to a move leaves in one packet.
    return Response(status=303, headers={"Location": link("play.table", mode=mode.id)})
