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
from app.game.scoring import FIVE_KIND_BONUS, FIVES_ALIKE, LOWER, UPPER, Box

ON_COURSE = 3  # Three of each face make 63.
_LONG_SHOT, _UNLIKELY = 0.05, 0.15
_WORTH_NAMING = 1 / 3  # Of the first goal's promise, for a second.


class Goal(NamedTuple):
    """To score in a box, or with no box, to roll five alike."""

    box: Box | None
    at_least: int = 0  # For an upper box: how many of its face.
    bonus: int = 0  # That reaching it earns.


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
        "wins", "ties", "bonus", "saves", "leaves", "stop", "only", "cheapest", "pays_most"
    ]
    figure: float = 0  # The bonus, or the points by which it beats the other move.
    other: Box | None = None  # That stays open.


def aims(position: Position, keep: Dice) -> Aims:
    card, endings = position.game.card, position.endings(keep)
    points = sum(it.chance * it.gain for it in endings)
    for_100 = (position.deciding_bonus or (0,))[0] == FIVE_KIND_BONUS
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
    goals = sorted(((it.goal, it.chance) for it in named), key=lambda it: -it[1])
    return Aims(goals, None if fallback == first.goal.box else fallback, None, points)


def grounds(position: Position, option: Option) -> Grounds:
    """For the best option, when that is a box."""
    game, box = position.game, option.move.box
    assert box
    before, after, offers = game.card, game.card.fill(game.dice, box), game.card.offers(game.dice)
    if game.last_turn and game.lead is not None and (share := game.share_of_win(after.total)):
        return Grounds("wins" if share == 1 else "ties")
    if bonus := after.upper_bonus - before.upper_bonus:
        return Grounds("bonus", bonus)
    if offers[greedy := max(offers, key=offers.__getitem__)] > offers[box]:
        return Grounds("saves", option.points - position.option(greedy, ()).points, greedy)
    if position.deciding_bonus and (other := position.deciding_bonus[1].box):
        return Grounds("leaves", other=other)
    if keeps := [it for it in position.options if not it.move.box]:
        return Grounds("stop", option.points - max(it.points for it in keeps))
    if len(offers) == 1:
        return Grounds("only")
    lead = option.points - position.options[1].points
    return Grounds("pays_most" if offers[box] else "cheapest", lead)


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
    """A turn can end well in a box that these dice were not kept for."""
    if box in UPPER:
        return not keep or UPPER.index(box) + 1 in keep
    return box not in (Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT) or len(set(keep)) == len(keep)


def _is_sure(card: Card, keep: Dice, box: Box | None) -> bool:
    """Whether these dice score in that lower box, however the others fall."""
    rolls = (tuple(sorted(keep + rest)) for rest in KEEPS[len(POSITIONS) - len(keep)])
    return box in LOWER and _rolls_that_meet(card, Goal(box)).issuperset(rolls)


def _goal(card: Card, keep: Dice, box: Box | None, good: list[Ending]) -> Goal:
    """In an upper box: as many as earn its bonus, or stay on course for it, or make a good turn."""
    if box not in UPPER:
        return Goal(box, bonus=0 if box else scoring.five_kind_bonus(good[0].dice, card.written))
    face = UPPER.index(box) + 1

    def goal_of(many: int) -> Goal:
        many = min(max(many, keep.count(face) + 1), len(POSITIONS))
        return Goal(box, many, scoring.upper_bonus(card.upper_sum + many * face) - card.upper_bonus)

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
    fewest = at_least * (UPPER.index(box) + 1) if at_least else 1
    return frozenset(dice for dice in ROLLS if scoring.usual_points(dice)[box] >= fewest)


def _most_often_in(endings: list[Ending]) -> Box | None:
    chances: dict[Box | None, float] = defaultdict(float)
    for ending in endings:
        chances[ending.box if ending.gain else None] += ending.chance
    return max(chances, key=chances.__getitem__, default=None)
