"""What every template may use: the game's constants, never a rule of its own."""

from collections.abc import Callable, MutableMapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask.templating import Environment

from app.game import scoring
from app.game.dice import FACES, POSITIONS, digits, faces_at, positions_of
from app.game.game import ROUNDS
from app.game.modes import MODES
from app.game.seats import Kind
from app.game.turn import MAX_ROLLS
from app.history.players import computer_played
from app.web.chart import polyline
from app.web.session import at
from app.web.urls import link


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked in Python on every render and import: a tenth of a move.
        return {**self.globals, **(d or {})}


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro with few possible arguments, none of them a player's, that a page calls often."""
    return lru_cache(maxsize=4096)(lambda *arguments: macro(*arguments))


def init_app(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    app.jinja_env.filters.update(digits=digits, day=_day, polyline=polyline)
    app.jinja_env.globals.update(
        at=at,
        computer_played=computer_played,
        enumerate=enumerate,
        script_root=lambda: request.script_root,
        faces_at=faces_at,
        link=link,
        positions_of=positions_of,
        remembered=remembered,
        scoring=scoring,
        FACES=FACES,
        KINDS=tuple(Kind),
        MAX_ROLLS=MAX_ROLLS,
        MODES=MODES,
        POSITIONS=POSITIONS,
        ROUNDS=ROUNDS,
    )


def _day(utc: datetime) -> str:
    """In the server's time zone, which at home is the household's."""
    local = utc.replace(tzinfo=UTC).astimezone()
    return f"{local.day} {local:%b %Y}"
