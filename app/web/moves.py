"""The one way to move: load the game, check `at` and the mover, apply the move, commit, answer."""

from collections.abc import Callable

from flask import current_app, request
from werkzeug import Response

from app.coach.tables import build_ahead
from app.game import record
from app.game.dice import DiceSource, keyed_dice
from app.game.errors import IllegalMove, Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.web import pages
from app.web.present import at
from app.web.store import cookie, saving, shared

Move = Callable[[Game], Game]
Check = Callable[[Rights], None]


def make(mode: Mode, move: Move, allowed: Check = Rights.check_turn) -> Response:
    """`move` gives the new game, or raises Refused, which `errors` turns into a page."""
    if not cookie.party_id():
        game = posted_game(mode)
        return pages.accepted(saving.commit(game, move(game)))
    # The party as this process last saw it will do for a first try, since the swap checks it.
    shared.glance()
    try:
        moved = _try_in_party(mode, move, allowed)
    except Refused:
        moved = None
    while not moved:
        shared.look_again()
        moved = _try_in_party(mode, move, allowed)
    return pages.accepted(moved)


def _try_in_party(mode: Mode, move: Move, allowed: Check) -> Game | None:
    """None if another change came first. After a move, the next try finds `at` out of date."""
    game, (party, device) = posted_game(mode), shared.member()
    allowed(party.rights(device))
    after = party.moved(move(game), device)
    return after.game if shared.swap(party, after) else None


def posted_game(mode: Mode) -> Game:
    """The game that the posted form is meant for."""
    if cookie.party_id():
        party, device = shared.member()
        party.rights(device).check_plays()
        game: Game | None = party.game
    else:
        game = cookie.own_game(record.read)  # A move outdates the cards, so they can wait.
    _check_at(game)
    if not game or game.mode is not mode:
        raise IllegalMove("No game of %(mode)s is in play. Start one here.", mode=mode.name)
    return game


def check_own_at() -> None:
    """For a form that makes no move. A shared game goes on meanwhile, and does not outdate it."""
    if not cookie.party_id():
        _check_at(cookie.own_game())


def _check_at(game: Game | None) -> None:
    if request.form.get("at", "") != at(game):
        raise saving.Stale("That page was out of date. This is how things stand now.")


def prepared(game: Game) -> Game:
    """Starts on the solver's table, if this table may want it."""
    if game.coach or any(seat.is_computer for seat in game.seats):
        build_ahead(game.joker)
    return game


def dice_source() -> DiceSource:
    return keyed_dice(current_app.config["SECRET_KEY"].encode(errors="replace"))
