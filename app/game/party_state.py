"""How a party, the devices that share a game, stands: who has which seat, and what is new."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.game.game import Game
from app.game.rights import Rights, Role
from app.game.scoring import Box

Change = Literal["hold", "roll", "score", "undo", "edit", "devices"]


class Device(NamedTuple):
    ticket: str
    owner: str  # Of the shelf that its games go to.
    role: Role = Role.WATCHER
    seats: frozenset[int] = frozenset()  # Those that it took. The host has all the others.
    arriving: str = ""  # The name of a latecomer who waits for the turn to end.


class News(NamedTuple):
    """What the whole table is told, about the device that has or had these seats."""

    kind: Literal["taken_over", "removed", "left", "finishing"]
    seats: tuple[int, ...]
    by: tuple[int, ...]  # The seats that their new device had already.
    turns: int  # Scored when it happened.


@dataclass(frozen=True)
class PartyState:
    id: str
    game: Game
    founder: str  # The owner on whose shelf the game has its own id.
    devices: tuple[Device, ...]
    code: str | None  # None while the invitation is closed.
    version: int = 0
    recent: tuple[Change, ...] = ()  # What led to the last few versions.
    told: News | None = None
    amended: tuple[int, Box] | None = None  # The seat and box, if that was the last move.
    barred: tuple[str, ...] = ()  # Tickets that the host removed. Only an invitation admits them.
    last_totals: tuple[tuple[str, int], ...] = ()  # By name, for a device that missed the results.

    @property
    def host(self) -> Device:
        return next(device for device in self.devices if device.role == Role.HOST)

    @property
    def owners(self) -> set[str]:
        """Of the shelves that the game is on."""
        return {device.owner for device in self.devices if device.role != Role.WATCHER}

    @property
    def news(self) -> News | None:
        """It stands for the rest of that turn and all of the next."""
        return self.told if self.told and len(self.game.turns) < self.told.turns + 2 else None

    @property
    def is_empty(self) -> bool:
        """Whether no player is left, which ends the party."""
        return not self.owners

    def device(self, ticket: str) -> Device | None:
        return next((device for device in self.devices if device.ticket == ticket), None)

    def holder(self, seat: int) -> Device:
        return next((device for device in self.devices if seat in device.seats), self.host)

    def seats_of(self, device: Device) -> frozenset[int]:
        if device.role != Role.HOST:
            return device.seats
        taken = (each.seats for each in self.devices)
        return frozenset(range(len(self.game.seats))).difference(*taken)

    def people_on(self, device: Device) -> tuple[int, ...]:
        """The seats by which the table knows a device."""
        seats = sorted(self.seats_of(device))
        return tuple(seat for seat in seats if not self.game.seats[seat].is_computer)

    def is_spare(self, seat: int) -> bool:
        """Whether the host has it, is not in its turn, and has another to play."""
        in_play = self.game.rolls and seat == self.game.current
        has_another = len(self.people_on(self.host)) > 1
        return self.holder(seat) == self.host and has_another and not in_play

    def rights(self, device: Device) -> Rights:
        return Rights(self.game, device.role, self.seats_of(device))

    def since(self, version: int) -> tuple[Change, ...] | None:
        """The changes after that version, if they are still known."""
        count = self.version - version
        return self.recent[len(self.recent) - count :] if 0 <= count <= len(self.recent) else None
