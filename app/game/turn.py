"""A turn, and the notation that it is written in.

`1--56 2--4- 33346 3k` is three rolls and then 3 of a Kind. A dash is a die that was held after
that roll, so its face is the one it shows in the next. The last roll stands in full, which lets
a card be added up without reading the rest. A leading `*` says that the computer played, and
a leading `=` that points were written with no faces entered: its dice only stand for those points.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from app.game.dice import NOTHING_HELD, POSITIONS, Dice, Held, digits, from_digits
from app.game.scoring import BOXES, Box

MAX_ROLLS = 3

_CODES = ("1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "5k", "ch")
BOX_OF_CODE = dict(zip(_CODES, BOXES, strict=True))

_EARLIER_ROLL = "(?!-----)[-1-6]{5}"
ROLLS_PATTERN = rf"(?:{_EARLIER_ROLL} ){{0,{MAX_ROLLS - 1}}}[1-6]{{5}}"
TURN_PATTERN = rf"\*?{ROLLS_PATTERN} (?:{'|'.join(_CODES)})"

# Packed, the turn above is `1--562--4-33346g`. A capital says that the computer played.
_LETTERS = "abcdefghijklm"
_LETTER_OF_CODE = dict(zip(_CODES, _LETTERS, strict=True))
_CODE_OF_LETTER = dict(zip(_LETTERS + _LETTERS.upper(), _CODES * 2, strict=True))
PACKED_PATTERN = f"(?:(?:=|(?:{_EARLIER_ROLL}){{0,{MAX_ROLLS - 1}}})[1-6]{{5}}[a-mA-M])*"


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

    @classmethod
    def written_as(cls, dice: Dice, box: Box) -> "Turn":
        return cls("=" + cls.of([Roll(dice)], box, by_computer=False))

    @property
    def by_computer(self) -> bool:
        return self.startswith("*")

    @property
    def written(self) -> bool:
        """Whether its points were written with no faces entered."""
        return self.startswith("=")

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return () if self.written else read_rolls(self[:-3].lstrip("*"))

    @property
    def dice(self) -> Dice:
        return endings([self])[0][0]

    @property
    def box(self) -> Box:
        return endings([self])[0][1]


def endings(turns: Sequence[Turn]) -> list[tuple[Dice, Box]]:
    """The dice that each turn ended on, and the box that took them."""
    return [(from_digits(turn[-8:-3]), BOX_OF_CODE[turn[-2:]]) for turn in turns]


# The scored turns stay the same for the seven moves of a turn, so both of these remember them.
@lru_cache(maxsize=512)
def pack(turns: tuple[Turn, ...]) -> str:
    """Without spaces or commas, which took a quarter of the room in a cookie."""
    packed = []
    for turn in turns:
        letter = _LETTER_OF_CODE[turn[-2:]]
        packed.append(turn[1:-2] + letter.upper() if turn.by_computer else turn[:-2] + letter)
    return "".join(packed).replace(" ", "")


@lru_cache(maxsize=512)
def unpack(text: str) -> tuple[Turn, ...]:
    """The reverse of `pack`, for text that is known to match PACKED_PATTERN."""
    turns = []
    for mark, *rolls, letter in re.findall(r"(=?)([-1-6]{5})([-1-6]{5})?([-1-6]{5})?(.)", text):
        lead = "*" if letter.isupper() else mark
        turns.append(Turn(f"{lead}{' '.join(rolls).rstrip()} {_CODE_OF_LETTER[letter]}"))
    return tuple(turns)
