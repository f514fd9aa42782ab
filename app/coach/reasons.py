"""Why a move is good, as facts for a page to word. Each follows from the solver's figures."""

from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from app.coach.keeps import KEEPS, ROLLS
from app.coach.position import Ending, Option, Position
from app.game import scoring
from app.game.card import Card
from app.game.dice import POSITIONS, Dice
from app.game.scoring import FIVE_KIND_BONUS, FIVES_ALIKE, LOWER, UPPER, Box

_ON_COURSE = 3  # Three of each face make 63.
_LONG_SHOT, _UNLIKELY = 0.05, 0.15
_WORTH_NAMING = 1 / 3  # Of the first goal's promise, for a second.


class Goal(NamedTuple):
    """To score in a box, or with no box, to roll five alike."""

    box: Box | None
    at_least: int = 0  # For an upper box: how many of its face.
    bonus: int = 0  # That reaching it earns.


class Aims(NamedTuple):
    """What a keep goes for, each with its chance when the turn is played out perfectly."""

    goals: list[tuple[Goal, float]]  # Two at most, the likelier first.
    fallback: Box | None  # Where the dice most often go otherwise, if they score there.
    higher: Box | None  # With no goals: the box that is sure already, and may get more points.
    points: float  # That the turn brings on average.


class Grounds(NamedTuple):
    """Why a box is the one to fill."""

    why: Literal["wins", "ties", "bonus", "only", "stop", "saves", "cheapest", "pays_most"]
    figure: float = 0  # The bonus, or the points by which it beats the other move.
    other: Box | None = None  # That would pay more now.


def aims(position: Position, keep: Dice) -> Aims:
    card, endings = position.game.card, position.endings(keep)
    average = sum(it.chance * it.worth for it in endings)
    promise: dict[Box | None, float] = defaultdict(float)
    good = [it for it in endings if it.gain and it.worth >= average - 1e-6]
    for ending in good:
        promise[_aim_of(ending)] += ending.chance * (ending.worth - average + 1e-6)
    boxes = sorted(promise, key=lambda box: -promise[box])[:2]
    points = sum(it.chance * it.gain for it in endings)
    if not boxes or _is_sure(card, keep, boxes[0]):
        return Aims([], None, boxes[0] if boxes else None, points)
    goals: list[tuple[Goal, float]] = []
    for box in boxes:
        goal = _goal(card, keep, box, [it for it in good if _aim_of(it) == box])
        rolls = _rolls_that_meet(card, goal)
        chance = sum(it.chance for it in endings if it.dice in rolls)
        goals.append((goal, chance))
    minor = promise[boxes[-1]] < promise[boxes[0]] * _WORTH_NAMING and goals[0][1] > _UNLIKELY
    if minor or _is_sure(card, keep, boxes[-1]):
        goals = goals[:1]
    goals.sort(key=lambda it: -it[1])
    if goals[1:] and goals[1][1] < _LONG_SHOT and goals[1][0].box:
        goals.pop()
    met = set[Dice]().union(*(_rolls_that_meet(card, goal) for goal, _ in goals))
    missed = [it for it in endings if it.dice not in met]
    fallback = _most_often_in(missed)
    return Aims(goals, None if fallback == goals[0][0].box else fallback, None, points)


def grounds(position: Position, option: Option) -> Grounds:
    """For the best option, when that is a box."""
    game, box = position.game, option.move.box
    assert box
    before, after, offers = game.card, game.card.fill(game.dice, box), game.card.offers(game.dice)
    if game.last_turn and game.lead is not None and (share := game.share_of_win(after.total)):
        return Grounds("wins" if share == 1 else "ties")
    if bonus := after.total - before.total - offers[box]:
        return Grounds("bonus", bonus)
    if offers[greedy := max(offers, key=offers.__getitem__)] > offers[box]:
        return Grounds("saves", option.points - position.option(greedy, ()).points, greedy)
    if keeps := [it for it in position.options if not it.move.box]:
        return Grounds("stop", option.points - max(it.points for it in keeps))
    return Grounds("only" if len(offers) == 1 else "pays_most" if offers[box] else "cheapest")


def _aim_of(ending: Ending) -> Box | None:
    return None if ending.gain >= FIVE_KIND_BONUS else ending.box


def _is_sure(card: Card, keep: Dice, box: Box | None) -> bool:
    """Whether these dice score in that lower box, however the others fall."""
    rolls = (tuple(sorted(keep + rest)) for rest in KEEPS[len(POSITIONS) - len(keep)])
    return box in LOWER and _rolls_that_meet(card, Goal(box)).issuperset(rolls)


def _goal(card: Card, keep: Dice, box: Box | None, good: list[Ending]) -> Goal:
    """In an upper box: as many as earn its bonus, or stay on course for it, or make a good turn."""
    if box not in UPPER:
        return Goal(box, bonus=0 if box else FIVE_KIND_BONUS)
    face = UPPER.index(box) + 1

    def goal_of(many: int) -> Goal:
        many = min(max(many, keep.count(face) + 1), len(POSITIONS))
        return Goal(box, many, scoring.upper_bonus(card.upper_sum + many * face) - card.upper_bonus)

    goal = goal_of(fewest := min(ending.dice.count(face) for ending in good))
    return goal if goal.bonus else goal_of(min(fewest, _ON_COURSE))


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
