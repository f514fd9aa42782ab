"""A party: the devices that share a game, from one rematch to the next."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from app import clock
from app.game import changes, scorepad
from app.game.errors import IllegalMove, NotYours, SeatTaken
from app.game.game import Game
from app.game.names import name_key
from app.game.scoring import Box
from app.game.seats import Seat, changed_chairs, seat_named
from app.game.words import Message
from app.party.devices import Device, News
from app.party.invitation import new_code
from app.party.rights import FINAL, Rights, Role

Change = Literal["hold", "roll", "score", "undo", "edit", "devices"]

MAX_DEVICES = 24
A_DAY = timedelta(days=1)
KEPT_FOR = timedelta(days=30)  # A party whose game has no scored turn yet, or is over.
NOT_AT_THE_TABLE = Message("This game is played on other devices. To join it, ask for the code.")

_RECENT = 8


@dataclass(frozen=True)
class Party:
    """A party never changes. Each change returns a new one, or raises Refused."""

    id: str
    game: Game
    founder: str  # The owner on whose shelf the game has its own id.
    devices: tuple[Device, ...]
    code: str | None  # None while the invitation is closed.
    moved_at: datetime
    final_at: datetime | None = None  # Set while the game is over.
    expires_at: datetime | None = None  # Never set from the first score until the end.
    version: int = 0
    recent: tuple[Change, ...] = ()  # What led to the last few versions.
    told: News | None = None
    amended: tuple[int, Box] | None = None  # The seat and box, if that was the last move.
    barred: tuple[str, ...] = ()  # The tickets of devices that were shut out.
    last_totals: tuple[tuple[str, int], ...] = ()  # By name, for a device that missed the results.
    awaited: frozenset[int] = frozenset()  # The seats of people far away who have yet to join.

    @classmethod
    def start(cls, game: Game, host: Device, *, apart: bool = False) -> "Party":
        devices = (replace(host, role=Role.HOST),)
        party = cls(secrets.token_hex(16), game, host.owner, devices, new_code(), clock.now())
        return replace(party, awaited=frozenset(game.people[1:] if apart else ()))._with_game(game)

    # Moves in the game.

    def moved(self, game: Game, mover: Device) -> "Party":
        """The party after a move in its game.

        A seat that the move added goes to the mover's device, a device follows its player to
        another chair, and latecomers who were waiting for the turn to end sit down.
        """
        party = self._changed(_kind_of_move(self.game, game))._with_game(game)
        if game.finishing and not self.game.finishing:
            news = News("finishing", self.people_on(mover), (), len(game.turns))
            party = replace(party, told=news)
        elif len(game.seats) > len(self.game.seats):
            party = party._seating(mover, len(self.game.seats))
        elif game.seats != self.game.seats and not (game.turns or game.rolls):
            party = party._following(changed_chairs(self.game.seats, game.seats))
        for device in party.devices:
            if device.arriving and not game.rolls:
                seated = replace(device, arriving="")
                try:
                    party = party._with(seated)._with_latecomer(seated, Seat(device.arriving))
                except IllegalMove:
                    party = party._with(replace(seated, turned_away=device.arriving))
        return party

    def rematch(self) -> "Party":
        """Start the next game. Every device keeps its seats, and a guest with none watches."""
        last = self.game
        devices = tuple(
            replace(
                it,
                role=it.role if it.seats or it.role == Role.HOST else Role.WATCHER,
                owner=it.next_owner or it.owner,
                next_owner="",
                turned_away="",
                lost=frozenset(),
            )
            for it in self.devices
        )
        totals = tuple((last.seats[seat].name, last.cards[seat].total) for seat in last.playing)
        party = self._changed("edit", devices=devices, code=self.invitation, last_totals=totals)
        return replace(party, told=None)._with_game(last.rematch())

    # Coming to the table.

    def admit(self, device: Device) -> "Party":
        """Let a device in, with no seat."""
        if self.device(device.ticket):
            return self
        if len(self.devices) >= MAX_DEVICES:
            raise IllegalMove(
                "This game is full, with %(most)s devices. Ask the host to remove one.",
                most=MAX_DEVICES,
            )
        return self._changed("devices", devices=(*self.devices, device))

    def sit(self, device: Device, seat: int, *, take_over: bool = False) -> "Party":
        """Take a seat from the host, or with `take_over`, from whichever device has it."""
        self.game.check_seat(seat)
        if self.game.seats[seat].is_computer:
            raise IllegalMove("The computer has this seat. Pick another.")
        is_the_host_moving = self._hosts_own == {seat} and device.ticket != self.host.ticket
        if take_over and is_the_host_moving:
            return self.take_over(replace(device, role=Role.PLAYER), self.host.ticket)
        party = self._changed("devices")._seating(device, seat)
        if not take_over:
            self._check_free(seat, device)
        if (was := self.holder(seat)).ticket != device.ticket and not self.is_spare(seat):
            party = party._with(replace(was, seats=was.seats - {seat}, lost=was.lost | {seat}))
            return replace(party, told=self._taken_over((seat,), device))
        outdated = self.told and self.told.kind != "finishing" and seat in self.told.seats
        return replace(party, told=None) if outdated else party

    def sit_again(self, device: Device, seat: int) -> "Party":
        """`sit` for a player, who needs no invitation, and may take back a seat that they lost."""
        self._check_player(device)
        return self.sit(device, seat, take_over=seat in device.lost)

    def arrive(self, device: Device, newcomer: Seat, *, may_wait: bool = False) -> "Party":
        """Seat a latecomer on this device: now, or if they `may_wait`, once this turn is scored."""
        if (seat := seat_named(self.game.seats, newcomer.name)) is not None:
            if seat in device.seats and seat not in self.game.left:
                return self  # A second tap.
            if seat not in self.game.left:
                raise IllegalMove(
                    "%(name)s is already playing. If that is you, pick that seat.",
                    name=self.game.seats[seat].name,
                )
            self._check_free(seat, device)
        if self.game.rolls and may_wait:
            self._check_room_for(device, newcomer)
            waiting = replace(device, arriving=newcomer.name, turned_away="")
            return self._changed("devices")._with(waiting)
        return self._changed("edit")._with_latecomer(device, newcomer)

    def take_over(self, device: Device, ticket: str) -> "Party":
        """Take the seats of a device that has died, and its place as host if it had that."""
        self._check_player(device)
        other = self._other(device, ticket)
        if not self.rights(other).plays:
            return self
        party = self._changed("devices", told=self._taken_over(self.people_on(other), device))
        lost = frozenset(self.people_on(other)) - self.awaited
        party = party._with(replace(other, role=Role.PLAYER, seats=frozenset(), lost=lost))
        device = replace(device, lost=device.lost - lost)
        if Role.HOST in (device.role, other.role):
            return party._with(replace(device, role=Role.HOST, seats=frozenset()))
        return party._with(replace(device, seats=device.seats | other.seats))

    def change_shelf(self, device: Device, owner: str, *, has_result: bool) -> "Party":
        """Send a device's results to another shelf. A result that the old one has stays there."""
        if has_result:
            return self._changed("devices")._with(replace(device, next_owner=owner))
        return self._changed("devices")._with(replace(device, owner=owner, next_owner=""))

    def invite(self, device: Device) -> "Party":
        """Open the invitation, with a new code if it was closed."""
        self.rights(device).check_edits()
        if self.code:
            return self
        self.rights(device).check_host()
        return self._changed("devices", code=new_code())

    def close(self, device: Device) -> "Party":
        self.rights(device).check_host()
        return self._changed("devices", code=None)

    # Going. A party ends when its last player has gone: see `is_empty`.

    def give_back(self, device: Device, seat: int) -> "Party":
        if seat not in device.seats:
            raise NotYours("This device has not taken that seat.")
        return self._changed("devices")._with(replace(device, seats=device.seats - {seat}))

    def remove(self, device: Device, ticket: str) -> "Party":
        """Send a guest away. The code changes too, or they could walk straight back in."""
        self.rights(device).check_host()
        party = self._without([self._other(device, ticket)], "removed")
        return replace(party, code=self.code and new_code())

    def leave(self, *leavers: Device) -> "Party":
        """Let these devices go. Their seats go to the host, and a host who leaves is replaced."""
        return self._without(list(leavers), "left")

    def end(self, device: Device) -> "Party":
        """The host sends every device away from a game in play."""
        self.rights(device).check_host()
        self.game.check_in_play()
        return self.leave(*self.devices)

    # From Past games, where a device need not be at the table.

    def resume(self, device: Device, *, household: bool) -> "Party":
        """Let a device in from Past games. If the game had one device, this one takes its place."""
        if self.device(device.ticket):
            return self
        if not self.may_resume(device, household=household):
            raise NotYours(FINAL if self.game.over else NOT_AT_THE_TABLE)
        party = self.admit(player := replace(device, role=Role.PLAYER))
        return party if self.devices[1:] else party.take_over(player, self.host.ticket)

    def delete(self, device: Device, *, household: bool) -> "Party":
        """Deleting the game from a shelf takes all of that shelf's devices from the table."""
        if not self.may_delete(device, household=household):
            raise NotYours("This game is still being played, and only its host can delete it.")
        return self.leave(*(it for it in self.devices if it.owner == device.owner))

    def may_resume(self, device: Device, *, household: bool) -> bool:
        return bool(self.device(device.ticket)) or (household and self._is_stranded(device))

    def may_delete(self, device: Device, *, household: bool) -> bool:
        """Whether this device may delete the game from its shelf.

        A guest may only if the host is on another shelf, since all of a shelf's devices leave.
        """
        guest_with_own_shelf = device.role == Role.PLAYER and device.owner != self.host.owner
        if self.game.over or device.role == Role.HOST or guest_with_own_shelf:
            return True
        return household and self._is_stranded(device)

    def _is_stranded(self, asker: Device) -> bool:
        """Whether nobody may be left to finish the game, or to throw it away."""
        one_device = len(self.devices) == 1 and asker.ticket not in self.barred
        return not self.game.over and (one_device or clock.now() >= self.moved_at + A_DAY)

    # How the party stands.

    @property
    def host(self) -> Device:
        return next(device for device in self.devices if device.role == Role.HOST)

    @property
    def owners(self) -> set[str]:
        """The owners of the shelves that get the game's result."""
        return {device.owner for device in self.devices if device.role != Role.WATCHER}

    @property
    def is_empty(self) -> bool:
        """Whether no player is left."""
        return not self.owners

    @property
    def is_final(self) -> bool:
        return bool(self.final_at and clock.now() >= self.final_at)

    @property
    def invitation(self) -> str | None:
        """The code that admits a device now, if any does."""
        return None if self.is_final else self.code

    @property
    def news(self) -> News | None:
        """What the devices are being told, which lasts for the rest of its turn and the next."""
        return self.told if self.told and len(self.game.turns) < self.told.turns + 2 else None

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
        """The seats of the people, not the computers, who play on this device."""
        seats = sorted(self.seats_of(device))
        return tuple(seat for seat in seats if not self.game.seats[seat].is_computer)

    def watcher_number(self, device: Device) -> int:
        """The number by which the host tells a device with no seat from others. 0 if it plays."""
        watchers = [it for it in self.devices if not self.rights(it).plays]
        return watchers.index(device) + 1 if device in watchers else 0

    def is_spare(self, seat: int) -> bool:
        """Whether a guest may take this seat without asking.

        That is so if the host has it, is not in the middle of its turn, and has another seat.
        """
        in_play = self.game.rolls and seat == self.game.current
        has_another = bool(self._hosts_own - {seat})
        return self.holder(seat) == self.host and has_another and not in_play

    def awaits(self, seat: int) -> bool:
        """Whether its player is far away, and can still follow the invitation."""
        return bool(self.code) and seat in self.awaited

    def waits_for(self, device: Device) -> bool:
        """Whether the game is waiting for this device.

        If only computers remain, any player will do.
        """
        if (seat := self.game.next_person) is None:
            return not self.game.over and self.rights(device).plays
        return seat in self.seats_of(device) and not self.awaits(seat)

    def to_take_back(self, device: Device) -> list[int]:
        return sorted(device.lost.intersection(self.game.people) - self.seats_of(device))

    def has_seats_for(self, device: Device) -> bool:
        """Whether it may take a seat. One that comes after the end could change the result."""
        return not self.game.over or device.role != Role.WATCHER

    def rights(self, device: Device) -> Rights:
        return Rights(self.game, device.role, self.seats_of(device), self.is_final, self.awaited)

    def since(self, version: int) -> tuple[Change, ...] | None:
        """The changes after that version, if they are still known."""
        count = self.version - version
        return self.recent[len(self.recent) - count :] if 0 <= count <= len(self.recent) else None

    # The steps that changes are made of.

    @property
    def _hosts_own(self) -> set[int]:
        """The people who play on the host's device."""
        return set(self.people_on(self.host)) - self.awaited

    def _changed(self, change: Change, **changes: Any) -> "Party":
        recent = (*self.recent, change)[-_RECENT:]
        return replace(self, version=self.version + 1, recent=recent, **changes)

    def _with_game(self, game: Game) -> "Party":
        """The party with this game, and with the times and awaited seats that follow from it."""
        now = clock.now()
        # Rolls alone do not put off the end of a party that never scores.
        still_unscored = not (game.turns or self.game.turns)
        expires_at = (still_unscored and self.expires_at) or now + KEPT_FOR
        begun = {*game.seats_of_turns, *([game.current] if game.rolls else [])}
        return replace(
            self,
            game=game,
            awaited=self.awaited.intersection(game.people) - begun,
            amended=scorepad.amended(self.game, game),
            moved_at=now,
            final_at=(self.final_at or now + A_DAY) if game.over else None,
            expires_at=None if game.turns and not game.over else expires_at,
        )

    def _with(self, device: Device) -> "Party":
        devices = (device if it.ticket == device.ticket else it for it in self.devices)
        return replace(self, devices=tuple(devices))

    def _without(self, leavers: list[Device], why: Literal["removed", "left"]) -> "Party":
        """The party without these devices. The others are told, and one may become the host."""
        stay = tuple(device for device in self.devices if device not in leavers)
        party = self._changed("devices", devices=stay)
        if why == "removed" or not self.code:
            barred = (*self.barred, *(device.ticket for device in leavers))
            party = replace(party, barred=barred[-MAX_DEVICES:])
        if seats := tuple(seat for device in leavers for seat in self.people_on(device)):
            party = replace(party, told=News(why, seats, (), len(self.game.turns)))
        players = [device for device in stay if device.role == Role.PLAYER]
        if self.host in leavers and players:
            heir = max(players, key=lambda device: bool(device.seats))
            party = party._with(replace(heir, role=Role.HOST, seats=frozenset()))
        return party

    def _seating(self, device: Device, seat: int) -> "Party":
        """The party with this seat moved to this device."""
        was = self.holder(seat)
        party = self._with(replace(was, seats=was.seats - {seat}))
        # If the host's own seat is taken, they are evidently one of those who were awaited.
        awaited = self.awaited - {seat} if self._hosts_own - {seat} else frozenset()
        party = replace(party, awaited=awaited)
        device = replace(device, lost=device.lost - {seat}, turned_away="")
        if device.role == Role.HOST:
            return party._with(device)
        return party._with(replace(device, role=Role.PLAYER, seats=device.seats | {seat}))

    def _following(self, moves: dict[int, int]) -> "Party":
        """The party after people change chairs. `moves` has each new seat by the old one."""

        def moved(seats: frozenset[int]) -> frozenset[int]:
            return frozenset(moves.get(seat, seat) for seat in seats)

        devices = tuple(
            replace(it, seats=moved(it.seats), lost=moved(it.lost)) for it in self.devices
        )
        party = replace(self, devices=devices, awaited=moved(self.awaited), told=None)
        return party if moves else self

    def _with_latecomer(self, device: Device, newcomer: Seat) -> "Party":
        seat = seat_named(self.game.seats, newcomer.name)
        party = self._with_game(changes.join(self.game, newcomer))
        return party._seating(device, len(self.game.seats) if seat is None else seat)

    def _check_player(self, device: Device) -> None:
        """Raises NotYours for a watcher. A device that has lost its seats is still a player."""
        if device.role != Role.PLAYER:
            self.rights(device).check_plays()

    def _check_room_for(self, device: Device, newcomer: Seat) -> None:
        """Raises what joining would once this turn is scored, after those who already wait."""
        game = replace(self.game, rolls=())
        for name in (it.arriving for it in self.devices if it.arriving and it != device):
            if name_key(name) == name_key(newcomer.name):
                raise IllegalMove("Another %(name)s is about to join. Use another name.", name=name)
            with suppress(IllegalMove):
                game = changes.join(game, Seat(name))
        changes.join(game, newcomer)

    def _check_free(self, seat: int, device: Device) -> None:
        if self.holder(seat).ticket not in (device.ticket, self.host.ticket):
            raise SeatTaken(
                "%(name)s already plays on another device.", name=self.game.seats[seat].name
            )

    def _other(self, device: Device, ticket: str) -> Device:
        if not (other := self.device(ticket)) or other == device:
            raise IllegalMove("That device is no longer in this game.")
        return other

    def _taken_over(self, seats: tuple[int, ...], by: Device) -> News:
        return News("taken_over", seats, self.people_on(by), len(self.game.turns))


def _kind_of_move(before: Game, after: Game) -> Change:
    if after.revision == before.revision:
        return "hold"
    if len(after.turns) != len(before.turns):
        return "score" if len(after.turns) > len(before.turns) else "undo"
    return "roll" if after.rolls and after.edits == before.edits else "edit"
