"""The table and its moves."""

from dataclasses import replace

from flask import abort, request
from werkzeug import Response

from app import coach
from app.game.dice import NOTHING_HELD
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import Kind
from app.party.rights import Rights
from app.web import current, slow_work, spoilers
from app.web.current.base import DELETED, Gone, NoGame
from app.web.dice import can_deal, dice_source
from app.web.forms import HoldForm, RollForm, ScoreForm
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.table_page import accepted, render, slip, table_page
from app.web.urls import to_page
from app.web.views.game_pages import apply_move, game_blueprint, make_move
from app.web.views.lobby import lobby_page

blueprint = game_blueprint("play")


@blueprint.get("")
@answers_polls
def table(mode: Mode) -> str:
    if "deleted" in request.args:  # The bare address might lead to another of the device's games.
        return lobby_page(mode, gone=DELETED)
    try:
        return table_page(current.load(mode))
    except NoGame as missing:
        return lobby_page(mode, gone=missing.message if isinstance(missing, Gone) else None)


@blueprint.get("/card/<int(min=1, max=99):number>")
@answers_polls
def card(mode: Mode, number: int) -> str:
    view = PlayView(current.load(mode))
    if number > len(view.game.seats):
        abort(404)
    return render("play/card.html", view, shown=number - 1)


@blueprint.post("/roll")
def roll(mode: Mode) -> Response:
    form = RollForm()
    if form.pad.data in ("dice", "alike") and form.faces.data is None:  # The faces are yet to come.
        return to_page(current.posted(mode), pad=form.pad.data)

    def move(game: Game) -> Game:
        if form.faces.data or game.dice_are_entered:
            return game.enter(form.read_faces(game))
        if game.challenge and not can_deal(game.challenge):
            game = replace(game, challenge="")  # With other dice, it no longer counts there.
        if not game.computer_to_play:
            return game.roll(dice_source(game.challenge), form.held)
        if game.player.kind == Kind.PERFECT:
            slow_work.await_solver(game.joker)
        return coach.play_turn(game, dice_source())

    return make_move(mode, move)


@blueprint.post("/hold")
def hold(mode: Mode) -> Response:
    return make_move(mode, lambda game: game.for_person().hold(HoldForm().held or NOTHING_HELD))


@blueprint.post("/score")
def score(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        return game.for_person().score(ScoreForm().checked().box.data)

    if (playing := apply_move(mode, move)).game.challenge:
        spoilers.take_up(playing.game)
    return accepted(playing)


@blueprint.post("/undo")
def undo(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        """The coach's remark on a turn is a hint, once that turn is played again."""
        was_told = slip(game, current.load(mode).rights)
        return game.undo().with_hint() if was_told else game.undo()

    return make_move(mode, move, Rights.check_undo)


@blueprint.post("/rematch")
def rematch(mode: Mode) -> Response:
    again = current.posted(mode).rematch()
    slow_work.prepare_solver(again.game)
    return accepted(again)
