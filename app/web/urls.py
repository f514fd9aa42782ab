"""Addresses: the mode in a path, and the game in a query."""

from functools import lru_cache
from typing import Any

from flask import Flask, redirect, request, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter

from app.game.game import ID_PATTERN
from app.game.modes import MODES, Mode
from app.web.current.base import CurrentGame


class ModeConverter(BaseConverter):
    regex = f"(?:{'|'.join(MODES)})"

    def to_python(self, value: str) -> Mode:
        return MODES[value]


class IdConverter(BaseConverter):
    regex = ID_PATTERN


def init_app(app: Flask) -> None:
    app.url_map.converters.update(mode=ModeConverter, id=IdConverter)


def redirect_restored_tabs(app: Flask) -> None:
    """Answer a GET of any form's address with a redirect, as a phone restoring a tab sends one."""

    def restored_tab(mode: Mode | None = None, code: str = "", **_others: str) -> Response:
        if code:
            return redirect(url_for("challenges.show", code=code), 303)
        page = (
            "home.show" if request.path.startswith(("/language", "/alerts")) else "past_games.games"
        )
        return to_mode(mode) if mode else redirect(url_for(page), 303)

    rules = list(app.url_map.iter_rules())
    pages = {rule.rule for rule in rules if "GET" in (rule.methods or ())}
    for address in sorted({rule.rule for rule in rules} - pages):
        app.add_url_rule(address, view_func=restored_tab)


def path_to(endpoint: str, **values: object) -> str:
    """`url_for` with a cache, for the twenty addresses that every page of a game repeats."""
    return _path(request.script_root, endpoint, **values)


def link_to(current: CurrentGame, endpoint: str = "play.table", **values: Any) -> str:
    """The address of one of this game's pages."""
    path = path_to(endpoint, mode=current.game.mode.id, **values)
    return f"{path}{'&' if '?' in path else '?'}game={current.address}"


def to_page(current: CurrentGame, endpoint: str = "play.table", **values: Any) -> Response:
    # With no body, unlike Flask's redirect, the answer to a move leaves in one packet.
    return Response(status=303, headers={"Location": link_to(current, endpoint, **values)})


def to_mode(mode: Mode, **query: Any) -> Response:
    """Redirect to /play/MODE, for when there may be no game to name."""
    return redirect(url_for("play.table", mode=mode.id, **query), 303)


@lru_cache(maxsize=1024)
def _path(_prefix: str, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, **values)
