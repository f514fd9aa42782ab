"""What every template may use: the game's constants, never a rule of its own."""

from flask import Flask

from app.game import scoring
from app.game.dice import FACES, POSITIONS, digits
from app.game.game import ROUNDS
from app.game.modes import MODES
from app.game.names import MAX_NAME
from app.game.seats import Kind
from app.game.turn import MAX_ROLLS
from app.web.session import at
from app.web.urls import link


def init_app(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["digits"] = digits
    app.jinja_env.globals.update(
        at=at,
        link=link,
        scoring=scoring,
        FACES=FACES,
        KINDS=tuple(Kind),
        MAX_NAME=MAX_NAME,
        MAX_ROLLS=MAX_ROLLS,
        MODES=MODES,
        POSITIONS=POSITIONS,
        ROUNDS=ROUNDS,
    )
