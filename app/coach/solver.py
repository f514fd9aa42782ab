"""The points still to come under perfect play, from any card. docs/coach.md has the method."""

from collections.abc import Iterator
from functools import cache
from itertools import product, repeat

import numpy as np
from numpy.typing import NDArray

from app.coach.keeps import ROW, USUAL_POINTS, Worths, worth_of_turn
from app.game import scoring
from app.game.card import Card
from app.game.scoring import BOXES, UPPER, UPPER_TARGET, Box, Joker

Ints = NDArray[np.intp]

# A state is one integer: whether five alike earns its bonus, the filled boxes, the upper sum.
_SUMS = UPPER_TARGET + 1
_MASKS = 1 << len(BOXES)
_UPPER_MASKS = 1 << len(UPPER)
_EARNS_BONUS = _MASKS * _SUMS
_FIVE_KIND = BOXES.index(Box.FIVE_KIND)

_CHUNK = 512  # States at a time, so that a turn's arrays stay in the processor's cache.
_BATCH = 8 * _CHUNK  # The boxes' own arrays are far smaller, and gain from fewer calls.
_SHUT = -1
_NEVER = np.float32(-1e6)

_FIVES = sorted(scoring.FIVES_ALIKE)
_FIVE_ROWS = [ROW[dice] for dice in _FIVES]
_UPPER_BONUS = np.array([scoring.upper_bonus(each) for each in range(_SUMS)], np.float32)


class _Group:
    """A few boxes, among which the 252 rolls score in far fewer than 252 different ways."""

    def __init__(self, boxes: range) -> None:
        ways, self.way_of_roll = np.unique(USUAL_POINTS[boxes], axis=1, return_inverse=True)
        self.boxes = [
            (box, *np.unique(points, return_inverse=True))
            for box, points in zip(boxes, ways, strict=True)
        ]


_GROUPS = [_Group(range(3)), _Group(range(3, 6)), _Group(range(6, len(BOXES)))]


class Table:
    """One Joker rule's values. Making one takes about two seconds."""

    def __init__(self, joker: Joker) -> None:
        self._five_points = _five_alike_points(joker)
        self._values = np.zeros(2 * _EARNS_BONUS, np.float32)
        by_sum = self._values.reshape(-1, _SUMS)
        stand_in = _stand_ins(self._five_points)
        for rows in _rows_fullest_first():
            sums = stand_in[rows >> _FIVE_KIND & 1, rows % _UPPER_MASKS]
            states = (rows[:, None] * _SUMS + sums)[sums == np.arange(_SUMS)]
            for batch in np.split(states, range(_BATCH, len(states), _BATCH)):
                turns = [worth_of_turn(stop) for stop in self._stops(batch)]
                self._values[batch] = np.concatenate(turns)
            by_sum[rows] = np.take_along_axis(by_sum[rows], sums, axis=1)

    def worth(self, card: Card) -> float:
        """The expected final total of this card, between turns."""
        return card.total + float(self._values[_state(card)])

    def stops(self, card: Card) -> Worths:
        """For each roll, the expected final total if the turn ends on it, in its best box."""
        return next(self._stops(np.array([_state(card)]))) + np.float32(card.total)

    def _stops(self, states: Ints) -> Iterator[Worths]:
        groups = [
            [(self._after(states, box, points[:, None]), way) for box, points, way in group.boxes]
            for group in _GROUPS
        ]
        fives = self._stops_on_five_alike(states)
        for start in range(0, len(states), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            stop = _highest(
                _highest(worth[:, chunk][way] for worth, way in boxes)[group.way_of_roll.ravel()]
                for group, boxes in zip(_GROUPS, groups, strict=True)
            )
            stop[_FIVE_ROWS] = fives[:, chunk]
            yield stop

    def _stops_on_five_alike(self, states: Ints) -> Worths:
        masks = states // _SUMS % _MASKS
        offered = (points.take(masks, axis=1) for points in self._five_points)
        best = _highest(
            self._after(states, box, points) + (points == _SHUT) * _NEVER
            for box, points in enumerate(offered)
        )
        best += (states >= _EARNS_BONUS) * np.float32(scoring.FIVE_KIND_BONUS)
        return best

    def _after(self, states: Ints, box: int, points: NDArray[np.signedinteger]) -> Worths:
        """The points, any upper bonus that they bring, and all that follows filling the box."""
        after = states | _SUMS << box
        gain: Worths = points.astype(np.float32) + (after == states) * _NEVER
        if box < len(UPPER):
            before = states % _SUMS
            sums = np.minimum(before + points, UPPER_TARGET)
            gain += _UPPER_BONUS.take(sums) - _UPPER_BONUS.take(before)
            after = after - before + sums
        elif box == _FIVE_KIND:
            after = after | (points > 0) * _EARNS_BONUS
        gain += self._values.take(after)
        return gain


def _highest(arrays: Iterator[Worths]) -> Worths:
    best = next(arrays)
    for array in arrays:
        np.maximum(best, array, out=best)
    return best


def _state(card: Card) -> int:
    mask = sum(1 << BOXES.index(box) for box in card.written)
    earns_bonus = bool(scoring.five_kind_bonus(_FIVES[0], card.written))
    return earns_bonus * _EARNS_BONUS + mask * _SUMS + min(card.upper_sum, UPPER_TARGET)


@cache
def _rows_fullest_first() -> list[Ints]:
    """States without their upper sum, grouped by how many boxes are filled."""
    rows = np.arange(2 * _MASKS)
    rows = rows[(rows < _MASKS) | (rows >> _FIVE_KIND & 1 == 1)]
    filled = np.bitwise_count(rows % _MASKS)
    return [rows[filled == count] for count in reversed(range(len(BOXES)))]


def _five_alike_points(joker: Joker) -> NDArray[np.int8]:
    """By box, face and filled boxes: the points for five alike, or _SHUT."""

    def offered(filled: set[Box]) -> list[list[int]]:
        offers = (scoring.offers(dice, filled, joker) for dice in _FIVES)
        return [list(map(each.get, BOXES, repeat(_SHUT))) for each in offers]

    # Until the five-kind box is filled, the other boxes make no difference to the points.
    points = np.tile(np.array(offered(set()), np.int8), (_MASKS, 1, 1))
    for mask in range(_MASKS):
        if mask >> _FIVE_KIND & 1:
            points[mask] = offered({box for bit, box in enumerate(BOXES) if mask >> bit & 1})
    return points.T.copy()


def _stand_ins(five_points: NDArray[np.int8]) -> Ints:
    """The upper sum that is solved in place of each, by five-kind box and upper boxes filled.

    Sums that cannot occur are not solved, and those that can no longer reach 63 are all alike.
    """
    usual = [set(USUAL_POINTS[box].tolist()) for box in range(len(UPPER))]
    with_joker = [
        (points | set(np.unique(five_points[box]).tolist())) - {_SHUT}
        for box, points in enumerate(usual)
    ]
    stand_in = np.zeros((2, _UPPER_MASKS, _SUMS), np.intp)
    for five_kind_filled, mask in product(range(2), range(_UPPER_MASKS)):
        sums, most_to_come = {0}, 0
        for box, so_far in enumerate(with_joker if five_kind_filled else usual):
            if mask >> box & 1:
                sums = {min(each + more, UPPER_TARGET) for each in sums for more in so_far}
            else:
                most_to_come += max(with_joker[box])
        in_reach = [each for each in sums if each + most_to_come >= UPPER_TARGET]
        stand_in[five_kind_filled, mask, in_reach] = in_reach
    return stand_in
