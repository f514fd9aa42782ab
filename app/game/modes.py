"""The modes. A mode is data: it states only how it differs from the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.game.scoring import JOKERS, Box, Joker
from app.game.words import Message

LABELS: dict[Box, str] = {
    Box.ONES: Message("Ones"),
    Box.TWOS: Message("Twos"),
    Box.THREES: Message("Threes"),
    Box.FOURS: Message("Fours"),
    Box.FIVES: Message("Fives"),
    Box.SIXES: Message("Sixes"),
    Box.THREE_KIND: Message("3 of a Kind"),
    Box.FOUR_KIND: Message("4 of a Kind"),
    Box.FULL_HOUSE: Message("Full House"),
    Box.SMALL_STRAIGHT: Message("Small Straight"),
    Box.LARGE_STRAIGHT: Message("Large Straight"),
    Box.FIVE_KIND: Message("5 of a Kind"),
    Box.CHANCE: Message("Chance"),
}
_CLASSIC_LABELS = LABELS | {Box.ONES: Message("Aces"), Box.FIVE_KIND: Message("Yahtzee")}


@dataclass(frozen=True)
class Mode:
    id: str
    name: str
    min_seats: int
    max_seats: int
    always_roll_off: bool
    joker: Joker
    box_names: Mapping[Box, str] = field(hash=False)  # For sentences.
    labels: Mapping[Box, str] = field(hash=False)  # For the card.

    @property
    def no_more_seats(self) -> Message:
        return Message(
            "%(mode)s seats at most %(most)s players.", mode=self.name, most=self.max_seats
        )


TACTICS = Mode(
    id="tactics",
    name=Message("Tactics"),
    min_seats=2,
    max_seats=6,
    always_roll_off=False,
    joker=JOKERS["none"],
    box_names=LABELS,
    labels=LABELS | {Box.FIVE_KIND: Message("Tactics (5 of a Kind)")},
)
CLASSIC = Mode(
    id="classic",
    name=Message("Classic"),
    min_seats=1,
    max_seats=12,  # The most whose game is sure to fit in a cookie.
    always_roll_off=True,
    joker=JOKERS["upper_first"],
    box_names=_CLASSIC_LABELS,
    labels=_CLASSIC_LABELS,
)
MODES = {mode.id: mode for mode in (TACTICS, CLASSIC)}
