"""What the coach has to say: of a position, of a second try at one, and of a turn just played."""

from typing import Literal, NamedTuple

from app.coach.moves import Move
from app.coach.position import Option, Position
from app.coach.reasons import Aims, Grounds, aims, grounds
from app.coach.review import COSTLY, Step, review_of
from app.game.dice import Dice
from app.game.game import Game
from app.game.scoring import Box

_SHOWN = 3
_COSTLY_CHANCE = 0.02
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
    grade: Literal["best", "close", "costly"]
    tried: Rated
    advice: Advice


def advise(game: Game) -> Advice:
    return _advice(Position(game))


def judge(game: Game, box: Box | None, keep: Dice) -> Verdict:
    """Of filling that box, or with none, of rolling with those faces kept."""
    position = Position(game)
    best, tried = position.options[0], _rated(position, position.option(box, keep))
    close = tried.behind < COSTLY
    if best.wins is not None and tried.option.wins is not None:
        close = best.wins - tried.option.wins < _COSTLY_CHANCE
    is_best = position.is_best(tried.option)
    return Verdict("best" if is_best else "close" if close else "costly", tried, _advice(position))


def slip(game: Game, seat: int) -> tuple[Step, Move] | None:
    """The worst choice of this seat's last turn and the better move, if it is worth a word."""
    review = review_of(game, seat, first_round=max(game.played[seat], 1))
    worst = next((step for step in review.mistakes if step.cost >= _WORTH_A_WORD), None)
    return (worst, better) if worst and (better := review.better(worst)) else None


def _advice(position: Position) -> Advice:
    best = position.options[0]
    return Advice(
        [_rated(position, option) for option in position.options[:_SHOWN]],
        grounds(position, best) if best.move.box else None,
        position.deciding_bonus(),
    )


def _rated(position: Position, option: Option) -> Rated:
    behind = position.options[0].points - option.points
    return Rated(option, behind, None if option.move.box else aims(position, option.move.keep))
