"""The table and its moves. Each reads: form, game, move, session, answer."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.dice import NOTHING_HELD, Dice, read_faces
from app.game.game import Game
from app.game.modes import Mode
from app.game.scoring import Box
from app.web import pages, saving, session
from app.web.forms import HoldForm, MoveForm, RollForm, ScoreForm
from app.web.urls import to_table

blueprint = Blueprint("play", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("")
def table(mode: Mode) -> str:
    return pages.table(mode)


@blueprint.get("/card/<int(min=1, max=99):number>")
def card(mode: Mode, number: int) -> ResponseReturnValue:
    if not (game := session.game_of(mode)):
        return to_table(mode)
    if number > len(game.seats):
        abort(404)
    return render_template("play/card.html", game=game, mode=mode, shown=number - 1)


@blueprint.get("/<any(start, rematch, seats, roll, correct, hold, score, undo):form>")
def restored_tab(mode: Mode, form: str) -> Response:
    """A phone that restores a tab asks for a form's address again, with GET."""
    return to_table(mode)


@blueprint.post("/roll")
def roll(mode: Mode) -> Response:
    form = RollForm()
    game = session.game_at(mode, form.at.data)
    if form.faces.data or game.dice_are_entered:
        return _accept(game.enter(_faces(game, form)))
    if game.computer_to_play:
        from app.coach.computer import play_turn  # Late, so that a plain game never loads NumPy.

        return _accept_and_save(play_turn(game, session.dice_source()))
    return _accept(game.roll(session.dice_source(), form.held))


@blueprint.post("/correct")
def correct(mode: Mode) -> Response:
    form = RollForm()
    game = session.game_at(mode, form.at.data)
    return _accept(game.correct(_faces(game, form)))


@blueprint.post("/hold")
def hold(mode: Mode) -> Response:
    form = HoldForm()
    game = _persons_turn(session.game_at(mode, form.at.data))
    return _accept(game.hold(form.held or NOTHING_HELD))


@blueprint.post("/score")
def score(mode: Mode) -> Response:
    form = ScoreForm()
    game = _persons_turn(session.game_at(mode, form.at.data))
    return _accept_and_save(game.score(Box(str(form.checked().box.data))))


@blueprint.post("/undo")
def undo(mode: Mode) -> Response:
    return _accept_and_save(session.game_at(mode, MoveForm().at.data).undo())


def _faces(game: Game, form: RollForm) -> Dice:
    game.check_real_dice()
    return read_faces(form.faces.data or "")


def _persons_turn(game: Game) -> Game:
    game.check_persons_turn()
    return game


def _accept_and_save(game: Game) -> Response:
    saving.keep_and_save(game)
    return pages.accepted(game)


def _accept(game: Game) -> Response:
    session.keep(game)
    return pages.accepted(game)
