"""One player's scorecard."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import NamedTuple

from app.game import scoring
from app.game.dice import Dice
from app.game.errors import IllegalMove
from app.game.scoring import (
    BOXES,
    FIVE_KIND_BONUS,
    FIXED_POINTS,
    JOKER_VALUES,
    UPPER,
    UPPER_BONUS,
    Box,
    Joker,
    Points,
)
from app.game.words import Message

# For every box, one of these scores as much as any roll can.
_BEST_ROLLS = (*scoring.FIVES_ALIKE, (2, 3, 4, 5, 6), (5, 5, 6, 6, 6))
_MOST = {box: FIXED_POINTS.get(box, max(map(sum, _BEST_ROLLS))) for box in BOXES}
_FILLED = Message("That box is already filled. Pick an open one.")


class Bonuses(NamedTuple):
    five_kind: int
    upper: int


class Card(NamedTuple):
    joker: Joker
    written: Points = MappingProxyType({})
    five_kind_bonus: int = 0

    @property
    def upper_sum(self) -> int:
        return sum(filter(None, map(self.written.get, UPPER)))

    @property
    def upper_bonus(self) -> int:
        return scoring.upper_bonus(self.upper_sum)

    @property
    def total(self) -> int:
        return sum(self.written.values()) + self.upper_bonus + self.five_kind_bonus

    def offers(self, dice: Dice) -> Points:
        return scoring.offers(dice, self.written, self.joker)

    def joker_matters(self, dice: Dice) -> bool:
        """Whether the Joker rule bars a box to these dice, or changes its points."""
        return scoring.five_alike(dice) and self.offers(dice) != scoring.offers(
            dice, self.written, scoring.JOKERS["none"]
        )

    def joker_note(self, dice: Dice) -> Message | None:
        """Why these dice score as they do, if they are five alike and that could puzzle anyone."""
        if not scoring.five_alike(dice):
            return None
        if not self.joker_matters(dice) and self.written.keys() >= JOKER_VALUES.keys():
            return None
        if Box.FIVE_KIND not in self.written:
            return Message("Five alike is not a Full House or a straight.")
        return self.joker.explains(dice, self.written)

    @property
    def best_turn(self) -> int:
        """The most that one more turn could add, bonuses included."""
        fills = (self.fill(dice, box) for dice in _BEST_ROLLS for box in self.offers(dice))
        return max((card.total - self.total for card in fills), default=0)

    def most_in(self, turns: int) -> int:
        """An upper bound on the points that so many more turns could add."""
        boxes = sorted((_MOST[box] for box in BOXES if box not in self.written), reverse=True)
        scratched = self.written.get(Box.FIVE_KIND) == 0
        bonuses = UPPER_BONUS - self.upper_bonus + (0 if scratched else turns * FIVE_KIND_BONUS)
        return sum(boxes[:turns]) + bonuses if turns else 0

    def check_open(self, box: Box) -> None:
        if box in self.written:
            raise IllegalMove(_FILLED)

    def fill(self, dice: Dice, box: Box) -> "Card":
        return self.fill_all([(dice, box)])

    def bonuses(self, dice: Dice, box: Box) -> Bonuses:
        """What these dice would earn in this box, on top of its points."""
        after = self.fill(dice, box)
        return Bonuses(
            after.five_kind_bonus - self.five_kind_bonus, after.upper_bonus - self.upper_bonus
        )

    def fill_all(self, entries: Iterable[tuple[Dice, Box]]) -> "Card":
        """The card after these turns, in order. Raises IllegalMove at a filled or barred box."""
        written, bonus = {**self.written}, self.five_kind_bonus
        for dice, box in entries:
            if box in written:
                raise IllegalMove(_FILLED)
            points = scoring.usual_points(dice)
            if dice in scoring.FIVES_ALIKE:  # No other roll brings a Joker or a bonus.
                points = scoring.offers(dice, written, self.joker)
                if box not in points:
                    raise IllegalMove(
                        "The Joker rule “%(rule)s” does not allow that box.", rule=self.joker.label
                    )
                bonus += scoring.five_kind_bonus(dice, written)
            written[box] = points[box]
        return Card(self.joker, MappingProxyType(written), bonus)
