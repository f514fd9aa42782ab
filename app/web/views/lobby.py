"""Seating a table: the lobby and the rematch."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.game.seats import read_seats
from app.web import habits, moves, pages
from app.web.draft import Draft
from app.web.forms import LobbyForm
from app.web.store import cookie, saving, shared
from app.web.urls import to_table

blueprint = Blueprint("lobby", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/new")
def new(mode: Mode) -> str:
    return pages.lobby(mode)


@blueprint.post("/new")
def edit(mode: Mode) -> Response:
    """The lobby's own buttons with scripts off. What was typed travels on in the address."""
    form = LobbyForm()
    moves.check_own_at()
    draft = Draft.typed(form.checked(), mode)
    if form.edit.data == "rules":
        return redirect(url_for("site.rules", mode=mode.id, **draft.query()), 303)
    row = draft.edit(form.edit.data or "", mode)
    return redirect(url_for(".new", mode=mode.id, row=row, **draft.query()), 303)


@blueprint.post("/start")
def start(mode: Mode) -> Response:
    form = LobbyForm()
    moves.check_own_at()
    seats = read_seats(form.checked().rows(), skip_blank=True)
    game = Game.start(
        mode,
        list(seats.values()),
        moves.dice_source(),
        joker=form.joker.data,
        roll_off=form.roll_off.data,
        coach=form.coach.data,
        real_dice=form.real_dice.data,
        first=form.first_seat(list(seats)),
    )
    habits.remember(game.seats, roll_off=form.roll_off.data)
    if form.together.data and cookie.party_id():
        shared.change(lambda party, device: party.begin(device, moves.prepared(game)))
        return to_table(mode)
    return _begin(game)


@blueprint.post("/rematch")
def rematch(mode: Mode) -> Response:
    if cookie.party_id():
        return moves.make(mode, lambda game: moves.prepared(game.rematch()), Rights.check_plays)
    return _begin(moves.posted_game(mode).rematch())


def _begin(game: Game) -> Response:
    saving.begin(moves.prepared(game))
    return pages.accepted(game)
