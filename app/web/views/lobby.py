"""The lobby, and starting a game."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from app.game.errors import BadInput, Refused, Stale
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import BadRows, Kind, read_seats
from app.storage.saved_games import Outcome
from app.web import current, lobby_cookie, slow_work
from app.web.current import cookie
from app.web.current.base import At
from app.web.current.session import SessionGame
from app.web.dice import dice_source
from app.web.errors import show_refusals_on
from app.web.forms import LobbyForm
from app.web.game_view import GameView
from app.web.lobby_draft import Draft
from app.web.storage import storage
from app.web.table_page import accepted, table_page
from app.web.urls import to_page

blueprint = Blueprint("lobby", __name__, url_prefix="/play/<mode:mode>")


def lobby_page(mode: Mode, refused: Refused | None = None, gone: str | None = None) -> str:
    """The lobby, with what was typed or else the last game's players.

    `gone` says what became of the game that the address names.
    """
    own, form, remembered = current.own(), LobbyForm(), lobby_cookie.recall()
    last, thrown_away = current.peek() or own, _thrown_away()
    table = thrown_away or (last.game if last else None)
    if typed := bool(form.rows()):
        draft = Draft.typed(form, mode)
    else:
        draft = Draft.after(table, mode, roll_off=remembered.roll_off)
        draft = draft.set_for(request.args.get("with"))
    faults = refused.faults if isinstance(refused, BadRows) else {}
    named = [row.kind for row in draft.rows if row.name.strip() or row.is_computer]
    alone = named == [Kind.HUMAN] and mode.min_seats > 1 and isinstance(refused, BadInput)
    return render_template(
        "lobby/lobby.html",
        mode=mode,
        last=last,
        own=own,
        table=table,
        thrown_away=thrown_away and GameView(thrown_away),
        may_be_lost=own and _may_be_lost(own),
        gone=gone,
        draft=draft,
        typed=typed,
        alone=alone and not faults,
        earlier_names=remembered.names,
        focus=request.args.get("row", 1 if request.args.get("with") == "computer" else 0, int),
        refused=refused,
        faults=faults,
    )


def _after_refusal(mode: Mode, refused: Refused) -> str:
    """The lobby again, or for a second tap on Start, the game that the first tap started."""
    if isinstance(refused, Stale) and (own := current.own()) and not own.game.revision:
        with suppress(BadRows):
            seats = read_seats(LobbyForm().rows(), skip_blank=True)
            if (own.game.mode, own.game.seats) == (mode, tuple(seats.values())):
                return table_page(own, refused)
    return lobby_page(mode, refused)


show_refusals_on(blueprint, _after_refusal)


@blueprint.get("/new")
def new(mode: Mode) -> str:
    return lobby_page(mode)


@blueprint.post("/new")
def edit(mode: Mode) -> Response:
    """The lobby's own buttons with scripts off. What was typed travels on in the address."""
    form = LobbyForm()
    _check_at()
    draft = Draft.typed(form.checked(), mode)
    if form.edit.data == "rules":
        return redirect(url_for("site.rules", mode=mode.id, **draft.query()), 303)
    row = draft.edit(form.edit.data or "", mode)
    return redirect(url_for(".new", mode=mode.id, row=row, **draft.query()), 303)


@blueprint.post("/start")
def start(mode: Mode) -> Response:
    form = LobbyForm()
    _check_at()
    seats = read_seats(form.checked().rows(), skip_blank=True)
    game = Game.start(
        mode,
        list(seats.values()),
        dice_source(),
        joker=form.joker.data,
        roll_off=form.roll_off.data,
        coach=form.coach.data,
        real_dice=form.real_dice.data,
        first=form.first_seat(list(seats)),
    )
    if thrown_away := _thrown_away():
        game = game.in_place_of(thrown_away)
    lobby_cookie.remember(game.seats, roll_off=form.roll_off.data)
    slow_work.prepare_solver(game)
    if form.share.data:
        return to_page(current.start_apart(game), "party.invite")
    return accepted(current.start(game))


def _check_at() -> None:
    """Raises Stale unless the lobby showed the game that starting would replace."""
    if not (At.posted().party or LobbyForm().share.data) and (own := current.own()):
        own.check_at()


def _thrown_away() -> Game | None:
    """The device's latest game, if that was thrown away, here or on another device."""
    if table := lobby_cookie.recall_table():
        return table
    copy = None if cookie.latest_party() or current.peek() else cookie.own_copy()
    return copy.game.table_only() if copy and not copy.game.over else None


def _may_be_lost(own: SessionGame) -> bool:
    at_cap = own.receipt and own.receipt.outcome == Outcome.AT_CAP
    return own.is_unsaved and bool(at_cap or storage().outbox.may_lose_saves)
