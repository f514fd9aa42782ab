"""A game that several devices play. It lives in the database, so any use may raise Unavailable."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from app.game.errors import BadRecord
from app.game.game import Game
from app.game.scoring import Box
from app.game.words import Message
from app.party.alerts import alert_ids
from app.party.devices import Device
from app.party.party import Party
from app.party.rights import Rights, Role
from app.storage import parties, saved_games
from app.storage.copies import Copy
from app.storage.faults import Unavailable
from app.storage.saved_games import Outcome, Receipt
from app.storage.stamps import stamp
from app.web import alerts, cookies, lobby_cookie, owner
from app.web.current import cookie
from app.web.current.base import (
    DELETED,
    At,
    Check,
    CurrentGame,
    Gone,
    Move,
    NotAtTheTable,
    OtherDevices,
    PartyChange,
)
from app.web.storage import play_timeout, storage

NO_LONGER_HERE = Message("That game is no longer on this device.")
_OUT = Message("You are no longer in that game. To join it again, ask the host for the link.")


class SharedGame(CurrentGame):
    where_it_waits = Message("The game waits for you all.")
    discard_also = Message("It ends on every phone.")

    def __init__(self, party: Party) -> None:
        """The party as this device sees it. The device may have yet to join."""
        self.party = party
        self._ticket = cookie.ticket()

    @classmethod
    def start(cls, copy: Copy, *, apart: bool = False) -> tuple[Outcome, "SharedGame | None"]:
        """Share a game, with this device as host. There is no party unless the game was saved."""
        owner.keep_cookies()
        start = partial(
            parties.start, copy=copy, host=this_device(), cap=storage().cap, apart=apart
        )
        (outcome, _), party = storage().database.write(start)
        if not party:
            return outcome, None
        (shared := cls(party)).make_latest()
        return outcome, shared

    @classmethod
    def load(cls, party_id: str, timeout: float | None = None) -> "SharedGame":
        """Raises Gone, with the reason, unless this device is in the party with that id."""
        if not (party := read_party(party_id, timeout)):
            saved = storage().database.read(partial(saved_games.get, game_id=party_id), timeout)
            if saved and saved.deleted:
                raise Gone(DELETED)
            # The id may be that of this device's own game, from before another tab shared it.
            party = read_party(saved.party, timeout) if saved and saved.party else None
        return cls.at_the_table(party)

    @classmethod
    def at_the_table(cls, party: Party | None) -> "SharedGame":
        """Raises Gone unless the party exists, and this device is in it."""
        if not party:
            raise Gone(NO_LONGER_HERE)
        if not party.device(cookie.ticket()):
            raise NotAtTheTable(_OUT)
        return cls(party)

    @property
    def game(self) -> Game:
        return self.party.game

    @property
    def device(self) -> Device:
        """This device as the party knows it, or else as a watcher."""
        return self.party.device(self._ticket) or this_device()

    @property
    def rights(self) -> Rights:
        return self.party.rights(self.device)

    @property
    def address(self) -> str:
        return self.party.id

    @property
    def at(self) -> At:
        return At.of(self.game, party=self.party.id)

    @property
    def stamp(self) -> str:
        return stamp(self.game)

    @property
    def version(self) -> str:
        return f"{self.party.id[:8]}.{self.party.version}"

    @property
    def takes_part(self) -> bool:
        return super().takes_part or bool(self.device.arriving)

    @property
    def may_have_ended_unseen(self) -> bool:
        return not self.party.is_final

    @property
    def amended(self) -> tuple[int, Box] | None:
        return self.party.amended

    @property
    def other_devices(self) -> OtherDevices:
        party, device = self.party, self.device
        has_no_seat = not (party.people_on(device) or device.arriving)
        return OtherDevices(
            party.news,
            party.last_totals,
            arriving=tuple(it.arriving for it in party.devices if it.arriving),
            lost_seat=has_no_seat and (device.role == Role.PLAYER or bool(device.lost)),
            to_take_back=tuple(party.to_take_back(device)) if device.lost else (),
            turned_away=device.turned_away,
            watcher_number=party.watcher_number(device),
            awaited=party.awaits(self.game.current),
            invitation=party.invitation,
            alert_id=alert_ids(party).get(self._ticket, ""),
        )

    @property
    def waits_for_this_device(self) -> bool:
        return self.party.waits_for(self.device)

    @property
    def moved_at(self) -> datetime:
        return self.party.moved_at

    def next_that_waits(self) -> CurrentGame | None:
        find = partial(parties.next_for, ticket=self._ticket, after=self.party.id)
        with suppress(Unavailable):
            party = storage().database.read(find, play_timeout())
            return SharedGame(party) if party else None
        return None

    @property
    def receipt(self) -> Receipt | None:
        """How the result stands with this device's shelf, which gets nothing before the end."""
        if not self.game.over or (mine := self.device.owner) not in self.party.owners:
            return None
        game_id = parties.id_on_shelf(self.party, mine)
        with suppress(Unavailable):  # The move that led here has been made, and must be shown.
            get = partial(saved_games.get, game_id=game_id)
            if storage().cap.limit and not storage().database.read(get, play_timeout()):
                return Receipt(Outcome.AT_CAP, game_id)
        return Receipt(Outcome.SAVED, game_id)

    def apply(self, move: Move, allowed: Check, *, combines: bool) -> None:
        def change(party: Party, device: Device) -> Party:
            self.rights.check_edits()
            if not combines:
                self.check_at()
            allowed(self.rights)
            return party.moved(move(party.game), device)

        self.change_party(change)
        cookies.renew_old_session()

    def rematch(self) -> CurrentGame:
        def change(party: Party, _device: Device) -> Party:
            self.rights.check_plays()
            self.check_at()
            return party.rematch()

        self.change_party(change)
        self.make_latest()
        return self

    def share(self) -> CurrentGame:
        self.change_party(Party.invite)
        return self

    def discard(self) -> None:
        def change(party: Party, device: Device) -> Party:
            self.rights.check_host()
            self.check_at()
            return party.end(device)

        self.change_party(change, delete_from=self.device.owner)

    def unshare(self) -> Game:
        mine = self.device.owner
        self.change_party(Party.end)
        return self.game.with_id(parties.id_on_shelf(self.party, mine))

    def seating(self) -> tuple[Party, Device]:
        return self.party, self.device

    def change_party(self, change: PartyChange, *, delete_from: str | None = None) -> None:
        """Store a change. If another got in first, make it again on the party as it now is.

        The game is also deleted from the shelf `delete_from`, in the same transaction.
        """
        while (after := change(self.party, self.device)) is not self.party:
            if self._swap(after, delete_from):
                self.party = after
                storage().party_cache.put(after)
                break
            if not (party := read_party(self.party.id)):
                raise Gone(NO_LONGER_HERE)
            self.party = party
        if not self.party.device(self._ticket) and cookie.latest_party() == self.party.id:
            cookie.forget_latest_party()

    def make_latest(self) -> None:
        """Make this the game that /play/MODE shows when the address names none."""
        owner.keep_cookies()
        lobby_cookie.forget_table()
        cookie.set_latest_party(self.party.id, self.game.mode)

    def _swap(self, after: Party, delete_from: str | None) -> bool:
        before, cap = self.party, storage().cap

        def swap(connection: Connection) -> tuple[bool, dict[str, str]]:
            if not parties.swap(connection, before, after, cap):
                return False, {}
            if delete_from:
                game_id = parties.id_on_shelf(before, delete_from)
                saved_games.delete(connection, delete_from, game_id)
            if delete_from and after.is_empty:  # By this marker, the guests are told what happened.
                saved_games.delete(connection, delete_from, before.id)
            return True, alerts.due(connection, before, after, mover=self._ticket)

        swapped, due = storage().database.write(swap)
        for ticket, alert_id in due.items():
            alerts.send_soon(after, ticket, alert_id)
        return swapped


def this_device() -> Device:
    """This browser as a new device, with no role in any party yet."""
    return Device(cookie.ticket(), owner.key(), browser=owner.browser())


def read_party(party_id: str, timeout: float | None = None) -> Party | None:
    try:
        return storage().database.read(partial(parties.get, party_id=party_id), timeout)
    except BadRecord as damaged:
        raise Gone(damaged.message) from None
