"""Sharing a game with other devices, and who has which seat. `guests` is the way in."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.errors import Refused
from app.game.modes import Mode
from app.party.party import Party
from app.web import current, links
from app.web.current.base import CurrentGame, PartyChange
from app.web.forms import DeviceForm, SeatForm
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.table_page import render, table_page
from app.web.urls import to_page
from app.web.views.game_pages import game_blueprint


def invitation_page(playing: CurrentGame, refused: Refused | None = None) -> str:
    """The invitation and the devices, or the game itself if it has not been shared."""
    if not (seating := playing.seating()):
        return table_page(playing, refused)
    party, device = seating
    code = party.invitation
    link = code and links.for_other_phones(url_for("guests.seats", code=code))
    own = current.own() if playing.rights.is_host else None
    values = {"party": party, "device": device, "link": link, "own": own}
    return render("party/invite.html", PlayView(playing), refused, **values)


blueprint = game_blueprint("party", invitation_page)


@blueprint.post("/share")
def share(mode: Mode) -> Response:
    return to_page(current.posted(mode).share(), "party.invite")


@blueprint.get("/invite")
@answers_polls
def invite(mode: Mode) -> ResponseReturnValue:
    return invitation_page(current.load(mode))


@blueprint.post("/close")
def close(mode: Mode) -> Response:
    return to_page(_changed(mode, Party.close), "party.invite")


@blueprint.post("/remove")
def remove(mode: Mode) -> Response:
    ticket = DeviceForm().ticket
    return to_page(
        _changed(mode, lambda party, device: party.remove(device, ticket)), "party.invite"
    )


@blueprint.post("/take-seat")
def take_seat(mode: Mode) -> Response:
    seat = SeatForm().checked().seat.data
    return to_page(_changed(mode, lambda party, device: party.sit_again(device, seat)))


@blueprint.post("/give-back")
def give_back(mode: Mode) -> Response:
    seat = SeatForm().checked().seat.data
    return to_page(
        _changed(mode, lambda party, device: party.give_back(device, seat)), "party.invite"
    )


@blueprint.post("/take-over")
def take_over(mode: Mode) -> Response:
    ticket = DeviceForm().ticket
    return to_page(_changed(mode, lambda party, device: party.take_over(device, ticket)))


@blueprint.post("/depart")
def depart(mode: Mode) -> Response:
    _changed(mode, Party.leave)
    return redirect(url_for("home.show"), 303)


@blueprint.post("/unshare")
def unshare(mode: Mode) -> Response:
    return to_page(current.resume(current.posted(mode).unshare()))


def _changed(mode: Mode, change: PartyChange) -> CurrentGame:
    """Change who is in the party. That is no move, so play going on does not outdate it."""
    (playing := current.posted(mode)).change_party(change)
    return playing
