"""A turn, and the notation that it is written in.

`1--56 2--4- 33346 3k` is three rolls and then 3 of a Kind. A dash is a die that was held after
that roll, so its face is the one it shows in the next. The last roll stands in full, which lets
a card be added up without reading the rest. A leading `*` says that the computer played.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from app.game.dice import NOTHING_HELD, POSITIONS, Dice, Held, digits, from_digits
from app.game.scoring import BOXES, Box

MAX_ROLLS = 3

_CODES = ("1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "5k", "ch")
BOX_OF_CODE = dict(zip(_CODES, BOXES, strict=True))

ROLLS_PATTERN = rf"(?:(?!-----)[-1-6]{{5}} ){{0,{MAX_ROLLS - 1}}}[1-6]{{5}}"
TURN_PATTERN = rf"\*?{ROLLS_PATTERN} (?:{'|'.join(_CODES)})"


class Roll(NamedTuple):
    """The dice on the table after a roll, and those of them that sat it out."""

    dice: Dice
    kept: Held = NOTHING_HELD


def write_rolls(rolls: Sequence[Roll]) -> str:
    earlier = [
        "".join("-" if at in after.kept else str(roll.dice[at - 1]) for at in POSITIONS)
        for roll, after in pairwise(rolls)
    ]
    return " ".join(earlier + [digits(roll.dice) for roll in rolls[-1:]])


def read_rolls(text: str) -> tuple[Roll, ...]:
    if not text:
        return ()
    *earlier, faces = text.split()
    rolls = []
    for marks in reversed(earlier):
        kept = frozenset([at for at in POSITIONS if marks[at - 1] == "-"])
        rolls.append(Roll(from_digits(faces), kept))
        faces = "".join([(faces if at in kept else marks)[at - 1] for at in POSITIONS])
    return (Roll(from_digits(faces)), *reversed(rolls))


class Turn(str):
    """A scored turn. It is its own notation, and reads its rolls only when asked for them."""

    __slots__ = ()

    @classmethod
    def of(cls, rolls: Sequence[Roll], box: Box, *, by_computer: bool) -> "Turn":
        return cls(f"{'*' * by_computer}{write_rolls(rolls)} {_CODES[BOXES.index(box)]}")

    @property
    def by_computer(self) -> bool:
        return self.startswith("*")

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return read_rolls(self[:-3].lstrip("*"))

    @property
    def dice(self) -> Dice:
        return endings([self])[0][0]

    @property
    def box(self) -> Box:
        return endings([self])[0][1]


def endings(turns: Sequence[Turn]) -> list[tuple[Dice, Box]]:
    """The dice that each turn ended on, and the box that took them."""
    return [(from_digits(turn[-8:-3]), BOX_OF_CODE[turn[-2:]]) for turn in turns]
