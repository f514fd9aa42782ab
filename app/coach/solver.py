"""The points still to come under perfect play, from any card. docs/solver.md has the method."""

from collections.abc import Iterator
from itertools import product, repeat

import numpy as np
from numpy.typing import NDArray

from app.coach import states as st
from app.coach.keeps import ROW, USUAL_POINTS, Worths, worth_of_turn
from app.coach.states import FIVE_KIND, MASKS, SUMS, UPPER_MASKS
from app.game import scoring
from app.game.card import Card
from app.game.scoring import BOXES, UPPER, UPPER_TARGET, Box, Joker

Ints = st.Ints

_CHUNK = 512  # States at a time, so that a turn's arrays stay in the processor's cache.
_BATCH = 8 * _CHUNK  # The boxes' own arrays are far smaller, and gain from fewer calls.
_SHUT = -1
_NEVER = np.float32(-1e6)

_FIVES = sorted(scoring.FIVES_ALIKE)
_FIVE_ROWS = [ROW[dice] for dice in _FIVES]
_UPPER_BONUS = np.array([scoring.upper_bonus(each) for each in range(SUMS)], np.float32)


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
        self._values = np.zeros(st.COUNT, np.float32)
        by_sum = self._values.reshape(-1, SUMS)
        stand_in = _stand_ins(self._five_points)
        for rows in st.rows_fullest_first():
            bare = st.of_rows(rows, 0)
            sums = stand_in[st.is_filled(bare, FIVE_KIND).astype(int), st.filled_upper_boxes(bare)]
            states = st.of_rows(rows[:, None], sums)[sums == np.arange(SUMS)]
            for batch in np.split(states, range(_BATCH, len(states), _BATCH)):
                turns = [worth_of_turn(stop) for stop in self._stops(batch)]
                self._values[batch] = np.concatenate(turns)
            by_sum[rows] = np.take_along_axis(by_sum[rows], sums, axis=1)

    def worth(self, card: Card) -> float:
        """The expected final total of this card, between turns."""
        return card.total + float(self.to_come(st.of_card(card))[0])

    def stops(self, card: Card) -> Worths:
        """For each roll, the expected final total if the turn ends on it, in its best box."""
        return next(self._stops(st.of_card(card))) + np.float32(card.total)

    def to_come(self, states: Ints) -> Worths:
        """The points that each state can still expect."""
        return self._values.take(states)

    def fill(
        self, states: Ints, box: int, points: NDArray[np.signedinteger]
    ) -> tuple[Worths, Ints]:
        """The gain, with any upper bonus, and the next state. A filled box gains far below 0."""
        after = st.with_filled(states, box)
        gain: Worths = points.astype(np.float32) + (after == states) * _NEVER
        if box < len(UPPER):
            before = st.upper_sum(states)
            sums = np.minimum(before + points, UPPER_TARGET)
            gain += _UPPER_BONUS.take(sums) - _UPPER_BONUS.take(before)
            after = st.with_upper_sum(after, sums)
        elif box == FIVE_KIND:
            after = st.with_bonus(after, points > 0)
        return gain, after

    def fill_five_alike(self, states: Ints) -> Iterator[tuple[Worths, Ints]]:
        """`fill` for each box in turn, with a row for each face, and with the bonus."""
        masks = st.filled_boxes(states)
        bonus = st.earns_bonus(states) * np.float32(scoring.FIVE_KIND_BONUS)
        for box, offered in enumerate(self._five_points):
            points = offered.take(masks, axis=1)
            gain, after = self.fill(states, box, np.maximum(points, 0))
            gain[points == _SHUT] = _NEVER
            gain += bonus
            yield gain, after

    def _stops(self, states: Ints) -> Iterator[Worths]:
        """What stopping is worth, for each roll and state: its best box, and all that follows.

        Rolls that score alike in a box share one figure. The states come a chunk at a time.
        """
        groups = [
            [
                (self._worth(*self.fill(states, box, points[:, None])), way)
                for box, points, way in group.boxes
            ]
            for group in _GROUPS
        ]
        fives = _highest(self._worth(*filled) for filled in self.fill_five_alike(states))
        for start in range(0, len(states), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            stop = _highest(
                _highest(worth[:, chunk][way] for worth, way in boxes)[group.way_of_roll.ravel()]
                for group, boxes in zip(_GROUPS, groups, strict=True)
            )
            stop[_FIVE_ROWS] = fives[:, chunk]
            yield stop

    def _worth(self, gain: Worths, after: Ints) -> Worths:
        gain += self.to_come(after)
        return gain


def _highest(arrays: Iterator[Worths]) -> Worths:
    best = next(arrays)
    for array in arrays:
        np.maximum(best, array, out=best)
    return best


def _five_alike_points(joker: Joker) -> NDArray[np.int8]:
    """By box, face and filled boxes: the points for five alike, or _SHUT."""

    def offered(filled: set[Box]) -> list[list[int]]:
        offers = (scoring.offers(dice, filled, joker) for dice in _FIVES)
        return [list(map(each.get, BOXES, repeat(_SHUT))) for each in offers]

    # Until the five-kind box is filled, the other boxes make no difference to the points.
    points = np.tile(np.array(offered(set()), np.int8), (MASKS, 1, 1))
    masks = np.arange(MASKS)
    jokers = masks[st.is_filled(st.of_rows(masks, 0), FIVE_KIND)]
    points[jokers] = [offered(st.boxes_in(mask)) for mask in jokers.tolist()]
    return points.T.copy()


def _stand_ins(five_points: NDArray[np.int8]) -> Ints:
    """The upper sum that is solved in place of each, by five-kind box and upper boxes filled.

    Sums that cannot occur are not solved, and those that can no longer reach 63 are as 63 itself:
    no bonus is to come.
    """
    usual = [set(USUAL_POINTS[box].tolist()) for box in range(len(UPPER))]
    with_joker = [
        (points | set(np.unique(five_points[box]).tolist())) - {_SHUT}
        for box, points in enumerate(usual)
    ]
    stand_in = np.full((2, UPPER_MASKS, SUMS), UPPER_TARGET, np.intp)
    for five_kind_filled, mask in product(range(2), range(UPPER_MASKS)):
        sums, most_to_come = {0}, 0
        for box, so_far in enumerate(with_joker if five_kind_filled else usual):
            if BOXES[box] in st.boxes_in(mask):
                sums = {min(each + more, UPPER_TARGET) for each in sums for more in so_far}
            else:
                most_to_come += max(with_joker[box])
        in_reach = [each for each in sums if each + most_to_come >= UPPER_TARGET]
        stand_in[five_kind_filled, mask, in_reach] = in_reach
    return stand_in
