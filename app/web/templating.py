"""What every template may use: the game's constants, never a rule of its own."""

from datetime import UTC, datetime

from flask import Flask

from app.game import scoring
from app.game.dice import FACES, POSITIONS, digits, faces_at, positions_of
from app.game.game import ROUNDS
from app.game.modes import MODES
from app.game.names import MAX_NAME
from app.game.seats import Kind
from app.game.turn import MAX_ROLLS
from app.history.players import computer_played
from app.web.chart import polyline
from app.web.session import at
from app.web.urls import link


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(digits=digits, day=_day, polyline=polyline)
    app.jinja_env.globals.update(
        at=at,
        computer_played=computer_played,
        faces_at=faces_at,
        link=link,
        positions_of=positions_of,
        scoring=scoring,
        FACES=FACES,
        KINDS=tuple(Kind),
        MAX_NAME=MAX_NAME,
        MAX_ROLLS=MAX_ROLLS,
        MODES=MODES,
        POSITIONS=POSITIONS,
        ROUNDS=ROUNDS,
    )


def _day(utc: datetime) -> str:
    """In the server's time zone, which at home is the household's."""
    local = utc.replace(tzinfo=UTC).astimezone()
    return f"{local.day} {local:%b %Y}"
