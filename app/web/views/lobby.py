"""Seating a table: the lobby, the rematch, and changes of seat in mid-game."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from app.coach.tables import build_ahead
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import read_seats
from app.web import habits, moves, pages
from app.web.draft import Draft
from app.web.forms import LobbyForm, SeatsForm
from app.web.store import cookie, saving

blueprint = Blueprint("lobby", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/new")
def new(mode: Mode) -> str:
    return pages.lobby(mode)


@blueprint.post("/new")
def edit(mode: Mode) -> Response:
    """The lobby's own buttons with scripts off. What was typed travels on in the address."""
    form = LobbyForm()
    moves.check_at(cookie.current_game())
    draft = Draft.typed(form.checked(), mode)
    if form.edit.data == "rules":
        return redirect(url_for("site.rules", mode=mode.id, **draft.query()), 303)
    row = draft.edit(form.edit.data or "", mode)
    return redirect(url_for(".new", mode=mode.id, row=row, **draft.query()), 303)


@blueprint.post("/start")
def start(mode: Mode) -> Response:
    form = LobbyForm()
    moves.check_at(cookie.current_game())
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
    return _begin(game)


@blueprint.post("/rematch")
def rematch(mode: Mode) -> Response:
    return _begin(moves.posted_game(mode).rematch())


@blueprint.get("/players")
def players(mode: Mode) -> str:
    return pages.seats(mode)


@blueprint.post("/seats")
def reseat(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        rows = SeatsForm().checked().rows(kinds=[seat.kind for seat in game.seats])
        return _prepared(game.reseat(list(read_seats(rows, skip_blank=False).values())))

    return moves.make(mode, move)


def _begin(game: Game) -> Response:
    saving.begin(_prepared(game))
    return pages.accepted(game)


def _prepared(game: Game) -> Game:
    if game.coach or any(seat.is_computer for seat in game.seats):
        build_ahead(game.joker)
    return game
