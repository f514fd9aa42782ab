"""What the coach has to say: of a position, of a second try at one, and of a turn just played."""

from typing import Literal, NamedTuple

from app.coach.mistakes import COSTLY, Mistake
from app.coach.position import Option, Position
from app.coach.reasons import Aims, Grounds, aims, grounds
from app.coach.review import Step, review_of
from app.game.dice import Dice
from app.game.game import Game
from app.game.scoring import Box

Choice = tuple[Box | None, Dice]
"""A box to fill, or with none, the faces to keep."""

_SHOWN = 3
_WORTH_A_WORD = 5  # Points.


class Rated(NamedTuple):
    option: Option
    mistake: Mistake | None
    aims: Aims | None  # For a keep.


class Advice(NamedTuple):
    moves: list[Rated]  # The best few, best first.
    grounds: Grounds | None  # If the best is a box.


class Verdict(NamedTuple):
    tried: Rated
    played: Rated  # The move that was made in the game.
    advice: Advice

    @property
    def grade(self) -> Literal["best", "close", "costly"]:
        mistake = self.tried.mistake
        return "best" if not mistake else "close" if mistake.weight < COSTLY else "costly"


def advise(game: Game) -> Advice:
    return _advice(Position(game))


def judge(game: Game, tried: Choice, played: Choice) -> Verdict:
    position = Position(game)
    try_, in_game = (_rated(position, position.option(*it)) for it in (tried, played))
    return Verdict(try_, in_game, _advice(position))


def slip(game: Game, seat: int) -> Step | None:
    """The worst choice of this seat's last turn, if it is worth a word."""
    review = review_of(game, seat, first_round=max(game.played[seat], 1))
    return next((step for step in review.mistakes if step.weight >= _WORTH_A_WORD), None)


def _advice(position: Position) -> Advice:
    best = position.options[0]
    return Advice(
        [_rated(position, option) for option in position.options[:_SHOWN]],
        grounds(position, best) if best.move.box else None,
    )


def _rated(position: Position, option: Option) -> Rated:
    mistake = Mistake.of(option, position.options[0])
    return Rated(option, mistake, None if option.move.box else aims(position, option.move.keep))
