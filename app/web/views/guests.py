"""Following an invitation."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.errors import BadInput, Refused
from app.game.names import read_name
from app.game.seats import Seat
from app.party.devices import Device
from app.party.invitation import CODE_LENGTH, read_code
from app.party.party import Party
from app.storage import challenges, parties
from app.web import current
from app.web.current.base import Gone
from app.web.current.shared import NO_LONGER_HERE, SharedGame
from app.web.errors import status_of
from app.web.forms import GuestForm, hidden_fields
from app.web.game_view import GameView
from app.web.storage import storage
from app.web.urls import to_page

blueprint = Blueprint("guests", __name__, url_prefix="/join")


@blueprint.get("/")
@blueprint.get("")
def typed() -> ResponseReturnValue:
    if "code" not in request.args:
        return render_template("party/code.html")
    if len(code := read_code(request.args["code"])) != CODE_LENGTH:
        return unknown_code(request.args["code"])
    return redirect(url_for(".seats", code=code), 303)


@blueprint.get("/<path:code>")
def seats(code: str) -> ResponseReturnValue:
    """The seats to pick from.

    A reminder's link takes the seat's own device straight to the game.
    """
    if not (invited := _invited_to(code)):
        find = partial(challenges.with_code, code=(clean := read_code(code)))
        if clean.isascii() and storage().database.read(find):  # One field takes both kinds of code.
            return redirect(url_for("challenges.show", code=clean), 303)
        return unknown_code(code)
    if request.args.get("for", 0, int) - 1 in invited.rights.seats:
        return to_page(invited)
    return _seats_page(invited)


@blueprint.post("/<path:code>")
def join(code: str) -> ResponseReturnValue:
    """Take a seat, join as a latecomer or watch. The device's other games are left alone."""
    if not (invited := _invited_to(code)):
        return unknown_code(code)
    try:
        invited.change_party(partial(_joined, code=read_code(code)))
    except Gone:
        return unknown_code(code)
    except Refused as refused:
        return _seats_page(invited, refused), status_of(refused)
    current.enter(invited)
    return to_page(invited)


def _joined(party: Party, device: Device, code: str) -> Party:
    if party.invitation != code:  # The host has closed it just now.
        raise Gone(NO_LONGER_HERE)
    form, party = GuestForm().checked(), party.admit(device)
    if not party.has_seats_for(device):
        return party
    if form.seat.data is not None:
        return party.sit(device, form.seat.data, take_over=form.take_over.data)
    if form.name.data or form.latecomer.data:
        newcomer = Seat(read_name(form.name.data or ""))
        return party.arrive(device, newcomer, may_wait=form.latecomer.data)
    return party


def _invited_to(code: str) -> SharedGame | None:
    find = partial(parties.with_code, code=(clean := read_code(code)))
    party = storage().database.read(find) if clean.isascii() else None
    return SharedGame(party) if party else None


def _seats_page(invited: SharedGame, refused: Refused | None = None) -> str:
    return render_template(
        "party/join.html",
        view=GameView(invited.game),
        game=invited.game,
        mode=invited.game.mode,
        party=invited.party,
        device=invited.device,
        fields=hidden_fields(invited),
        refused=refused,
    )


def unknown_code(code: str) -> tuple[str, int]:
    if (length := len(read_code(code))) == CODE_LENGTH:
        why = BadInput("No game has this code. Check it, or ask whoever gave it to you.")
    else:
        why = BadInput(
            "A code has %(length)s letters and digits, and this has %(typed)s.",
            length=CODE_LENGTH,
            typed=length,
        )
    return render_template("party/code.html", code=code[:100], refused=why), 404
