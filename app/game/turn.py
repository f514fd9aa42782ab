"""A roll, and a scored turn."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from app.game.dice import NOTHING_HELD, POSITIONS, Dice, Held, faces_at
from app.game.scoring import Box

MAX_ROLLS = 3
HELD = 0
"""Stands for a die that was held after a roll. Its face is the one that it shows in the next."""


class Roll(NamedTuple):
    """The dice on the table after a roll, and those of them that sat it out."""

    dice: Dice
    kept: Held = NOTHING_HELD


class Turn(NamedTuple):
    """A scored turn. Adding up a card takes only the dice that it ended on, and its box."""

    dice: Dice
    box: Box
    rerolled: bytes = b""  # The rolls before the last, as `rerolled_dice` gives them.
    by_computer: bool = False
    written: bool = False  # Points were written with no faces, and the dice only stand for them.

    @classmethod
    def of(cls, rolls: Sequence[Roll], box: Box, *, by_computer: bool) -> "Turn":
        return cls(rolls[-1].dice, box, rerolled_dice(rolls), by_computer)

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return () if self.written else whole_rolls(self.rerolled, self.dice)

    @property
    def choices(self) -> list[tuple[Box | None, Dice]]:
        """After each roll: the box that was filled, or else the faces that were kept."""
        keeps = ((None, faces_at(roll.dice, after.kept)) for roll, after in pairwise(self.rolls))
        return [*keeps, (self.box, ())]


def rerolled_dice(rolls: Sequence[Roll]) -> bytes:
    """Five numbers for each roll but the last: the face of a die that was rolled again, or HELD."""
    return bytes(
        HELD if at in after.kept else roll.dice[at - 1]
        for roll, after in pairwise(rolls)
        for at in POSITIONS
    )


def whole_rolls(rerolled: bytes, last: Dice) -> tuple[Roll, ...]:
    """The reverse of `rerolled_dice`, worked backwards from the last roll."""
    rolls, dice = [], last
    for start in reversed(range(0, len(rerolled), len(POSITIONS))):
        faces = rerolled[start : start + len(POSITIONS)]
        rolls.append(Roll(dice, frozenset(at for at in POSITIONS if faces[at - 1] == HELD)))
        dice = tuple(later if it == HELD else it for it, later in zip(faces, dice, strict=True))
    return (Roll(dice), *reversed(rolls))
