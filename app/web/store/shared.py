"""A game that several devices play. Whatever asks the database here may raise Unavailable."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from flask import g
from sqlalchemy import Connection

from app.game.errors import NotYours
from app.game.party import Party
from app.game.party_state import Device
from app.game.rights import Role
from app.game.words import Message
from app.history import parties, shelf
from app.history.archive import A_MOMENT, AT_ONCE
from app.history.database import Unavailable
from app.history.shelf import Outcome, Receipt
from app.web import owner
from app.web.store import cookie
from app.web.store.database import archive, lookout

GONE = Message("This device is no longer at that table: it was removed, or the sharing ended.")


def party(patience: float = A_MOMENT) -> Party | None:
    """The party that this device is in, read once a request."""
    try:
        found: Party | Unavailable | None = g.party
    except AttributeError:
        found = g.party = _read(patience)
    if isinstance(found, Unavailable):
        raise found
    return found


def glance(at_least: int = 0) -> Party | None:
    """`party` as it stood a moment ago, which costs less."""
    party_id = cookie.party_id()
    g.party = _if_member(lookout().find(party_id, at_least)) if party_id else None
    return party()


def look_again() -> None:
    g.pop("party", None)


def is_gone() -> bool:
    """Whether the session's ticket was just found to admit it no longer."""
    return bool(cookie.party_id()) and g.get("party", True) is None


def member() -> tuple[Party, Device]:
    if not (found := party()):
        raise NotYours(GONE if cookie.party_id() else "This device is in no shared game.")
    return found, device_in(found)


def device_in(party: Party) -> Device:
    """This device as the party knows it, or else as a watcher."""
    return party.device(cookie.ticket()) or this_device()


def this_device(role: Role = Role.WATCHER) -> Device:
    return Device(cookie.ticket(), owner.key(), role)


def swap(before: Party, after: Party) -> bool:
    """False, with nothing changed, if another change came first."""
    work = partial(parties.swap, before=before, after=after, cap=archive().cap)
    if swapped := after is before or archive().ask(work):
        _note(after)
    return swapped


def change(how: Callable[[Party, Device], Party]) -> None:
    """Make one of this device's changes to its party."""
    while not swap((found := member())[0], how(*found)):
        look_again()


def enter(party: Party) -> None:
    """Make this the session's game. The one that it replaces is already on the shelf."""
    owner.keep_cookie()
    step_away(unless=party.id)
    cookie.enter(party.id, party.game.mode)
    _note(party)


def step_away(*, unless: str | None = None) -> None:
    """Tell the session's party that this device has gone to another game, if that can be done."""
    party_id, ticket = cookie.party_id(), cookie.ticket()

    def how(party: Party) -> Party:
        return party.step_away(device) if (device := party.device(ticket)) else party

    if party_id not in (None, unless):
        with suppress(Unavailable):
            archive().ask(partial(parties.change, party_id=party_id, how=how), AT_ONCE)


def admit_owner(party_id: str) -> Party | None:
    """Let in a device whose shelf has the party's game. None if that is no longer shared."""
    device, cap = this_device(Role.PLAYER), archive().cap

    def work(connection: Connection) -> Party | None:
        found = parties.change(connection, party_id, lambda it: it.admit_uninvited(device), cap)
        if not found:
            parties.end(connection, party_id)
        return found

    return archive().ask(work)


def end(*, keep: bool) -> Party:
    """The host stops the sharing, and their copy is brought up to date or deleted."""
    party, device = member()
    party.rights(device).check_host()
    ended = archive().ask(partial(parties.dissolve, party_id=party.id, keep=keep))
    look_again()
    return ended or party


def standing(party: Party) -> Receipt | None:
    """How the game stands with this device's shelf, which only the results go into."""
    if not party.game.over or (mine := owner.key()) not in party.owners:
        return None
    game_id = parties.copy_for(party, mine).id
    with suppress(Unavailable):  # The move that led here has been made, and must be shown.
        if archive().cap and not archive().ask(partial(shelf.find, game_id=game_id), AT_ONCE):
            return Receipt(Outcome.AT_CAP, game_id)
    return Receipt(Outcome.SAVED, game_id)


def _read(patience: float) -> Party | Unavailable | None:
    if not (party_id := cookie.party_id()):
        return None
    try:
        return _if_member(archive().ask(partial(parties.find, party_id=party_id), patience))
    except Unavailable as trouble:
        return trouble


def _if_member(party: Party | None) -> Party | None:
    return party if party and party.device(cookie.ticket()) else None


def _note(party: Party) -> None:
    g.party = _if_member(party)
    if not party.is_empty:
        lookout().note(party)
