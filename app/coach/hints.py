"""The best moves now, and every box that each keep helps with. The pages use `reasons`."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.coach.keeps import ROLLS, ROW, USUAL_POINTS, Worths, keeps_with
from app.coach.moves import Move
from app.coach.position import Position
from app.coach.reasons import ON_COURSE
from app.game.card import Card
from app.game.dice import FACES, Dice
from app.game.game import Game
from app.game.scoring import BOXES, FIVES_ALIKE, LOWER, UPPER, Box, upper_box

Goal = tuple[Box, int]

_HINTS = 5


class Aim(NamedTuple):
    """The chance of scoring in a box by the end of the turn, for a player who goes for it."""

    box: Box
    chance: float
    at_least: int = 0  # For an upper box: how many of its face.


class Hint(NamedTuple):
    move: Move
    behind: float
    aims: list[Aim]


def hints(game: Game) -> list[Hint]:
    moves = [option.move for option in Position(game).options[:_HINTS]]
    goals = _goals(game.card)
    met = np.array(list(goals.values()), np.float32).reshape(len(goals), len(ROLLS))
    chances = keeps_with(game.rolls_left, met.T.copy())
    return [
        Hint(
            move,
            max(moves[0].worth - move.worth, 0),
            [] if move.box else _aims(move.keep, list(goals), chances),
        )
        for move in moves
    ]


def _goals(card: Card) -> dict[Goal, NDArray[np.bool_]]:
    """For each thing that a player might go for, the rolls that achieve it."""
    goals: dict[Goal, NDArray[np.bool_]] = {}
    for box in LOWER:
        if box not in card.written and box != Box.CHANCE:
            goals[box, 0] = USUAL_POINTS[BOXES.index(box)] > 0
    for dice in FIVES_ALIKE:  # Where the Joker rule has a say.
        offers = card.offers(dice)
        for (box, _), rolls in goals.items():
            rolls[ROW[dice]] = bool(offers.get(box))
    for face, box in zip(FACES, UPPER, strict=True):
        if box not in card.written:
            for many in range(ON_COURSE, 6):
                goals[box, many] = USUAL_POINTS[face - 1] >= face * many
    return goals


def _aims(keep: Dice, goals: list[Goal], chances: list[Worths]) -> list[Aim]:
    """The open boxes that every kept die helps with, or failing that, any; likeliest first."""
    next_up = {(upper_box(face), max(ON_COURSE, keep.count(face) + 1)) for face in keep}
    in_view = np.array([goal in next_up or goal[0] in LOWER for goal in goals], bool)
    kept = chances[len(keep)][ROW[keep]]
    helps = [
        kept > chances[len(fewer)][ROW[fewer]] + 1e-6
        for fewer in (combinations(keep, len(keep) - 1) if keep else ())
    ]
    aimed = np.all([*helps, in_view, kept > 0], axis=0)
    if helps and not aimed.any():
        aimed = in_view & (kept > chances[0][0] + 1e-6)
    aims = [
        Aim(box, float(chance), many)
        for (box, many), chance, is_aim in zip(goals, kept, aimed, strict=True)
        if is_aim
    ]
    return sorted(aims, key=lambda aim: -aim.chance)
