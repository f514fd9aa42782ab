"""What counts as a mistake. Hints, second tries, the review and a person's page all ask here."""

from typing import NamedTuple

from app.coach.moves import Move
from app.coach.position import SAME_CHANCE, Option

NOTICEABLE = 0.05  # Points. Moves that differ by less are as good as each other.
COSTLY = 2.0  # A mistake that weighs less was close.


class Mistake(NamedTuple):
    """The better move, and what was lost by not making it."""

    better: Move
    points: float
    wins: float = 0  # Of the chance of winning, on the game's last turn.

    @classmethod
    def of(cls, chosen: Option, best: Option) -> "Mistake | None":
        """The mistake in this choice, if it is one. Where the win is at stake, only that counts."""
        points = max(best.points - chosen.points, 0)
        if best.wins is None or chosen.wins is None:
            return cls(best.move, points) if points >= NOTICEABLE else None
        wins = best.wins - chosen.wins
        return cls(best.move, points, wins) if wins >= SAME_CHANCE else None

    @property
    def weight(self) -> float:
        """How bad it was: in points, or in points of the chance of winning on the last turn."""
        return 100 * self.wins or self.points
