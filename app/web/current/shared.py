"""A game that several devices play. It lives in the database, so any use may raise Unavailable."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.game.errors import BadRecord
from app.game.game import Game
from app.game.scoring import Box
from app.game.words import Message
from app.party.devices import Device
from app.party.party import Party
from app.party.rights import Rights, Role
from app.storage import parties, saved_games
from app.storage.faults import Unavailable
from app.storage.saved_games import Outcome, Receipt
from app.storage.stamps import stamp
from app.web import owner
from app.web.current import cookie
from app.web.current.base import (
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
_OUT = Message("This device is no longer at that table: it was removed, or the sharing ended.")


class SharedGame(CurrentGame):
    where_it_waits = Message("The game waits for you all.")
    discard_also = Message("It ends on every phone.")

    def __init__(self, party: Party) -> None:
        """This device need not be at the table: it may be about to join."""
        self.party = party
        self._ticket = cookie.ticket()

    @classmethod
    def load(cls, party_id: str, timeout: float | None = None) -> "SharedGame":
        return cls.at_the_table(read_party(party_id, timeout))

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
        return self.party.device(self._ticket) or Device(self._ticket, owner.key())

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
        arriving = tuple(it.arriving for it in party.devices if it.arriving)
        lost_seat = device.role == Role.PLAYER and not (device.seats or device.arriving)
        return OtherDevices(party.news, party.last_totals, arriving, lost_seat)

    @property
    def receipt(self) -> Receipt | None:
        """A shelf gets only the result."""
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
        """If another change gets in first, this one is tried again on the party as that left it.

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
        """Let the bare address of its mode lead here."""
        owner.keep_cookie()
        cookie.set_latest_party(self.party.id, self.game.mode)

    def _swap(self, after: Party, delete_from: str | None) -> bool:
        before, cap = self.party, storage().cap

        def swap(connection: Connection) -> bool:
            if (swapped := parties.swap(connection, before, after, cap)) and delete_from:
                game_id = parties.id_on_shelf(before, delete_from)
                saved_games.delete(connection, delete_from, game_id)
            return swapped

        return storage().database.write(swap)


def read_party(party_id: str, timeout: float | None = None) -> Party | None:
    try:
        return storage().database.read(partial(parties.get, party_id=party_id), timeout)
    except BadRecord as damaged:
        raise Gone(damaged.message) from None
