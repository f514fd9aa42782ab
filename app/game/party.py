"""A party and its changes. A change gives a new Party or raises Refused."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from app.game import changes, scorepad
from app.game.errors import IllegalMove, NotYours, SeatTaken
from app.game.game import Game
from app.game.invitation import new_code
from app.game.modes import Mode
from app.game.party_state import Change, Device, News, PartyState
from app.game.rights import Role
from app.game.seats import Seat

MAX_DEVICES = 24
_RECENT = 8


@dataclass(frozen=True)
class Party(PartyState):
    @classmethod
    def start(cls, game: Game, host: Device) -> "Party":
        devices = (host._replace(role=Role.HOST),)
        return cls(secrets.token_hex(16), game, host.owner, devices, new_code())

    def moved(self, game: Game, mover: Device) -> "Party":
        """A seat that the move added is the mover's, and those who waited for it sit down."""
        change = _kind_of_move(self.game, game)
        party = self._changed(change, game=game, amended=scorepad.amended(self.game, game))
        if game.id != self.game.id:
            party = party._reseated_from(self.game)
        elif game.finishing and not self.game.finishing:
            news = News("finishing", self.people_on(mover), (), len(game.turns))
            party = replace(party, told=news)
        elif len(game.seats) > len(self.game.seats):
            party = party._seating(mover, len(self.game.seats))
        for device in party.devices:
            if device.arriving and game.phase == "pass":
                party = party._with(seated := device._replace(arriving=""))
                with suppress(IllegalMove):  # The name or the last seat has gone meanwhile.
                    party = party._with_latecomer(seated, Seat(device.arriving))
        return party

    def may_begin(self, device: Device, mode: Mode) -> bool:
        """Whether it may take the others along to a new game. Their tickets name the mode."""
        rights = self.rights(device)
        return mode is self.game.mode and (rights.plays if self.game.over else rights.is_host)

    def begin(self, device: Device, game: Game) -> "Party":
        if not self.may_begin(device, game.mode):
            raise NotYours("The others are in a game, and only the host can start them a new one.")
        return self.moved(game, device)

    def admit(self, device: Device) -> "Party":
        """Let a device in, with no seat."""
        if self.device(device.ticket):
            return self
        if len(self.devices) >= MAX_DEVICES:
            raise IllegalMove(
                "This table has %(most)s devices, and takes no more. The host can remove one.",
                most=MAX_DEVICES,
            )
        return self._changed("devices", devices=(*self.devices, device))

    def admit_uninvited(self, device: Device) -> "Party":
        """Let in a device whose shelf has the game."""
        if device.ticket in self.barred and not self.device(device.ticket):
            raise NotYours("The host removed this device from that game. Ask for the new code.")
        return self.admit(device)

    def sit(self, device: Device, seat: int, *, take_over: bool = False) -> "Party":
        """Take a seat from the host, or with `take_over`, from another guest."""
        self.game.check_seat(seat)
        if self.game.seats[seat].is_computer:
            raise IllegalMove("The computer has this seat. Pick another.")
        party = self._changed("devices")._seating(device, seat)
        if not take_over:
            self._check_free(seat, device)
        if self.holder(seat).ticket != device.ticket and not self.is_spare(seat):
            party = replace(party, told=self._taken_over((seat,), device))
        return party

    def sit_again(self, device: Device, seat: int) -> "Party":
        """`sit` for a player, who needs no invitation."""
        self._check_player(device)
        return self.sit(device, seat)

    def arrive(self, device: Device, newcomer: Seat, *, may_wait: bool = False) -> "Party":
        """Seat a latecomer on this device: now, or if they `may_wait`, once this turn is scored."""
        if (seat := changes.seat_named(self.game, newcomer.name)) is not None:
            if seat in device.seats and seat not in self.game.left:
                return self  # A second tap.
            if seat not in self.game.left:
                raise IllegalMove(
                    "%(name)s is already playing. If that is you, pick that seat.",
                    name=self.game.seats[seat].name,
                )
            self._check_free(seat, device)
        if self.game.rolls and may_wait:
            changes.join(replace(self.game, rolls=()), newcomer)  # Raises what it would then.
            return self._changed("devices")._with(device._replace(arriving=newcomer.name))
        return self._changed("edit")._with_latecomer(device, newcomer)

    def give_back(self, device: Device, seat: int) -> "Party":
        if seat not in device.seats:
            raise NotYours("This device has not taken that seat.")
        return self._changed("devices")._with(device._replace(seats=device.seats - {seat}))

    def take_over(self, device: Device, ticket: str) -> "Party":
        """Take the seats of a device that has died, and its place as host if it had that."""
        self._check_player(device)
        other = self._other(device, ticket)
        if not self.rights(other).plays:
            return self
        party = self._changed("devices", told=self._taken_over(self.people_on(other), device))
        party = party._with(other._replace(role=Role.PLAYER, seats=frozenset()))
        if Role.HOST in (device.role, other.role):
            return party._with(device._replace(role=Role.HOST, seats=frozenset()))
        return party._with(device._replace(seats=device.seats | other.seats))

    def remove(self, device: Device, ticket: str) -> "Party":
        """The code changes too, or the guest could walk straight back in."""
        self.rights(device).check_host()
        party = self._without([self._other(device, ticket)], "removed")
        barred = (*self.barred, ticket)[-MAX_DEVICES:]
        return replace(party, code=self.code and new_code(), barred=barred)

    def leave(self, *leavers: Device) -> "Party":
        """Their seats go to the host, who is the next player if need be. See `is_empty`."""
        return self._without(list(leavers), "left")

    def step_away(self, device: Device) -> "Party":
        """For a device that begins another game. A player still gets the result, and may return."""
        if device.role == Role.WATCHER:
            return self.leave(device)
        if device == self.host and not any(other.seats for other in self.devices):
            return self  # Nobody is waiting for it.
        party, seatless = self.leave(device), device._replace(role=Role.PLAYER, seats=frozenset())
        return replace(party, devices=(*party.devices, seatless))

    def invite(self, device: Device) -> "Party":
        """Open the invitation, with a new code if it was closed."""
        self.rights(device).check_plays()
        if self.code:
            return self
        self.rights(device).check_host()
        return self._changed("devices", code=new_code())

    def check_may_delete(self, device: Device) -> None:
        """Deleting a game in play from the host's shelf is throwing it away."""
        if device.owner == self.host.owner and not self.game.over:
            self.rights(device).check_host()

    def close(self, device: Device) -> "Party":
        self.rights(device).check_host()
        return self._changed("devices", code=None)

    def _changed(self, change: Change, **changes: Any) -> "Party":
        recent = (*self.recent, change)[-_RECENT:]
        return replace(self, version=self.version + 1, recent=recent, **changes)

    def _with(self, device: Device) -> "Party":
        devices = (device if it.ticket == device.ticket else it for it in self.devices)
        return replace(self, devices=tuple(devices))

    def _without(self, leavers: list[Device], why: Literal["removed", "left"]) -> "Party":
        stay = tuple(device for device in self.devices if device not in leavers)
        party = self._changed("devices", devices=stay)
        if seats := tuple(seat for device in leavers for seat in self.people_on(device)):
            party = replace(party, told=News(why, seats, (), len(self.game.turns)))
        players = [device for device in stay if device.role == Role.PLAYER]
        if self.host in leavers and players:
            heir = max(players, key=lambda device: bool(device.seats))
            party = party._with(heir._replace(role=Role.HOST, seats=frozenset()))
        return party

    def _reseated_from(self, before: Game) -> "Party":
        """In a new game, each device keeps the seats of the same names. With none, it watches."""
        party = self
        for device in self.devices:
            named = (changes.seat_named(self.game, before.seats[it].name) for it in device.seats)
            seats = frozenset(seat for seat in named if seat is not None)
            role = device.role if seats or device == self.host else Role.WATCHER
            party = party._with(device._replace(role=role, seats=seats))
        totals = tuple((before.seats[it].name, before.cards[it].total) for it in before.playing)
        return replace(party, told=None, last_totals=totals if before.over else ())

    def _seating(self, device: Device, seat: int) -> "Party":
        was = self.holder(seat)
        party = self._with(was._replace(seats=was.seats - {seat}))
        if device.role == Role.HOST:
            return party
        return party._with(device._replace(role=Role.PLAYER, seats=device.seats | {seat}))

    def _with_latecomer(self, device: Device, newcomer: Seat) -> "Party":
        seat = changes.seat_named(self.game, newcomer.name)
        party = replace(self, game=changes.join(self.game, newcomer), amended=None)
        return party._seating(device, len(self.game.seats) if seat is None else seat)

    def _check_player(self, device: Device) -> None:
        """One that has lost its seats is still a player."""
        if device.role != Role.PLAYER:
            self.rights(device).check_plays()

    def _check_free(self, seat: int, device: Device) -> None:
        if self.holder(seat).ticket not in (device.ticket, self.host.ticket):
            raise SeatTaken(
                "%(name)s already plays on another device.", name=self.game.seats[seat].name
            )

    def _other(self, device: Device, ticket: str) -> Device:
        if not (other := self.device(ticket)) or other == device:
            raise IllegalMove("No other device like that is at this table.")
        return other

    def _taken_over(self, seats: tuple[int, ...], by: Device) -> News:
        return News("taken_over", seats, self.people_on(by), len(self.game.turns))


def _kind_of_move(before: Game, after: Game) -> Change:
    if after.id != before.id:
        return "edit"
    if after.revision == before.revision:
        return "hold"
    if len(after.turns) != len(before.turns):
        return "score" if len(after.turns) > len(before.turns) else "undo"
    return "roll" if after.rolls and after.edits == before.edits else "edit"
