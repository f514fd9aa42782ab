"""The moves open to a player after a roll, ranked by what they are worth."""

from itertools import combinations
from typing import NamedTuple

from app.coach.keeps import ROW, keeps_with
from app.coach.tables import table_for
from app.game.card import Card
from app.game.dice import Dice
from app.game.scoring import Box


class Move(NamedTuple):
    """Fill `box`, or if there is none, keep the faces in `keep` and roll the rest."""

    worth: float
    box: Box | None = None
    keep: Dice = ()


class Outlook:
    """One turn under perfect play. A move's worth is the expected final total after it."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self._table = table_for(card.joker)
        self._stops = self._table.stops(card)

    def moves(self, dice: Dice, rolls_left: int) -> list[Move]:
        """Every move, best first."""
        card = self._card
        moves = [Move(self._table.worth(card.fill(dice, box)), box) for box in card.offers(dice)]
        if rolls_left:
            worths = keeps_with(rolls_left, self._stops)
            for size in reversed(range(len(dice))):
                for keep in sorted(set(combinations(sorted(dice), size)), reverse=True):
                    moves.append(Move(float(worths[size][ROW[keep], 0]), keep=keep))
        # Rounded, so that of equal moves the plainest wins: a box, or else the fullest keep.
        return sorted(moves, key=lambda move: -round(move.worth, 4))
