"""Rolling for who starts."""

from typing import NamedTuple

from app.game.dice import Dice, DiceSource

_BEFORE_THE_FIRST_TURN = -1


class Throw(NamedTuple):
    seat: int
    dice: Dice


def hold_roll_off(game_id: str, seats: int, source: DiceSource) -> tuple[int, tuple[Throw, ...]]:
    """The seat that starts, and every throw. Only those tied for the highest sum throw again."""
    throws: list[Throw] = []
    tied = list(range(seats))
    while len(tied) > 1:
        latest = [
            Throw(seat, source(game_id, _BEFORE_THE_FIRST_TURN, number))
            for number, seat in enumerate(tied, len(throws))
        ]
        highest = max(sum(throw.dice) for throw in latest)
        tied = [throw.seat for throw in latest if sum(throw.dice) == highest]
        throws += latest
    return tied[0], tuple(throws)
