"""Seating a table: the lobby, the rematch, and changes of seat in mid-game."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from app.coach.tables import build_ahead
from app.game.game import Game
from app.game.modes import Mode
from app.game.scoring import JOKERS
from app.game.seats import read_seats
from app.web import habits, pages, saving, session
from app.web.draft import Draft
from app.web.forms import LobbyForm, MoveForm, SeatsForm

blueprint = Blueprint("lobby", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/new")
def new(mode: Mode) -> str:
    return pages.lobby(mode)


@blueprint.post("/new")
def edit(mode: Mode) -> Response:
    """The lobby's own buttons with scripts off. What was typed travels on in the address."""
    form = LobbyForm()
    session.check_at(form.at.data, session.current_game())
    draft = Draft.typed(form.checked(), mode)
    if form.edit.data == "rules":
        return redirect(url_for("site.rules", mode=mode.id, **draft.query()), 303)
    row = draft.edit(form.edit.data or "", mode)
    return redirect(url_for(".new", mode=mode.id, row=row, **draft.query()), 303)


@blueprint.post("/start")
def start(mode: Mode) -> Response:
    form = LobbyForm()
    session.check_at(form.at.data, session.current_game())
    seats = read_seats(form.checked().rows(), skip_blank=True)
    game = Game.start(
        mode,
        list(seats.values()),
        session.dice_source(),
        joker=JOKERS.get(form.joker.data or ""),
        roll_off=form.roll_off.data,
        coach=form.coach.data,
        real_dice=form.real_dice.data,
        first=form.first_seat(list(seats)),
    )
    habits.remember(game.seats, roll_off=form.roll_off.data)
    return _begin(game)


@blueprint.post("/rematch")
def rematch(mode: Mode) -> Response:
    return _begin(session.game_at(mode, MoveForm().at.data).rematch())


@blueprint.get("/players")
def players(mode: Mode) -> str:
    return pages.seats(mode)


@blueprint.post("/seats")
def reseat(mode: Mode) -> Response:
    form = SeatsForm()
    game = session.game_at(mode, form.at.data)
    rows = form.checked().rows(kinds=[seat.kind for seat in game.seats])
    game = game.reseat(list(read_seats(rows, skip_blank=False).values()))
    if game.turns:
        saving.keep_and_save(game)
    else:
        session.keep(game)
    return _to_table(game)


def _begin(game: Game) -> Response:
    saving.replace_game(game)
    return _to_table(game)


def _to_table(game: Game) -> Response:
    if game.coach or any(seat.is_computer for seat in game.seats):
        build_ahead(game.joker)
    return pages.accepted(game)
