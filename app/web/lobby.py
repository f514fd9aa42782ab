"""Seating a table: the lobby, the rematch, and changes of seat in mid-game."""

from flask import Blueprint
from werkzeug import Response

from app.game.game import Game
from app.game.modes import Mode
from app.game.scoring import JOKERS
from app.game.seats import read_seats
from app.web import pages, session
from app.web.forms import LobbyForm, MoveForm
from app.web.urls import to_table

blueprint = Blueprint("lobby", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/new")
def new(mode: Mode) -> str:
    return pages.lobby(mode)


@blueprint.post("/start")
def start(mode: Mode) -> Response:
    form = LobbyForm()
    session.check_at(form.at.data)
    seats = read_seats(form.checked().rows(), skip_blank=True)
    game = Game.start(
        mode,
        list(seats.values()),
        session.dice_source(),
        joker=JOKERS.get(form.joker.data),
        roll_off=form.roll_off.data,
    )
    return _begin(game)


@blueprint.post("/rematch")
def rematch(mode: Mode) -> Response:
    return _begin(session.game_at(mode, MoveForm().at.data).rematch())


def _begin(game: Game) -> Response:
    session.keep(game)
    return to_table(game.mode)
