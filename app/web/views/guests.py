"""Following an invitation."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.errors import BadInput, Refused
from app.game.invitation import CODE_LENGTH, read_code
from app.game.names import read_name
from app.game.party import Party
from app.game.seats import Seat
from app.history import parties
from app.web import moves
from app.web.errors import status_of
from app.web.forms import GuestForm
from app.web.store import cookie, saving, shared
from app.web.store.current import known_game
from app.web.store.database import archive
from app.web.urls import to_table

blueprint = Blueprint("guests", __name__, url_prefix="/join")


@blueprint.get("")
def typed() -> ResponseReturnValue:
    if "code" not in request.args:
        return render_template("party/code.html")
    if len(code := read_code(request.args["code"])) != CODE_LENGTH:
        return _unknown(request.args["code"])
    return redirect(url_for(".seats", code=code), 303)


@blueprint.get("/<code>")
def seats(code: str) -> ResponseReturnValue:
    return _seats(party) if (party := _inviting(code)) else _unknown(code)


@blueprint.post("/<code>")
def join(code: str) -> ResponseReturnValue:
    while party := _inviting(code):
        try:
            moves.check_own_at()
            after = _joined(party)
        except Refused as refused:
            return _seats(party, refused), status_of(refused)
        saving.put_away()
        if shared.swap(party, after):
            shared.enter(after)
            return to_table(after.game.mode)
    return _unknown(code)


def _joined(party: Party) -> Party:
    form, device = GuestForm().checked(), shared.device_in(party)
    party = party.admit(device)
    if form.seat.data is not None:
        return party.sit(device, form.seat.data, take_over=form.take_over.data)
    if form.name.data or form.latecomer.data:
        newcomer = Seat(read_name(form.name.data or ""))
        return party.arrive(device, newcomer, may_wait=form.latecomer.data)
    return party


def _inviting(code: str) -> Party | None:
    clean = read_code(code)
    return archive().ask(partial(parties.inviting, code=clean)) if clean.isascii() else None


def _seats(party: Party, refused: Refused | None = None) -> str:
    own = cookie.own_game()
    return render_template(
        "party/join.html",
        invited=party,
        device=shared.device_in(party),
        mode=party.game.mode,
        current=known_game(),
        outlook=own and not own.over and saving.outlook(own),
        refused=refused,
    )


def _unknown(code: str) -> tuple[str, int]:
    if (length := len(read_code(code))) == CODE_LENGTH:
        why = BadInput("No table has this code. Check it, or ask the host: it may have changed.")
    else:
        why = BadInput(
            "A code has %(length)s letters and digits, and this has %(typed)s.",
            length=CODE_LENGTH,
            typed=length,
        )
    return render_template("party/code.html", code=code[:100], refused=why), 404
