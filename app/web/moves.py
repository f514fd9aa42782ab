"""The one way to move: load the game, check `at`, apply the move, commit it, and answer."""

from collections.abc import Callable

from flask import current_app, request
from werkzeug import Response

from app.coach.tables import build_ahead
from app.game import record
from app.game.dice import DiceSource, keyed_dice
from app.game.errors import IllegalMove
from app.game.game import Game
from app.game.modes import Mode
from app.web import pages
from app.web.present import at
from app.web.store import cookie, saving


def make(mode: Mode, move: Callable[[Game], Game]) -> Response:
    """`move` gives the new game, or raises Refused, which `errors` turns into a page."""
    game = posted_game(mode)
    return pages.accepted(saving.commit(game, move(game)))


def posted_game(mode: Mode) -> Game:
    """The game that the posted form is meant for."""
    game = cookie.current_game(record.parse)  # A move outdates the cards, so they can wait.
    check_at(game)
    if not game or game.mode is not mode:
        raise IllegalMove("No game of %(mode)s is in play. Start one here.", mode=mode.name)
    return game


def check_at(game: Game | None) -> None:
    if request.form.get("at", "") != at(game):
        raise saving.Stale("That page was out of date. This is how things stand now.")


def prepared(game: Game) -> Game:
    """Starts on the solver's table, if this table may want it."""
    if game.coach or any(seat.is_computer for seat in game.seats):
        build_ahead(game.joker)
    return game


def dice_source() -> DiceSource:
    return keyed_dice(current_app.config["SECRET_KEY"].encode(errors="replace"))
