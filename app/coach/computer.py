"""Computer players. They choose from the card and the dice on the table, and see nothing else."""

from collections.abc import Callable

import numpy as np

from app.coach.keeps import ROLLS
from app.coach.moves import Move, Outlook, ranked
from app.game import scoring
from app.game.card import Card
from app.game.dice import Dice, DiceSource, positions_of
from app.game.game import Game
from app.game.scoring import BOXES, Box
from app.game.seats import Kind

Player = Callable[[Dice, int], Move]
"""Picks a move, given the dice and the rolls left."""

# How loath people are to use up each box, in points.
_RELUCTANCE = dict(zip(BOXES, (0, 1, 2, 3, 4, 5, 3, 2, 4, 6, 5, 2, 5), strict=True))
_GOOD_ENOUGH = 15
_TOO_BIG_TO_LET_GO = 5
_STRAIGHTS = {Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT}


def play_turn(game: Game, source: DiceSource) -> Game:
    """Play the turn of a computer's seat to its end, from wherever it stands."""
    choose = _PLAYERS[game.player.kind](game.card)
    if not game.rolls:
        game = game.roll(source)
    while not (move := choose(game.dice, game.rolls_left)).box:
        game = game.roll(source, positions_of(game.dice, move.keep))
    return game.score(move.box)


def _casual(card: Card) -> Player:
    """Keeps what it has most of, clings to big dice, banks too soon and grabs the most points."""
    open_boxes = set(BOXES) - set(card.written)

    def choose(dice: Dice, rolls_left: int) -> Move:
        offers = card.offers(dice)
        box = max(offers, key=lambda each: (offers[each], -_RELUCTANCE[each]))
        content = offers[box] >= _GOOD_ENOUGH and (box != Box.CHANCE or rolls_left == 1)
        if content or not rolls_left or scoring.five_alike(dice):
            return Move(0, box)
        if open_boxes <= _STRAIGHTS:
            return Move(0, keep=scoring.longest_run(dice))
        # With only upper boxes left, even a beginner sees that other faces are no use.
        useful = [face for face in dice if scoring.upper_box(face) in open_boxes]
        faces = useful if open_boxes <= set(scoring.UPPER) else dice
        most = max(faces, key=lambda face: (dice.count(face), face), default=0)
        keep = tuple(face for face in faces if face == most or face >= _TOO_BIG_TO_LET_GO)
        return Move(0, keep=keep if len(keep) < len(dice) else (most,) * dice.count(most))

    return choose


def _sharp(card: Card) -> Player:
    """Knows the odds and saves its good boxes, but looks one roll ahead and never plans for 63."""

    def appeal(dice: Dice) -> dict[Box, float]:
        bonus = scoring.five_kind_bonus(dice, card.written)
        return {box: points + bonus - _RELUCTANCE[box] for box, points in card.offers(dice).items()}

    stops = np.array([[max(appeal(dice).values())] for dice in ROLLS], np.float32)
    return lambda dice, rolls_left: ranked(dice, min(rolls_left, 1), appeal(dice), stops)[0]


def _perfect(card: Card) -> Player:
    outlook = Outlook(card)
    return lambda dice, rolls_left: outlook.moves(dice, rolls_left)[0]


_PLAYERS = {Kind.CASUAL: _casual, Kind.SHARP: _sharp, Kind.PERFECT: _perfect}
