"""Was it luck? For each player, exactly: total = perfect average + luck − cost.

For a card with open boxes, the total that it was heading for stands in that sum.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from app.coach.moves import Move, Outlook
from app.coach.position import NOTICEABLE, Option, Position
from app.coach.tables import table_for
from app.game.card import Card
from app.game.dice import Dice, faces_at
from app.game.game import Game
from app.game.turn import MAX_ROLLS, Roll, Turn

COSTLY = 2.0  # Points. A mistake that costs less was close.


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
        return self.cost >= NOTICEABLE


class Miss(NamedTuple):
    """The better move, and what was lost by not making it."""

    move: Move
    points: float
    wins: float = 0  # Of the chance of winning, on the game's last turn.

    @classmethod
    def of(cls, position: Position, chosen: Option) -> "Miss | None":
        if position.is_best(chosen):
            return None
        best = position.options[0]
        return cls(
            best.move, max(best.points - chosen.points, 0), (best.wins or 0) - (chosen.wins or 0)
        )

    @property
    def weight(self) -> float:
        """In points, or in points of the chance of winning where that was at stake."""
        return 100 * self.wins or self.points


@dataclass(frozen=True)
class Review:
    """One seat's game."""

    total: int
    expected: list[float]  # The expected final total at the start, and after each round.
    steps: list[Step]  # Empty with real dice, whose holds the game never saw.
    cards: tuple[Card, ...] = ()  # At the start, and after each round.
    turns: tuple[int, ...] = ()  # For each round, the number of its turn in the game, from 0.
    by_computer: frozenset[int] = frozenset()  # The rounds that the computer played.
    misses: Mapping[Step, Miss] = field(default_factory=dict)

    @property
    def luck(self) -> float:
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> float:
        return sum(step.cost for step in self.steps)

    @property
    def own_steps(self) -> list[Step]:
        """Those that a person chose."""
        return [step for step in self.steps if step.round not in self.by_computer]

    @property
    def own_turns(self) -> int:
        return len({step.round for step in self.own_steps})

    @property
    def mistakes(self) -> list[Step]:
        """A person's, the costliest first."""
        mistakes = (step for step in self.own_steps if step in self.misses)
        return sorted(mistakes, key=lambda step: -self.misses[step].weight)

    @property
    def lost(self) -> float:
        """The points that those cost."""
        return sum(self.misses[step].points for step in self.mistakes)

    @property
    def costliest(self) -> list[Step]:
        return self.mistakes[:3]

    @property
    def costly(self) -> list[Step]:
        return [step for step in self.mistakes if self.misses[step].weight >= COSTLY]

    @property
    def for_the_end(self) -> float:
        """The part of `cost` that was no mistake, since the game was about to end."""
        spared = (
            step.cost - self.misses[step].points if step in self.misses else step.cost
            for step in self.steps
            if step.was_mistake
        )
        return max(sum(spared), 0)


def review_game(game: Game) -> list[Review]:
    """A review for each seat of a finished game."""
    return [review_of(game, seat) for seat in range(len(game.seats))]


def review_of(game: Game, seat: int, first_round: int = 1) -> Review:
    """With steps only from that round on."""
    turns = game.turns_of(seat)
    numbers = tuple(number for number, each in enumerate(game.seats_of_turns) if each == seat)
    cards = list(accumulate(turns, _fill, initial=Card(game.joker)))
    expected = list(map(table_for(game.joker).worth, cards))
    steps: list[Step] = []
    for index in range(first_round - 1, 0 if game.real_dice else len(turns)):
        steps += _steps(index + 1, turns[index], Outlook(cards[index]), expected[index])
    misses = {}
    for step in steps:
        if step.round == game.rounds:  # Here the end of the game counts, and not only points.
            position = Position(game.as_it_stood(numbers[-1], step.number))
            miss = Miss.of(position, position.option(step.chosen.box, step.chosen.keep))
        else:
            miss = Miss(step.best, step.cost) if step.was_mistake else None
        if miss:
            misses[step] = miss
    by_computer = frozenset(number for number, turn in enumerate(turns, 1) if turn.by_computer)
    return Review(cards[-1].total, expected, steps, tuple(cards), numbers, by_computer, misses)


def played_best(game: Game, reviews: list[Review]) -> list[int]:
    """Of the people who stayed, those who lost least in each turn of their own."""
    seats = [seat for seat in game.playing if reviews[seat].own_turns]
    losses = [-reviews[seat].lost / reviews[seat].own_turns * game.rounds for seat in seats]
    return [seats[nth] for nth in leaders(losses)] if seats[1:] else []


def leaders(figures: list[float]) -> list[int]:
    """The seats with the highest figure, or too near it to tell apart."""
    return [seat for seat, figure in enumerate(figures) if max(figures) - figure < NOTICEABLE]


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
