"""Was it luck? For each player, exactly: total = perfect average + luck − cost.

For a card with open boxes, the total that it was heading for stands in that sum.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from app.coach.moves import Move, Outlook
from app.coach.tables import table_for
from app.game.card import Card
from app.game.dice import Dice, faces_at
from app.game.game import Game
from app.game.turn import MAX_ROLLS, Roll, Turn

_NOTICEABLE = 0.05


class Step(NamedTuple):
    """A roll, and the choice that followed it."""

    round: int
    number: int
    roll: Roll
    luck: float
    chosen: Move
    best: Move

    @property
    def cost(self) -> float:
        return max(self.best.worth - self.chosen.worth, 0)

    @property
    def was_mistake(self) -> bool:
        return self.cost >= _NOTICEABLE


@dataclass(frozen=True)
class Review:
    """One seat's game."""

    total: int
    expected: list[float]  # The expected final total at the start, and after each round.
    steps: list[Step]  # Empty with real dice, whose holds the game never saw.

    @property
    def luck(self) -> float:
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> float:
        return sum(step.cost for step in self.steps)

    @property
    def costliest(self) -> list[Step]:
        mistakes = [step for step in self.steps if step.was_mistake]
        return sorted(mistakes, key=lambda step: -step.cost)[:3]


def review(game: Game) -> list[Review]:
    """A review for each seat of a finished game."""
    return [_review(game, game.turns_of(seat)) for seat in range(len(game.seats))]


def leaders(figures: list[float]) -> list[int]:
    """The seats with the highest figure, or too near it to tell apart."""
    return [seat for seat, figure in enumerate(figures) if max(figures) - figure < _NOTICEABLE]


def _review(game: Game, turns: tuple[Turn, ...]) -> Review:
    cards = list(accumulate(turns, _fill, initial=Card(game.joker)))
    expected = list(map(table_for(game.joker).worth, cards))
    steps: list[Step] = []
    if not game.real_dice:
        for index, turn in enumerate(turns):
            steps += _steps(index + 1, turn, Outlook(cards[index]), expected[index])
    return Review(cards[-1].total, expected, steps)


def _fill(card: Card, turn: Turn) -> Card:
    return card.fill(turn.dice, turn.box)


def _steps(round_: int, turn: Turn, outlook: Outlook, worth: float) -> Iterator[Step]:
    rolls = turn.rolls
    for number, roll in enumerate(rolls, 1):
        moves = outlook.moves(roll.dice, MAX_ROLLS - number)
        made: tuple[object, Dice] = (turn.box, ())
        if number < len(rolls):
            made = (None, faces_at(roll.dice, rolls[number].kept))
        chosen = next(move for move in moves if (move.box, move.keep) == made)
        yield Step(round_, number, roll, moves[0].worth - worth, chosen, moves[0])
        worth = chosen.worth
