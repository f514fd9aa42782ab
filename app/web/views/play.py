"""The table and its moves."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.dice import NOTHING_HELD
from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.game.seats import Kind
from app.web import live, moves, pages, waiting_room
from app.web.forms import HoldForm, RollForm, ScoreForm
from app.web.store import saving
from app.web.store.current import game_of
from app.web.urls import to_table

blueprint = Blueprint("play", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("")
@live.follows_the_game
def table(mode: Mode) -> str:
    return pages.table(mode)


@blueprint.get("/card/<int(min=1, max=99):number>")
@live.follows_the_game
def card(mode: Mode, number: int) -> ResponseReturnValue:
    if not (game := game_of(mode)):
        return to_table(mode)
    if number > len(game.seats):
        abort(404)
    return render_template("play/card.html", game=game, mode=mode, shown=number - 1)


@blueprint.post("/roll")
def roll(mode: Mode) -> Response:
    form = RollForm()
    if form.pad.data in ("dice", "alike") and form.faces.data is None:  # The faces are yet to come.
        return redirect(url_for(".table", mode=mode.id, pad=form.pad.data), 303)

    def move(game: Game) -> Game:
        if form.faces.data or game.dice_are_entered:
            return game.enter(form.read_faces(game))
        if game.computer_to_play:
            return _computers_turn(game)
        return game.roll(moves.dice_source(), form.held)

    return moves.make(mode, move)


@blueprint.post("/hold")
def hold(mode: Mode) -> Response:
    return moves.make(mode, lambda game: game.for_person().hold(HoldForm().held or NOTHING_HELD))


@blueprint.post("/score")
def score(mode: Mode) -> Response:
    return moves.make(mode, lambda game: game.for_person().score(ScoreForm().checked().box.data))


@blueprint.post("/undo")
def undo(mode: Mode) -> Response:
    return moves.make(mode, Game.undo, Rights.check_undo)


@blueprint.post("/catch-up")
def catch_up(mode: Mode) -> Response:
    return pages.accepted(saving.catch_up(moves.posted_game(mode)))


def _computers_turn(game: Game) -> Game:
    from app.coach.computer import play_turn  # Late, so that a plain game never loads NumPy.

    if game.player.kind == Kind.PERFECT:
        waiting_room.await_solver(game.joker)
    return play_turn(game, moves.dice_source())
