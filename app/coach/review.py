"""Was it luck? For each player, exactly: total = perfect average + luck − cost.

For a card with open boxes, the total that it was heading for stands in that sum.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from app.coach.mistakes import COSTLY, NOTICEABLE, Mistake
from app.coach.moves import Move, Outlook
from app.coach.position import Option, Position
from app.coach.tables import table_for
from app.game.card import Card
from app.game.game import Game
from app.game.turn import MAX_ROLLS, Roll, Turn


class Step(NamedTuple):
    """A roll, and the choice that followed it."""

    round: int
    number: int
    roll: Roll
    luck: float
    chosen: Move
    cost: float  # Of the expected total of all thirteen rounds.
    mistake: Mistake | None

    @property
    def lost(self) -> float:
        """The points that a mistake cost."""
        return self.mistake.points if self.mistake else 0

    @property
    def weight(self) -> float:
        return self.mistake.weight if self.mistake else 0

    @property
    def for_the_end(self) -> float:
        """The part of `cost` that was rightly given up, since the game was about to end."""
        return self.cost - self.lost if self.cost >= NOTICEABLE else 0


@dataclass(frozen=True)
class Review:
    """One seat's game."""

    total: int
    expected: list[float]  # The expected final total at the start, and after each round.
    steps: list[Step]  # Empty with real dice, whose holds the game never saw.
    cards: tuple[Card, ...]  # At the start, and after each round.
    turns: tuple[int, ...]  # For each round, the number of its turn in the game, from 0.
    by_computer: frozenset[int]  # The rounds that the computer played.
    own_rounds: frozenset[int]  # Those that a person played with no hint.

    @property
    def luck(self) -> float:
        return sum(step.luck for step in self.steps)

    @property
    def cost(self) -> float:
        return sum(step.cost for step in self.steps)

    @property
    def own_steps(self) -> list[Step]:
        return [step for step in self.steps if step.round in self.own_rounds]

    @property
    def own_turns(self) -> int:
        return len({step.round for step in self.own_steps})

    @property
    def own_luck(self) -> float:
        return sum(step.luck for step in self.own_steps)

    @property
    def mistakes(self) -> list[Step]:
        """The mistakes in a person's own turns, the costliest first."""
        return sorted((it for it in self.own_steps if it.mistake), key=lambda it: -it.weight)

    @property
    def lost(self) -> float:
        """The points that a person's own mistakes cost."""
        return sum(step.lost for step in self.own_steps)

    @property
    def costliest(self) -> list[Step]:
        return self.mistakes[:3]

    @property
    def costly(self) -> list[Step]:
        return [step for step in self.mistakes if step.weight >= COSTLY]

    @property
    def for_the_end(self) -> float:
        return max(sum(step.for_the_end for step in self.steps), 0)


def review_game(game: Game) -> list[Review]:
    """A review for each seat of a finished game."""
    return [review_of(game, seat) for seat in range(len(game.seats))]


def review_of(game: Game, seat: int, first_round: int = 1) -> Review:
    """The review of one seat's card, with steps only from `first_round` on."""
    turns = game.turns_of(seat)
    numbers = tuple(number for number, each in enumerate(game.seats_of_turns) if each == seat)
    cards = tuple(accumulate(turns, _fill, initial=Card(game.joker)))
    expected = list(map(table_for(game.joker).worth, cards))
    steps: list[Step] = []
    for index in range(first_round - 1, 0 if game.real_dice else len(turns)):
        steps += _steps(game, numbers[index], cards[index], expected[index])
    by_computer = frozenset(number for number, turn in enumerate(turns, 1) if turn.by_computer)
    own = game.own_rounds(seat)
    return Review(cards[-1].total, expected, steps, cards, numbers, by_computer, own)


def played_best(game: Game, reviews: list[Review]) -> list[int]:
    """The seats of the people who lost the fewest points per turn of their own."""
    seats = [seat for seat in game.playing if reviews[seat].own_turns]
    losses = [-reviews[seat].lost / reviews[seat].own_turns * game.rounds for seat in seats]
    return [seats[nth] for nth in leaders(losses)] if seats[1:] else []


def leaders(figures: list[float]) -> list[int]:
    """The seats with the highest figure, or too near it to tell apart."""
    return [seat for seat, figure in enumerate(figures) if max(figures) - figure < NOTICEABLE]


def _fill(card: Card, turn: Turn) -> Card:
    return card.fill(turn.dice, turn.box)


def _steps(game: Game, turn: int, card: Card, worth: float) -> Iterator[Step]:
    """The steps of one turn, which began with that card and that expected total."""
    round_, outlook = len(card.written) + 1, Outlook(card)
    choices = zip(game.turns[turn].rolls, game.turns[turn].choices, strict=True)
    for number, (roll, made) in enumerate(choices, 1):
        moves = outlook.moves(roll.dice, MAX_ROLLS - number)
        best, chosen = moves[0], next(move for move in moves if (move.box, move.keep) == made)
        if round_ == game.rounds:  # Here the end of the game counts, and not only points.
            position = Position(game.as_it_stood(turn, number))
            mistake = Mistake.of(position.option(*made), position.options[0])
        else:
            mistake = Mistake.of(Option(chosen, chosen.worth), Option(best, best.worth))
        cost = max(best.worth - chosen.worth, 0)
        yield Step(round_, number, roll, best.worth - worth, chosen, cost, mistake)
        worth = chosen.worth
