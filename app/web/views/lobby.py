"""The lobby, and starting a game."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from app.game.errors import BadInput, Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import BadRows, Kind, read_seats
from app.storage.saved_games import Outcome
from app.web import current, lobby_cookie, slow_work
from app.web.current.base import At
from app.web.current.session import SessionGame
from app.web.dice import dice_source
from app.web.errors import show_refusals_on
from app.web.forms import LobbyForm
from app.web.lobby_draft import Draft
from app.web.storage import storage
from app.web.table_page import accepted

blueprint = Blueprint("lobby", __name__, url_prefix="/play/<mode:mode>")


def lobby_page(mode: Mode, refused: Refused | None = None, gone: str | None = None) -> str:
    """`gone` says what became of the game that the address names."""
    own, form, remembered = current.own(), LobbyForm(), lobby_cookie.recall()
    last = current.peek() or own
    if typed := bool(form.rows()):
        draft = Draft.typed(form, mode)
    else:
        draft = Draft.after(last.game if last else None, mode, roll_off=remembered.roll_off)
        draft = draft.set_for(request.args.get("with"))
    faults = refused.faults if isinstance(refused, BadRows) else {}
    named = [row.kind for row in draft.rows if row.name.strip() or row.is_computer]
    alone = named == [Kind.HUMAN] and mode.min_seats > 1 and isinstance(refused, BadInput)
    return render_template(
        "lobby/lobby.html",
        mode=mode,
        last=last,
        own=own,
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


show_refusals_on(blueprint, lobby_page)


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
    lobby_cookie.remember(game.seats, roll_off=form.roll_off.data)
    slow_work.prepare_solver(game)
    return accepted(current.start(game))


def _check_at() -> None:
    """The page must have shown the game that starting would replace. That is never a shared one."""
    if not At.posted().party and (own := current.own()):
        own.check_at()


def _may_be_lost(own: SessionGame) -> bool:
    at_cap = own.receipt and own.receipt.outcome == Outcome.AT_CAP
    return own.is_unsaved and bool(at_cap or storage().fault or storage().outbox.may_lose_saves)
