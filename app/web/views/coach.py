"""The coach at the table. It is imported late, so that a plain game never loads NumPy."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.errors import IllegalMove
from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.web import live, moves, pages, waiting_room
from app.web.forms import CoachForm
from app.web.store.current import game_of, rights
from app.web.urls import to_table

blueprint = Blueprint("coach", __name__, url_prefix="/play/<mode:mode>")


@blueprint.post("/coach")
def switch(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        return moves.prepared(game.with_coach(CoachForm().coach.data))

    return moves.make(mode, move, Rights.check_plays)


@blueprint.get("/hint")
def hint(mode: Mode) -> ResponseReturnValue:
    if not (game := game_of(mode)) or game.phase != "turn":
        return to_table(mode)
    rights(game).check_turn()
    _await_coach(game)
    from app.coach.advice import advise

    return pages.table(mode, advice=advise(game))


@blueprint.get("/chances")
@live.follows_the_game
def chances(mode: Mode) -> ResponseReturnValue:
    if not (game := game_of(mode)) or game.phase != "pass":
        return to_table(mode)
    _await_coach(game)
    from app.coach.chances import chances

    with waiting_room.in_turn():
        found = chances(game)
    return render_template("play/sheet.html", game=game, mode=mode, chances=found)


def _await_coach(game: Game) -> None:
    if not game.coach:
        raise IllegalMove("This game has no coach. Turn it on in the Menu.")
    waiting_room.await_solver(game.joker)
