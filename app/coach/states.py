"""All that matters of a card between turns, as one integer, so that arrays can hold many.

From the highest bit down: whether five alike earns its bonus, the filled boxes, the upper sum.
A state without its upper sum is a row.
"""

import numpy as np
from numpy.typing import NDArray

from app.game import scoring
from app.game.card import Card
from app.game.scoring import BOXES, UPPER, UPPER_TARGET, Box

Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_SUM_BITS = UPPER_TARGET.bit_length()
SUMS = 1 << _SUM_BITS
MASKS = 1 << len(BOXES)
UPPER_MASKS = 1 << len(UPPER)
FIVE_KIND = BOXES.index(Box.FIVE_KIND)
_EARNS_BONUS = MASKS * SUMS
COUNT = 2 * _EARNS_BONUS


def of_card(card: Card) -> Ints:
    """The card's state, in an array of one."""
    mask = sum(1 << BOXES.index(box) for box in card.written)
    earns = bool(scoring.five_kind_bonus(min(scoring.FIVES_ALIKE), card.written))
    return np.array([earns * _EARNS_BONUS + mask * SUMS + min(card.upper_sum, UPPER_TARGET)])


def of_rows(rows: Ints, sums: Ints | int) -> Ints:
    return rows * SUMS + sums


def rows_fullest_first() -> list[Ints]:
    """The rows that can occur, grouped by how many boxes are filled."""
    rows = np.arange(COUNT // SUMS)
    states = rows * SUMS
    rows = rows[is_filled(states, FIVE_KIND) | ~earns_bonus(states)]
    filled = np.bitwise_count(filled_boxes(rows * SUMS))
    return [rows[filled == count] for count in reversed(range(len(BOXES)))]


def filled_boxes(states: Ints) -> Ints:
    """The filled boxes of each state, as a mask with a bit for each box."""
    return states >> _SUM_BITS & MASKS - 1


def filled_upper_boxes(states: Ints) -> Ints:
    return states >> _SUM_BITS & UPPER_MASKS - 1


def boxes_in(mask: int) -> set[Box]:
    return {box for bit, box in enumerate(BOXES) if mask >> bit & 1}


def is_filled(states: Ints, box: int) -> Bools:
    return (states & SUMS << box).astype(bool)


def with_filled(states: Ints, box: int) -> Ints:
    return states | SUMS << box


def upper_sum(states: Ints) -> Ints:
    return states & SUMS - 1


def with_upper_sum(states: Ints, sums: Ints | int) -> Ints:
    return states & ~(SUMS - 1) | sums


def earns_bonus(states: Ints) -> Bools:
    return states >= _EARNS_BONUS


def with_bonus(states: Ints, earns: Bools | bool) -> Ints:
    return states & ~_EARNS_BONUS | earns * _EARNS_BONUS
