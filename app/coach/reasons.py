"""Why a move is good, as facts for a page to word. Each follows from the solver's figures."""

from collections import defaultdict
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

from app.coach.keeps import KEEPS, ROLLS
from app.coach.position import Ending, Option, Position
from app.game import scoring
from app.game.card import Card
from app.game.dice import POSITIONS, Dice
from app.game.scoring import (
    BOXES,
    FIVE_KIND_BONUS,
    FIVES_ALIKE,
    FIXED_POINTS,
    LOWER,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    Box,
)

ON_COURSE = 3  # Three of each face make 63.
_LONG_SHOT, _UNLIKELY = 0.05, 0.15
_WORTH_NAMING = 1 / 3  # Of the first goal's promise, for a second.


class Goal(NamedTuple):
    """To score in a box, or with no box, to roll five alike."""

    box: Box | None
    at_least: int = 0  # For an upper box: how many of its face.
    bonus: int = 0  # That reaching it earns.
    toward_bonus: bool = False  # Whether it is wanted as a step to the upper bonus.


class _Hope(NamedTuple):
    goal: Goal
    chance: float
    promise: float  # What reaching it adds, times how often.


class Aims(NamedTuple):
    """What a keep goes for, each with its chance when the turn is played out perfectly."""

    goals: list[tuple[Goal, float]]  # Two at most, the likelier first.
    fallback: Box | None  # Where the dice most often go otherwise, if they score there.
    higher: Box | None  # With no goals: the box that is sure already, and may get more points.
    points: float  # That the turn brings on average.


class Grounds(NamedTuple):
    """Why a box is the one to fill."""

    why: Literal[
        "wins",
        "ties",
        "earns_bonus",
        "nears_bonus",
        "saves_for_bonus",
        "saves",
        "stop",
        "only",
        "last",
        "cheapest",
        "pays_most",
    ]
    ahead: float = 0  # The points by which it beats the other move.
    other: Box | None = None  # The box that it leaves open, or the next best.


def aims(position: Position, keep: Dice) -> Aims:
    """What keeping these faces goes for: its one or two most promising goals, and a fallback."""
    card, endings = position.game.card, position.endings(keep)
    points = sum(it.chance * it.gain for it in endings)
    deciding = position.deciding_bonus and position.deciding_bonus[0]
    for_100 = deciding == FIVE_KIND_BONUS
    hopes = _hopes(card, keep, endings)
    likely = [it for it in hopes if it.chance >= _LONG_SHOT or (for_100 and not it.goal.box)]
    if not (hopes := likely or hopes[:1]) or _is_sure(card, keep, hopes[0].goal.box):
        return Aims([], None, hopes[0].goal.box if hopes else None, points)
    first, *others = hopes
    named = [first] + [
        it
        for it in others[:1]
        if not _is_sure(card, keep, it.goal.box)
        and (it.promise >= first.promise * _WORTH_NAMING or first.chance < _UNLIKELY)
    ]
    met = set[Dice]().union(*(_rolls_that_meet(card, it.goal) for it in named))
    fallback = _most_often_in([it for it in endings if it.dice not in met])
    if fallback in FIXED_POINTS and not _is_sure(card, keep, fallback):
        fallback = None  # A straight that may not come is nothing to fall back on.
    goals = sorted(((it.goal, it.chance) for it in named), key=lambda it: -it[1])
    if deciding == UPPER_BONUS and keep == position.options[0].move.keep:
        goals = _toward_bonus(card, keep, goals)
    return Aims(goals, None if fallback == first.goal.box else fallback, None, points)


def grounds(position: Position, option: Option) -> Grounds:
    """Why the best option, which is a box, is the one to fill."""
    game, box = position.game, option.move.box
    assert box
    before, after, offers = game.card, game.card.fill(game.dice, box), game.card.offers(game.dice)
    if game.last_turn and game.lead is not None and (share := game.share_of_win(after.total)):
        return Grounds("wins" if share == 1 else "ties")
    if before.bonuses(game.dice, box).upper:
        return Grounds("earns_bonus")
    if for_bonus := _grounds_in_upper_bonus(position, box):
        return for_bonus
    if offers[greedy := max(offers, key=offers.__getitem__)] > offers[box]:
        return Grounds("saves", option.points - position.option(greedy, ()).points, greedy)
    # Nobody would roll a +100 away, so there it is the choice of box that needs explaining.
    keeps = [it for it in position.options if not it.move.box]
    if keeps and not scoring.five_kind_bonus(game.dice, before.written):
        return Grounds("stop", option.points - max(it.points for it in keeps))
    if len(offers) == 1:
        return Grounds("last" if len(after.written) == len(BOXES) else "only")
    second = next(it for it in position.options[1:] if it.move.box)
    if not offers[box]:
        return Grounds("cheapest")
    if not (other := second.move.box) or not offers[other]:
        return Grounds("pays_most")
    return Grounds("pays_most", option.points - second.points, other)


def _grounds_in_upper_bonus(position: Position, box: Box) -> Grounds | None:
    """The +35 as the reason for a box, if it decides the move and this box visibly helps it."""
    if not position.deciding_bonus or position.deciding_bonus[0] != UPPER_BONUS:
        return None
    card, other = position.game.card, position.deciding_bonus[1].box
    offers = card.offers(position.game.dice)
    if other and other in UPPER:
        spoils = not _is_a_step_to_bonus(card, other, offers[other])
        return Grounds("saves_for_bonus", other=other) if spoils else None
    nears = box in UPPER and _is_a_step_to_bonus(card, box, offers[box])
    return Grounds("nears_bonus") if nears else None


def _toward_bonus(
    card: Card, keep: Dice, goals: list[tuple[Goal, float]]
) -> list[tuple[Goal, float]]:
    """These goals, with the first that is a step to the +35 marked."""
    if any(goal.bonus for goal, _ in goals):
        return goals
    for nth, (goal, chance) in enumerate(goals):
        if goal.box in UPPER:
            face = _face(goal.box)
            still_needed = card.upper_sum + keep.count(face) * face < UPPER_TARGET
            if still_needed and _is_a_step_to_bonus(card, goal.box, goal.at_least * face):
                return [*goals[:nth], (goal._replace(toward_bonus=True), chance), *goals[nth + 1 :]]
    return goals


def _is_a_step_to_bonus(card: Card, box: Box, points: int) -> bool:
    """Whether these points are three of the face, or leave only that to get in each other box."""
    to_come = sum(ON_COURSE * _face(it) for it in UPPER if it != box and it not in card.written)
    on_course = card.upper_sum + points + to_come >= UPPER_TARGET
    return points >= ON_COURSE * _face(box) or (points > 0 and on_course)


def _face(box: Box) -> int:
    return UPPER.index(box) + 1


def _hopes(card: Card, keep: Dice, endings: list[Ending]) -> list[_Hope]:
    """What the better half of the endings reach with the kept dice, the most promising first."""
    ranked = sorted(endings, key=lambda it: it.worth)
    below = accumulate(it.chance for it in ranked)
    middle = next(it.worth for it, share in zip(ranked, below, strict=True) if share >= 0.5)
    groups: dict[Box | None, list[Ending]] = defaultdict(list)
    for it in ranked:
        box = None if _is_for_five_alike(card, it) else it.box
        if it.gain and it.worth >= middle and _helps(keep, box):
            groups[box].append(it)
    hopes = []
    for box, good in groups.items():
        rolls = _rolls_that_meet(card, goal := _goal(card, keep, box, good))
        promise = sum(it.chance * (it.worth - middle + 1e-6) for it in good)
        hopes.append(_Hope(goal, sum(it.chance for it in endings if it.dice in rolls), promise))
    return sorted(hopes, key=lambda it: -it.promise)


def _is_for_five_alike(card: Card, ending: Ending) -> bool:
    """Whether its box is only where a Joker or a bonus roll has to go."""
    if not scoring.five_alike(ending.dice) or Box.FIVE_KIND not in card.written:
        return False
    return ending.gain >= FIVE_KIND_BONUS or ending.box != scoring.upper_box(ending.dice[0])


def _helps(keep: Dice, box: Box | None) -> bool:
    """Whether these kept dice are any use for that box. A turn can also end well by luck."""
    if not box:
        return len(set(keep)) <= 1
    if box in UPPER:
        return not keep or _face(box) in keep
    return box not in (Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT) or len(set(keep)) == len(keep)


def _is_sure(card: Card, keep: Dice, box: Box | None) -> bool:
    """Whether these dice score in that lower box, however the others fall."""
    rolls = (tuple(sorted(keep + rest)) for rest in KEEPS[len(POSITIONS) - len(keep)])
    return box in LOWER and _rolls_that_meet(card, Goal(box)).issuperset(rolls)


def _goal(card: Card, keep: Dice, box: Box | None, good: list[Ending]) -> Goal:
    """The goal to name for a box.

    In an upper box it is as many of the face as earn the +35, or else as make a good turn.
    """
    if box not in UPPER:
        return Goal(box, bonus=0 if box else scoring.five_kind_bonus(good[0].dice, card.written))
    face = _face(box)
    in_hand = scoring.upper_bonus(card.upper_sum + keep.count(face) * face)

    def goal_of(many: int) -> Goal:
        many = min(max(many, keep.count(face) + 1), len(POSITIONS))
        return Goal(box, many, scoring.upper_bonus(card.upper_sum + many * face) - in_hand)

    fewest = min(ending.dice.count(face) for ending in good)
    within_reach = map(goal_of, range(fewest, len(POSITIONS)))
    return next((it for it in within_reach if it.bonus), goal_of(min(fewest, ON_COURSE)))


def _rolls_that_meet(card: Card, goal: Goal) -> frozenset[Dice]:
    if not goal.box:
        return FIVES_ALIKE
    rolls = _usual_rolls(goal.box, goal.at_least)
    if goal.box in UPPER:
        return rolls
    return rolls - FIVES_ALIKE | {it for it in FIVES_ALIKE if card.offers(it).get(goal.box)}


@cache
def _usual_rolls(box: Box, at_least: int) -> frozenset[Dice]:
    fewest = at_least * _face(box) if at_least else 1
    return frozenset(dice for dice in ROLLS if scoring.usual_points(dice)[box] >= fewest)


def _most_often_in(endings: list[Ending]) -> Box | None:
    chances: dict[Box | None, float] = defaultdict(float)
    for ending in endings:
        chances[ending.box if ending.gain else None] += ending.chance
    return max(chances, key=chances.__getitem__, default=None)
