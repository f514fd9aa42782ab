"""How turns end under perfect play: on which dice, in which box, and how often.

As in `keeps`, each array has a column for each position.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.coach.keeps import (
    KEEPS,
    ROW,
    USUAL_POINTS,
    chance_of_rolls,
    worth_of_keeps,
    worth_of_rolls,
)
from app.coach.solver import Table
from app.coach.states import Ints
from app.game.dice import Dice
from app.game.scoring import FIVES_ALIKE
from app.game.turn import MAX_ROLLS

Floats = NDArray[Any]  # In single or double precision.

# All the keeps in one list, from none to all five dice.
_STARTS = np.cumsum([0, *map(len, KEEPS)])

# A way is one box with one number of points; after those come five alike, by box and face.
_POINTS, _WAYS = zip(*(np.unique(row, return_inverse=True) for row in USUAL_POINTS), strict=True)
_USUAL = np.cumsum([0, *map(len, _POINTS)])
WAY_OF_ROLL = np.array(_WAYS) + _USUAL[:-1, None]
_FIVES = _USUAL[-1] + np.arange(len(_WAYS) * len(FIVES_ALIKE)).reshape(len(_WAYS), -1)
WAY_OF_ROLL[:, [ROW[dice] for dice in sorted(FIVES_ALIKE)]] = _FIVES
BOX_OF_WAY = np.zeros(_FIVES.max() + 1, int)
BOX_OF_WAY[WAY_OF_ROLL] = np.arange(len(_WAYS))[:, None]
IS_FIVE_ALIKE = np.arange(len(BOX_OF_WAY)) >= _USUAL[-1]

_CHUNK = 128  # States at a time, so that a turn's arrays stay in the processor's cache.
_FINENESS = 2**20  # Worths that differ by less than its inverse count as equal.
_NUMBER = 511  # The bits in which `_numbered` has a row's number.


class Ways(NamedTuple):
    """For each way to fill a box: the points gained with any bonus, and the next state."""

    gain: Floats  # Far below 0 where that way is shut.
    after: Ints

    @classmethod
    def of(cls, table: Table, states: Ints) -> "Ways":
        usual = [table.fill(states, box, points[:, None]) for box, points in enumerate(_POINTS)]
        filled = [np.broadcast_arrays(*it) for it in (*usual, *table.fill_five_alike(states))]
        return cls(*map(np.concatenate, zip(*filled, strict=True)))


def ways_of_turn(table: Table, states: Ints, *, last: bool) -> tuple[Floats, Ways]:
    """The chance of each way, before the first roll. In a `last` turn only its own points count."""
    ways = Ways.of(table, states)
    worths = ways.gain if last else ways.gain + table.to_come(ways.after)
    chances = []
    for start in range(0, len(states), _CHUNK):
        worth = np.ascontiguousarray(worths[:, start : start + _CHUNK])
        best = best_ways(worth)
        ends = final_rolls(worth.take(_cells(best)), (), MAX_ROLLS)
        chances.append(gathered(ends, best, len(worth)))
    return np.concatenate(chances, axis=1), ways


def best_ways(worth: Floats) -> Ints:
    """For each roll, the way that is worth most, given what each way is worth."""
    numbered = _numbered(worth)
    best: Ints = numbered[WAY_OF_ROLL[0]]
    for ways in WAY_OF_ROLL[1:]:
        np.maximum(best, numbered[ways], out=best)
    return best & _NUMBER


def final_rolls(stop: Floats, keep: Dice, rolls_left: int) -> Floats:
    """The chance of ending on each roll after this keep, given what it is worth to end on each."""
    plans, keeps = [], worth_of_keeps(stop)
    for plan in range(rolls_left - 1):
        if plan:
            keeps = worth_of_keeps(worth_of_rolls(keeps, stop))
        *rerolls, stops = map(_numbered, [*keeps, stop], _STARTS)
        plans.append(worth_of_rolls(rerolls, stops) & _NUMBER)
    kept = np.zeros((_STARTS[-1], 1))
    kept[_STARTS[len(keep)] + ROW[keep]] = 1
    ended, rolling = np.zeros(1), chance_of_rolls(np.split(kept, _STARTS[1:-1])[:-1])
    for best in reversed(plans):
        kept = gathered(np.broadcast_to(rolling, best.shape), best, _STARTS[-1])
        *rerolls, stops = np.split(kept, _STARTS[1:-1])
        ended, rolling = ended + stops, chance_of_rolls(rerolls)
    final: Floats = ended + rolling
    return final


def gathered(chances: Floats, rows: Ints, size: int) -> Floats:
    """Each chance added to the row that is given for it, within its own column."""
    columns = rows.shape[1]
    return np.bincount(_cells(rows).ravel(), chances.ravel(), size * columns).reshape(size, columns)


def _cells(rows: Ints) -> Ints:
    """Where the given row of each column lies in the flattened array."""
    return rows * int(rows.shape[1]) + np.arange(rows.shape[1])


def _numbered(worths: Floats, first: int = 0) -> Ints:
    """Each worth with its row's number at its end, so that a maximum also says which row won."""
    numbered: Ints = (worths * _FINENESS).astype(np.intp)
    numbered <<= _NUMBER.bit_length()
    numbered += np.arange(first, first + len(worths))[:, None]
    return numbered
