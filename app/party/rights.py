"""What one device may do in a game. A game on one device is its host's, with every seat."""

from enum import StrEnum
from typing import NamedTuple

from app.game.errors import NotYours
from app.game.game import Game
from app.game.words import Message

FINAL = Message("This result is final, and can no longer be changed.")


class Role(StrEnum):
    HOST = "host"
    PLAYER = "player"  # Has a seat in this game, or has had one.
    WATCHER = "watcher"


class Rights(NamedTuple):
    game: Game
    role: Role
    seats: frozenset[int]
    final: bool = False  # Whether the time for changing a shared game's result has run out.
    awaited: frozenset[int] = frozenset()  # The seats that the host only keeps for others.

    @classmethod
    def alone(cls, game: Game) -> "Rights":
        return cls(game, Role.HOST, frozenset(range(len(game.seats))))

    @classmethod
    def to_watch(cls, game: Game) -> "Rights":
        return cls(game, Role.WATCHER, frozenset())

    @property
    def is_host(self) -> bool:
        return self.role == Role.HOST

    @property
    def plays(self) -> bool:
        return self.is_host or bool(self.seats)

    @property
    def moves(self) -> bool:
        """Whether this device may make the next move.

        Any player may start a rematch or a computer's turn, so that no sleeping phone holds it up.
        """
        if self.game.over or self.game.computer_to_play:
            return self.plays
        return self.game.current in self.seats

    @property
    def edits(self) -> bool:
        """Whether it may change the game out of turn, as by amending a card or playing on."""
        return self.plays and not self.final

    @property
    def undoes(self) -> bool:
        return self.edits and (self.game.just_finished or self.game.undo_seat in self.seats)

    @property
    def passes_device(self) -> bool:
        """Whether more than one person plays on it."""
        return len(self.seats.intersection(self.game.people) - self.awaited) > 1

    def manages(self, seat: int) -> bool:
        """Whether it may rename this seat, sit it out or amend its card."""
        return (self.is_host or seat in self.seats) and not self.final

    def check_plays(self) -> None:
        if not self.plays:
            raise NotYours("You are watching. Take a seat to play.")

    def check_edits(self) -> None:
        self.check_plays()
        if self.final:
            raise NotYours(FINAL)

    def check_host(self) -> None:
        if not self.is_host:
            raise NotYours("Only the host can do that.")

    def check_turn(self) -> None:
        if not self.moves:
            raise NotYours("It is %(name)s’s turn, on another device.", name=self.game.player.name)

    def check_undo(self) -> None:
        self.check_edits()
        if not self.game.can_undo:
            self.check_turn()
        elif not self.undoes:
            raise NotYours("Only the player who scored can undo it.")

    def check_seat(self, seat: int) -> None:
        self.check_edits()
        if not self.manages(seat):
            raise NotYours("That seat is on another device. Only it or the host can change it.")

    def check_changed_seats(self, after: Game) -> None:
        came_or_went = (after.left ^ self.game.left) | (after.returning ^ self.game.returning)
        for seat, was in enumerate(self.game.seats):
            if after.seats[seat] != was or seat in came_or_went:
                self.check_seat(seat)
