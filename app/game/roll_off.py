"""Rolling for who starts."""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.dice import Dice, DiceSource

_BEFORE_THE_FIRST_TURN = -1


class Throw(NamedTuple):
    seat: int
    dice: Dice

    @property
    def sum(self) -> int:
        return sum(self.dice)


def leaders(throws: Sequence[Throw]) -> list[int]:
    """The seats that threw the highest sum."""
    highest = max(throw.sum for throw in throws)
    return [throw.seat for throw in throws if throw.sum == highest]


def heats(throws: Sequence[Throw]) -> list[list[Throw]]:
    """A roll-off's throws: everyone's first, and then those that followed each tie."""
    found: list[list[Throw]] = []
    for throw in throws:
        if not found or throw.seat <= found[-1][-1].seat:
            found.append([])
        found[-1].append(throw)
    return found


def hold_roll_off(game_id: str, seats: int, source: DiceSource) -> tuple[int, tuple[Throw, ...]]:
    """The seat that starts, and every throw. Only those tied for the highest sum throw again."""
    throws: list[Throw] = []
    tied = list(range(seats))
    while len(tied) > 1:
        latest = [
            Throw(seat, source(game_id, _BEFORE_THE_FIRST_TURN, number))
            for number, seat in enumerate(tied, len(throws))
        ]
        tied = leaders(latest)
        throws += latest
    return tied[0], tuple(throws)
