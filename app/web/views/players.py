"""Change players: names, computers, latecomers, and sitting out."""

from collections.abc import Sequence

from flask import request
from werkzeug import Response

from app.game import changes
from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import BadRows, Kind, Seat, read_seats, seat_named, unworded
from app.party.rights import Rights
from app.web import current, lobby_cookie, slow_work
from app.web.current.base import CurrentGame, Move
from app.web.forms import ReseatForm, SeatForm, SeatsForm
from app.web.language import say
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.table_page import render, table_page
from app.web.views.game_pages import game_blueprint, make_move


def players_page(playing: CurrentGame, refused: Refused | None = None) -> str:
    """The Change players page, with whatever was typed into a form that was refused."""
    game, form, joining = playing.game, ReseatForm(), request.endpoint == "players.join"
    if game.over or game.challenge or not playing.rights.plays:
        return table_page(playing, refused)
    typed = form.rows_for(game.seats) if form.name.data and not joining else []
    return render(
        "play/seats.html",
        PlayView(playing),
        rows=typed if len(typed) == len(game.seats) else game.seats,
        newcomer=form.rows()[0] if form.rows() and joining else ("", Kind.HUMAN),
        may_leave=[seat for seat in game.playing if changes.can_leave(game, seat)],
        refused=refused,
        faults=refused.faults if isinstance(refused, BadRows) else {},
    )


blueprint = game_blueprint("players", players_page)


@blueprint.get("/players")
@answers_polls
def show(mode: Mode) -> str:
    return players_page(current.load(mode))


@blueprint.post("/seats")
def reseat(mode: Mode) -> Response:
    form = ReseatForm()

    def move(game: Game) -> Game:
        rows = form.checked().rows_for(game.seats)
        if not (game.turns or game.rolls):
            rows = _kinds_follow_names(rows, game.seats)
        seats = read_seats(rows, skip_blank=False, seated=game.seats)
        return game.reseat(list(seats.values()))

    return _change(mode, move, combines=bool(form.was_name.data))


@blueprint.post("/join")
def join(mode: Mode) -> Response:
    form = SeatsForm()
    response = _change(mode, lambda game: changes.join(game, form.newcomer(game.seats)))
    lobby_cookie.remember([form.newcomer(())])
    return response


@blueprint.post("/reopen")
def reopen(mode: Mode) -> Response:
    return _change(mode, lambda game: changes.bring_back(game, SeatForm().checked().seat.data))


@blueprint.post("/leave")
def leave(mode: Mode) -> Response:
    return _change(mode, lambda game: changes.leave(game, SeatForm().checked().seat.data))


def _kinds_follow_names(
    rows: list[tuple[str, str]], seats: Sequence[Seat]
) -> list[tuple[str, str]]:
    """The rows, corrected so that a person who swaps names with a computer stays a person."""
    found = list(rows)
    for row, ((name, kind), seat) in enumerate(zip(rows, seats, strict=False)):
        old = seat_named(seats, unworded(name, say))
        if old is not None and old != row and kind == seat.kind:
            found[row] = seats[old]
    return found


def _change(mode: Mode, change: Move, *, combines: bool = False) -> Response:
    """Change the players. Any player may, even out of turn, but only in seats that are theirs."""

    def move(game: Game) -> Game:
        current.load(mode).rights.check_changed_seats(changed := change(game))
        slow_work.prepare_solver(changed)
        return changed

    return make_move(mode, move, Rights.check_plays, combines=combines)
