"""A table that changes in mid-game: its players, and how the game ends."""

from collections.abc import Callable

from flask import Blueprint
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game import changes
from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.game.seats import read_seats
from app.history.database import Unavailable
from app.web import live, moves, pages
from app.web.forms import SeatForm, SeatsForm
from app.web.store import saving
from app.web.store.current import rights
from app.web.urls import to_table

blueprint = Blueprint("changes", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/players")
@live.follows_the_game
def players(mode: Mode) -> str:
    return pages.seats(mode)


@blueprint.post("/seats")
def reseat(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        rows = SeatsForm().checked().rows(kinds=[seat.kind for seat in game.seats])
        return game.reseat(list(read_seats(rows, skip_blank=False).values()))

    return _change(mode, move)


@blueprint.post("/join")
def join(mode: Mode) -> Response:
    return _change(mode, lambda game: changes.join(game, SeatsForm().newcomer(game.seats)))


@blueprint.post("/leave")
def leave(mode: Mode) -> Response:
    return _change(mode, lambda game: changes.leave(game, SeatForm().checked().seat.data))


@blueprint.get("/end")
@live.follows_the_game
def end(mode: Mode) -> str:
    return pages.ending(mode)


@blueprint.post("/finish")
def finish(mode: Mode) -> Response:
    return _change(mode, changes.finish)


@blueprint.post("/play-on")
def play_on(mode: Mode) -> Response:
    return _change(mode, changes.play_on)


@blueprint.post("/discard")
def discard(mode: Mode) -> ResponseReturnValue:
    try:
        saving.discard(moves.posted_game(mode))
    except Unavailable as trouble:
        refused = Refused("The game was not thrown away. %(cause)s", cause=trouble.message)
        return pages.ending(mode, refused), 503
    return to_table(mode)


def _change(mode: Mode, change: Callable[[Game], Game]) -> Response:
    """Any player may make one, in or out of turn, but only to seats that are theirs to change."""

    def move(game: Game) -> Game:
        rights(game).check_changed_seats(changed := change(game))
        return moves.prepared(changed)

    return moves.make(mode, move, Rights.check_plays)
