"""Real dice: writing points, amending them, and correcting the faces."""

from flask import request
from werkzeug import Response

from app.game import scorepad, scoring
from app.game.dice import read_faces
from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.party.rights import Rights
from app.web import current
from app.web.current.base import CurrentGame
from app.web.forms import AmendForm, RollForm, WriteForm
from app.web.keypad import Entry
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.table_page import render, table_page
from app.web.urls import to_page
from app.web.views.game_pages import game_blueprint, make_move


def amendment_page(playing: CurrentGame, refused: Refused | None = None) -> str:
    """One entry of the sheet, to change. The table, if there is no such entry."""
    game, form = playing.game, AmendForm()
    try:
        seat, box = form.checked().seat.data, form.box.data
        before = scorepad.card_before(game, seat, box)
        playing.rights.check_seat(seat)
    except Refused as no_entry:
        return table_page(playing, refused or no_entry)
    to = None if form.to.data in game.cards[seat].written else form.to.data
    dice = next(turn.dice for turn in game.turns_of(seat) if turn.box == box)
    return render(
        "play/amend.html",
        PlayView(playing),
        seat=seat,
        box=box,
        to=to,
        card_before=before,
        bonus=scoring.five_kind_bonus(dice, before.written),
        plain_roll=scorepad.plain_roll_for(before, box, game.cards[seat].written[box]),
        fives=scorepad.fives_alike(before, to or box),
        refused=refused,
    )


def _after_refusal(playing: CurrentGame, refused: Refused) -> str:
    page = amendment_page if request.endpoint == "scorepad.amend" else table_page
    return page(playing, refused)


blueprint = game_blueprint("scorepad", _after_refusal)


@blueprint.post("/write")
def write(mode: Mode) -> Response:
    form = WriteForm()
    if form.alike.data == "ask":
        (playing := current.posted(mode)).check_at()
        playing.rights.check_turn()
        playing.game.check_real_dice()
        box, points = form.checked().box.data, form.read_points()
        if scorepad.may_earn_bonus(playing.game.card, box, points):
            return to_page(playing, pad=box, points=points)

    def move(game: Game) -> Game:
        box, points = form.checked().box.data, form.read_points()
        return scorepad.write(game, box, points, alike=form.alike.data == "y")

    return make_move(mode, move)


@blueprint.get("/sheet")
@answers_polls
def sheet(mode: Mode) -> str:
    return render("play/sheet.html", PlayView(current.load(mode)))


@blueprint.get("/entry")
@answers_polls
def entry(mode: Mode) -> str:
    return amendment_page(current.load(mode))


@blueprint.post("/amend")
def amend(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        form = AmendForm().checked()
        seat, box, to = form.seat.data, form.box.data, form.to.data
        current.load(mode).rights.check_seat(seat)
        if form.faces.data:
            return scorepad.amend_dice(game, seat, box, read_faces(form.faces.data), to)
        return scorepad.amend(game, seat, box, form.read_points(), to)

    return make_move(mode, move, Rights.check_plays)


@blueprint.post("/clear")
def clear(mode: Mode) -> Response:
    return make_move(mode, scorepad.clear)


@blueprint.post("/correct")
def correct(mode: Mode) -> Response:
    form = RollForm()
    entry = Entry(form.faces.data or "", corrects=True)
    if form.or_begin.data and not entry.is_whole:  # Correct was tapped before the faces.
        return to_page(current.posted(mode), correct="y", faces=entry.faces[:40] or None)
    return make_move(mode, lambda game: game.correct(form.read_faces(game)))
