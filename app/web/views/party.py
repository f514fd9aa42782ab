"""Sharing a game with other devices, and who has which seat. `guests` is the way in."""

from collections.abc import Callable

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.modes import Mode
from app.game.party import Party
from app.game.party_state import Device
from app.web import live, moves, pages
from app.web.forms import DeviceForm, SeatForm
from app.web.store import cookie, saving, shared
from app.web.store.current import game_of
from app.web.urls import to_table

blueprint = Blueprint("party", __name__, url_prefix="/play/<mode:mode>")


@blueprint.post("/share")
def share(mode: Mode) -> Response:
    game = moves.posted_game(mode)
    if cookie.party_id():
        return _changed(mode, Party.invite)
    saving.share(game)
    return _to_invitation(mode)


@blueprint.get("/invite")
@live.follows_the_game
def invite(mode: Mode) -> ResponseReturnValue:
    return pages.invitation(mode) if game_of(mode) and shared.party() else to_table(mode)


@blueprint.post("/close")
def close(mode: Mode) -> Response:
    return _changed(mode, Party.close)


@blueprint.post("/remove")
def remove(mode: Mode) -> Response:
    return _changed(mode, lambda party, device: party.remove(device, DeviceForm().ticket))


@blueprint.post("/take-seat")
def take_seat(mode: Mode) -> Response:
    seat = SeatForm().checked().seat.data
    shared.change(lambda party, device: party.sit_again(device, seat))
    return to_table(mode)


@blueprint.post("/give-back")
def give_back(mode: Mode) -> Response:
    seat = SeatForm().checked().seat.data
    return _changed(mode, lambda party, device: party.give_back(device, seat))


@blueprint.post("/take-over")
def take_over(mode: Mode) -> Response:
    shared.change(lambda party, device: party.take_over(device, DeviceForm().ticket))
    return to_table(mode)


@blueprint.post("/depart")
def depart(mode: Mode) -> Response:
    shared.change(Party.leave)
    cookie.forget()
    return redirect(url_for("site.home"), 303)


@blueprint.post("/unshare")
def unshare(mode: Mode) -> Response:
    saving.unshare()
    return to_table(mode)


def _changed(mode: Mode, how: Callable[[Party, Device], Party]) -> Response:
    """These carry no move that could be replayed, so they leave `at` unchecked."""
    shared.change(how)
    return _to_invitation(mode)


def _to_invitation(mode: Mode) -> Response:
    return redirect(url_for(".invite", mode=mode.id), 303)
