"""Real dice: writing points, amending them, and correcting the faces."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game import scorepad
from app.game.dice import read_faces
from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.web import live, moves, pages
from app.web.entry import Entry
from app.web.forms import AmendForm, RollForm, WriteForm
from app.web.store import cookie
from app.web.store.current import game_of, rights
from app.web.urls import to_table

blueprint = Blueprint("scorepad", __name__, url_prefix="/play/<mode:mode>")


@blueprint.post("/write")
def write(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        form = WriteForm().checked()
        return scorepad.write(game, form.box.data, form.read_points())

    return moves.make(mode, move)


@blueprint.get("/sheet")
@live.follows_the_game
def sheet(mode: Mode) -> ResponseReturnValue:
    if not (game := game_of(mode)):
        return to_table(mode)
    return render_template("play/sheet.html", game=game, mode=mode)


@blueprint.get("/entry")
@live.follows_the_game
def entry(mode: Mode) -> str:
    return pages.amendment(mode)


@blueprint.post("/amend")
def amend(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        form = AmendForm().checked()
        seat, box, to = form.seat.data, form.box.data, form.to.data
        rights(game).check_seat(seat)
        if form.faces.data:
            game = scorepad.amend_dice(game, seat, box, read_faces(form.faces.data), to)
        else:
            game = scorepad.amend(game, seat, box, form.read_points(), to)
        if not cookie.party_id():  # A party tells all of its devices.
            cookie.note_amendment(game, seat, to or box)
        return game

    return moves.make(mode, move, Rights.check_plays)


@blueprint.post("/clear")
def clear(mode: Mode) -> Response:
    return moves.make(mode, scorepad.clear)


@blueprint.post("/correct")
def correct(mode: Mode) -> Response:
    form = RollForm()
    entry = Entry(form.faces.data or "", corrects=True)
    if form.or_begin.data and not entry.is_whole:  # Correct was tapped before the faces.
        return redirect(
            url_for("play.table", mode=mode.id, correct="y", faces=entry.faces[:40] or None), 303
        )
    return moves.make(mode, lambda game: game.correct(form.read_faces(game)))
