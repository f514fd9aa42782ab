"""Boxes, points, bonuses and Joker rules: the one statement of them, for every mode."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import MappingProxyType

from app.game.dice import FACES, Dice
from app.game.words import Message


class Box(StrEnum):
    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    THREE_KIND = "three_kind"
    FOUR_KIND = "four_kind"
    FULL_HOUSE = "full_house"
    SMALL_STRAIGHT = "small_straight"
    LARGE_STRAIGHT = "large_straight"
    FIVE_KIND = "five_kind"
    CHANCE = "chance"


Points = Mapping[Box, int]

BOXES = tuple(Box)
UPPER, LOWER = BOXES[:6], BOXES[6:]

FIVES_ALIKE = frozenset((face,) * 5 for face in FACES)

UPPER_TARGET = 63
UPPER_BONUS = 35
FIVE_KIND_BONUS = 100

JOKER_VALUES = {Box.FULL_HOUSE: 25, Box.SMALL_STRAIGHT: 30, Box.LARGE_STRAIGHT: 40}
FIXED_POINTS = {**JOKER_VALUES, Box.FIVE_KIND: 50}


def upper_box(face: int) -> Box:
    return UPPER[face - 1]


def five_alike(dice: Dice) -> bool:
    return dice in FIVES_ALIKE


def longest_run(dice: Dice) -> Dice:
    """The most faces in a row among the dice; of two such runs, the higher."""
    runs = (range(low, high + 1) for low in FACES for high in FACES[low - 1 :])
    return tuple(max((run for run in runs if set(run) <= set(dice)), key=lambda r: (len(r), r[0])))


@cache
def usual_points(dice: Dice) -> Points:
    """What the dice score in each of the thirteen boxes when no Joker rule applies."""
    if (ascending := tuple(sorted(dice))) != dice:
        return usual_points(ascending)
    alike = sorted(map(dice.count, set(dice)))
    run = len(longest_run(dice))
    satisfied = {
        Box.THREE_KIND: alike[-1] >= 3,
        Box.FOUR_KIND: alike[-1] >= 4,
        Box.FULL_HOUSE: alike == [2, 3],
        Box.SMALL_STRAIGHT: run >= 4,
        Box.LARGE_STRAIGHT: run == 5,
        Box.FIVE_KIND: five_alike(dice),
        Box.CHANCE: True,
    }
    upper = {upper_box(face): face * dice.count(face) for face in FACES}
    lower = {box: FIXED_POINTS.get(box, sum(dice)) if satisfied[box] else 0 for box in LOWER}
    return MappingProxyType(upper | lower)


def upper_bonus(upper_sum: int) -> int:
    return UPPER_BONUS if upper_sum >= UPPER_TARGET else 0


def five_kind_bonus(dice: Dice, written: Points) -> int:
    """What a turn that ends on these dice earns on top of its box, whichever box that is."""
    return FIVE_KIND_BONUS if five_alike(dice) and written.get(Box.FIVE_KIND) else 0


@dataclass(frozen=True)
class Joker:
    """Where five alike may go, and for how much, once the five-of-a-kind box is filled."""

    id: str
    label: str
    summary: str
    allows: Callable[[Dice, Container[Box]], Points]
    explains: Callable[[Dice, Container[Box]], Message | None] = lambda dice, filled: None
    """What `allows` does with these five alike, in one line that names the rule."""


@cache
def _with_joker_values(dice: Dice) -> Points:
    return {**usual_points(dice), **JOKER_VALUES}


def _open(boxes: tuple[Box, ...], filled: Container[Box]) -> list[Box]:
    return [box for box in boxes if box not in filled]


def _none(dice: Dice, filled: Container[Box]) -> Points:
    return usual_points(dice)


def _why_none(dice: Dice, filled: Container[Box]) -> Message:
    return Message("No Joker: five alike is not a Full House or a straight.")


_TAKEN_FIRST = (*UPPER, Box.CHANCE)


def _upper_first(dice: Dice, filled: Container[Box]) -> Points:
    return dict.fromkeys(_open(_TAKEN_FIRST, filled), sum(dice)) or _with_joker_values(dice)


def _why_upper_first(dice: Dice, filled: Container[Box]) -> Message:
    if _open(_TAKEN_FIRST, filled):
        return Message(
            "Upper section first: this Joker scores its sum, %(sum)s, in an upper box or Chance.",
            sum=sum(dice),
        )
    return Message("Upper section first: those boxes are full, so this Joker fits any box.")


def _forced(dice: Dice, filled: Container[Box]) -> Points:
    points, own = _with_joker_values(dice), upper_box(dice[0])
    if own not in filled:
        return {own: points[own]}
    return {box: points[box] for box in _open(LOWER, filled)} or points


def _why_forced(dice: Dice, filled: Container[Box]) -> Message:
    if upper_box(dice[0]) not in filled:
        return Message("Forced Joker: five alike must take its own upper box.")
    return Message("Forced Joker: its own upper box is filled, so it takes any lower box in full.")


def _free(dice: Dice, filled: Container[Box]) -> Points:
    return _with_joker_values(dice) if upper_box(dice[0]) in filled else usual_points(dice)


def _why_free(dice: Dice, filled: Container[Box]) -> Message:
    if upper_box(dice[0]) in filled:
        return Message("Free-choice Joker: five alike counts as a Full House or a straight.")
    return Message("Free-choice Joker: no Full House or straight while its own upper box is open.")


JOKERS = {
    joker.id: joker
    for joker in (
        Joker(
            "none",
            Message("No Joker"),
            Message("Five alike goes in any open box and scores as usual."),
            _none,
            _why_none,
        ),
        Joker(
            "upper_first",
            Message("Upper section first"),
            Message(
                "Five alike scores its sum in an open upper box or Chance. When those are full,"
                " it goes anywhere and counts as a Full House or a straight."
            ),
            _upper_first,
            _why_upper_first,
        ),
        Joker(
            "forced",
            Message("Forced Joker (as in the boxed game)"),
            Message(
                "Five alike must take its own upper box, else a lower box, where it counts as a"
                " Full House or a straight, else any box."
            ),
            _forced,
            _why_forced,
        ),
        Joker(
            "free",
            Message("Free-choice Joker"),
            Message(
                "Five alike goes in any open box. Once its own upper box is filled, it counts as"
                " a Full House or a straight."
            ),
            _free,
            _why_free,
        ),
    )
}


def offers(dice: Dice, filled: Container[Box], joker: Joker) -> Points:
    """Exactly the boxes that may take the dice now, with their points before any bonus."""
    by_joker = five_alike(dice) and Box.FIVE_KIND in filled
    allowed = joker.allows(dice, filled) if by_joker else usual_points(dice)
    return {box: points for box, points in allowed.items() if box not in filled}
