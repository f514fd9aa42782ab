"""The best moves now, and what each keep is aiming at."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from app.coach.keeps import ROLLS, ROW, keeps_with
from app.coach.moves import Move, Outlook
from app.game.card import Card
from app.game.dice import Dice
from app.game.game import Game
from app.game.scoring import LOWER, Box, upper_box

_HINTS = 5
_ON_COURSE = 3  # Three of each face make 63.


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
    moves = Outlook(game.card).moves(game.dice, game.rolls_left)[:_HINTS]
    offers = [game.card.offers(dice) for dice in ROLLS]
    scores: dict[Box, list[bool]] = {
        box: [bool(each.get(box)) for each in offers] for box in LOWER if box != Box.CHANCE
    }
    return [
        Hint(
            move,
            max(moves[0].worth - move.worth, 0),
            [] if move.box else _aims(game.card, move.keep, game.rolls_left, scores),
        )
        for move in moves
    ]


def _aims(card: Card, keep: Dice, rolls_left: int, scores: dict[Box, list[bool]]) -> list[Aim]:
    """The open boxes that every kept die helps with, or failing that, any; likeliest first."""
    goals = {(box, 0): hit for box, hit in scores.items()}
    for face in set(keep):
        if upper_box(face) not in card.written:
            many = max(_ON_COURSE, keep.count(face) + 1)
            goals[upper_box(face), many] = [dice.count(face) >= many for dice in ROLLS]
    chances = keeps_with(rolls_left, np.array(list(goals.values()), np.float32).T)
    kept = chances[len(keep)][ROW[keep]]
    helps = [
        kept > chances[len(fewer)][ROW[fewer]] + 1e-6
        for fewer in (combinations(keep, len(keep) - 1) if keep else ())
    ]
    aimed = np.all([*helps, kept > 0], axis=0)
    if helps and not aimed.any():
        aimed = kept > chances[0][0] + 1e-6
    aims = [
        Aim(box, float(chance), many)
        for (box, many), chance, is_aim in zip(goals, kept, aimed, strict=True)
        if is_aim
    ]
    return sorted(aims, key=lambda aim: -aim.chance)
