"""What every view and template knows of the request's game, wherever that is kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from flask import request

from app.game.errors import NotYours, Refused, Stale
from app.game.game import Game
from app.game.scoring import Box
from app.game.words import Message
from app.party.devices import Device, News
from app.party.party import Party
from app.party.rights import Rights, Role
from app.storage.saved_games import Receipt

Move = Callable[[Game], Game]
Check = Callable[[Rights], None]
PartyChange = Callable[[Party, Device], Party]

ID_IN_AT = 12  # How many digits of a game's id a form carries.
OUT_OF_DATE = Message("The game has already moved on. This is how it stands now.")
DELETED = Message("That game has been deleted.")
_NOT_SHARED = Message("This device is in no shared game.")


class NoGame(Refused):
    """The request is about a game that this device does not have."""

    is_harmless = True


class Gone(NoGame):
    """It had that game, and the message says what became of it."""


class NotAtTheTable(Gone):
    """The shared game goes on without this device."""


class At(NamedTuple):
    """A form's `at` field, which names the game and the state of it that the page showed."""

    game: str = ""  # The start of its id.
    revision: str = ""
    stamp: str = ""  # Two copies of a device's own game can reach one revision by different moves.
    party: str = ""
    hinted: str = ""  # Set on a page that shows a hint, since a GET can store nothing.

    @classmethod
    def of(cls, game: Game, *, stamp: str = "", party: str = "") -> "At":
        return cls(game.id[:ID_IN_AT], str(game.revision), stamp, party)

    @classmethod
    def posted(cls) -> "At":
        return cls(*request.form.get("at", "").split(".", len(cls._fields) - 1))

    def __str__(self) -> str:
        return ".".join(self).rstrip(".")


class OtherDevices(NamedTuple):
    """What a page tells of the game's other devices."""

    news: News | None = None
    last_totals: tuple[tuple[str, int], ...] = ()  # Of the game before a rematch, by name.
    arriving: tuple[str, ...] = ()  # The latecomers who wait for this turn to end.
    lost_seat: bool = False  # Whether this device has played, and now has no seat.
    to_take_back: tuple[int, ...] = ()  # The seats that were taken over from it.
    turned_away: str = ""  # The name of its latecomer, if they could not join after all.
    watcher_number: int = 0
    awaited: bool = False  # Whether the player whose turn it is has yet to join.
    invitation: str | None = None
    alert_id: str = ""  # Of the turn or result that this device would get an alert for.


class CurrentGame(ABC):
    """The game as it truly stands, with this device's rights in it. A move updates this object."""

    where_it_waits: Message
    """Where the game stays when the table stops for tonight."""
    discard_also = ""
    """What else happens when the game is thrown away."""
    went_on: Message | None = None
    """What to tell a device that the game had left behind."""

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @property
    @abstractmethod
    def rights(self) -> Rights: ...

    @property
    @abstractmethod
    def address(self) -> str:
        """What `?game=` holds in the addresses of this game's pages."""

    @property
    @abstractmethod
    def at(self) -> At: ...

    @property
    @abstractmethod
    def stamp(self) -> str: ...

    @property
    @abstractmethod
    def receipt(self) -> Receipt | None:
        """How the game stands with this device's shelf, if it should be there."""

    @property
    @abstractmethod
    def amended(self) -> tuple[int, Box] | None:
        """The seat and box, if amending them was the last move."""

    @property
    def version(self) -> str | None:
        """The version that a page polls with. None if no other device can change the game."""
        return None

    @property
    def takes_part(self) -> bool:
        """Whether this device plays, rather than only watches."""
        return self.rights.role != Role.WATCHER

    @property
    def may_have_ended_unseen(self) -> bool:
        """Whether another device may lately have made this finished game's last move."""
        return bool(self.went_on)

    @property
    def other_devices(self) -> OtherDevices:
        return OtherDevices()

    @property
    def waits_for_this_device(self) -> bool:
        return self.rights.moves and not self.game.over

    @property
    def moved_at(self) -> datetime | None:
        """When the last move was made, if that is known."""
        return None

    def next_that_waits(self) -> "CurrentGame | None":
        """Another shared game in which it is this device's turn."""
        return None

    @abstractmethod
    def apply(self, move: Move, allowed: Check, *, combines: bool) -> None:
        """Check the form's `at` and this device's rights, make the move, and store the game.

        A move that `combines` with what other devices do meanwhile is not outdated by that.
        """

    @abstractmethod
    def rematch(self) -> "CurrentGame": ...

    @abstractmethod
    def share(self) -> "CurrentGame":
        """Open the game to other devices, and give it as a shared game."""

    @abstractmethod
    def discard(self) -> None:
        """Throw the game away for good."""

    def unshare(self) -> Game:
        """End the party, and give the game as the host's shelf then has it."""
        raise NotYours(_NOT_SHARED)

    def seating(self) -> tuple[Party, Device] | None:
        """The party and this device in it, for the page that shows them."""
        return None

    def change_party(self, change: PartyChange) -> None:
        """Change who is at the table, or who has which seat."""
        raise NotYours(_NOT_SHARED)

    def is_named_by(self, at: At) -> bool:
        return at.party == self.address or at.game == self.at.game

    def check_at(self) -> None:
        """Raises Stale unless the posted form comes from a page of the game as it now stands."""
        posted = At.posted()
        # A form from before stamps were added to `at` counts, unless the device was left behind.
        same_stamp = posted.stamp == self.stamp if posted.stamp else not self.went_on
        if posted[:2] != self.at[:2] or not same_stamp:
            raise Stale(self.went_on or OUT_OF_DATE)
