"""What the coach has to say: of a position, of a second try at one, and of a turn just played."""

from typing import Literal, NamedTuple

from app.coach.position import Option, Position
from app.coach.reasons import Aims, Grounds, aims, grounds
from app.coach.review import COSTLY, Miss, Step, review_of
from app.game.dice import Dice
from app.game.game import Game
from app.game.scoring import Box

Grade = Literal["best", "close", "costly"]

_SHOWN = 3
_WORTH_A_WORD = 5  # Points.


class Rated(NamedTuple):
    option: Option
    behind: float  # The best move, in points.
    aims: Aims | None  # For a keep.


class Advice(NamedTuple):
    moves: list[Rated]  # The best few, best first.
    grounds: Grounds | None  # If the best is a box.
    bonus: int | None  # Without which another move would be best.


class Verdict(NamedTuple):
    grade: Grade
    tried: Rated
    advice: Advice


def advise(game: Game) -> Advice:
    return _advice(Position(game))


def judge(game: Game, box: Box | None, keep: Dice) -> Verdict:
    """Of filling that box, or with none, of rolling with those faces kept."""
    position = Position(game)
    tried = position.option(box, keep)
    miss = Miss.of(position, tried)
    grade: Grade = "best" if not miss else "close" if miss.weight < COSTLY else "costly"
    return Verdict(grade, _rated(position, tried), _advice(position))


def slip(game: Game, seat: int) -> tuple[Step, Miss] | None:
    """The worst choice of this seat's last turn, if it is worth a word."""
    review = review_of(game, seat, first_round=max(game.played[seat], 1))
    misses = ((step, review.misses[step]) for step in review.mistakes)
    return next((it for it in misses if it[1].weight >= _WORTH_A_WORD), None)


def _advice(position: Position) -> Advice:
    best = position.options[0]
    return Advice(
        [_rated(position, option) for option in position.options[:_SHOWN]],
        grounds(position, best) if best.move.box else None,
        position.deciding_bonus and position.deciding_bonus[0],
    )


def _rated(position: Position, option: Option) -> Rated:
    behind = position.options[0].points - option.points
    return Rated(option, behind, None if option.move.box else aims(position, option.move.keep))
