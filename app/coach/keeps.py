"""The arithmetic of one turn, over its 252 distinct rolls and 210 keeps of up to four dice.

Each array has a row per roll or keep, and a column per position that is being solved. Averages
and maxima go one die at a time, which is some thirty times less work than all at once.
"""

from itertools import combinations_with_replacement, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.game.dice import FACES, Dice
from app.game.scoring import BOXES, usual_points
from app.game.turn import MAX_ROLLS

Worths = NDArray[np.float32]

# By number of dice. Those with the most different faces come first, for _WITH_ONE_LESS.
KEEPS = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(6)
]
ROLLS = KEEPS[5]
ROW = {keep: row for keeps in KEEPS for row, keep in enumerate(keeps)}
USUAL_POINTS = np.array([[usual_points(dice)[box] for dice in ROLLS] for box in BOXES])
_WAYS_TO_ROLL = np.array([len(set(permutations(dice))) for dice in ROLLS], np.float32)


def _without(keep: Dice, face: int) -> Dice:
    at = keep.index(face)
    return keep[:at] + keep[at + 1 :]


_WITH_ONE_MORE = [
    np.array([[ROW[tuple(sorted((*keep, face)))] for keep in keeps] for face in FACES])
    for keeps in KEEPS[:5]
]
# For each size and n: the rows, less their n-th different face, of those that have so many.
_WITH_ONE_LESS = [
    [
        np.array(
            [ROW[_without(keep, sorted(set(keep))[n])] for keep in keeps if len(set(keep)) > n]
        )
        for n in range(size)
    ]
    for size, keeps in enumerate(KEEPS)
]


def worth_of_keeps(rolls: Worths) -> list[Worths]:
    """By size from 0 to 4: what each keep is worth on average, given what each roll is worth."""
    worths = [rolls]
    for grown in reversed(_WITH_ONE_MORE):
        mean = worths[0].take(grown[0], axis=0)
        for rows in grown[1:]:
            mean += worths[0].take(rows, axis=0)
        mean /= 6
        worths.insert(0, mean)
    return worths[:5]


def worth_of_rolls(keeps: list[NDArray[Any]], stop: NDArray[Any]) -> NDArray[Any]:
    """What each roll is worth to a player who picks its best keep, or stops if that is better."""
    best = keeps[0]
    for own, (first, *others) in zip([*keeps[1:], stop], _WITH_ONE_LESS[1:], strict=True):
        smaller, best = best, best.take(first, axis=0)
        for rows in others:
            np.maximum(best[: len(rows)], smaller.take(rows, axis=0), out=best[: len(rows)])
        np.maximum(best, own, out=best)
    return best


def chance_of_rolls(keeps: list[NDArray[Any]]) -> NDArray[Any]:
    """The chance of each roll, given that of each keep by size from 0 to 4."""
    chances = keeps[0]
    for own, (first, *others) in zip([*keeps[1:], 0], _WITH_ONE_LESS[1:], strict=True):
        smaller, chances = chances, chances.take(first, axis=0)
        for rows in others:
            chances[: len(rows)] += smaller.take(rows, axis=0)
        chances /= 6
        chances += own
    return chances


def keeps_with(rolls_left: int, stop: Worths) -> list[Worths]:
    """What each keep is worth with so many rolls left, given what it is worth to end on a roll."""
    keeps = worth_of_keeps(stop)
    for _ in range(rolls_left - 1):
        keeps = worth_of_keeps(worth_of_rolls(keeps, stop))
    return keeps


def worth_of_turn(stop: Worths) -> Worths:
    """What a whole turn is worth before its first roll."""
    first_roll = worth_of_rolls(keeps_with(MAX_ROLLS - 1, stop), stop)
    worth: Worths = np.einsum("r,rp->p", _WAYS_TO_ROLL, first_roll) / _WAYS_TO_ROLL.sum()
    return worth
