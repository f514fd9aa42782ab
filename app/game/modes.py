"""The modes. A mode is data: it states only how it differs from the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.game.scoring import JOKERS, UPPER, Box, Joker

LABELS = {
    **{box: box.title() for box in UPPER},
    Box.THREE_KIND: "3 of a Kind",
    Box.FOUR_KIND: "4 of a Kind",
    Box.FULL_HOUSE: "Full House",
    Box.SMALL_STRAIGHT: "Small Straight",
    Box.LARGE_STRAIGHT: "Large Straight",
    Box.FIVE_KIND: "5 of a Kind",
    Box.CHANCE: "Chance",
}


@dataclass(frozen=True)
class Mode:
    id: str
    name: str
    min_seats: int
    max_seats: int
    always_roll_off: bool
    joker: Joker
    labels: Mapping[Box, str] = field(hash=False)


TACTICS = Mode(
    id="tactics",
    name="Tactics",
    min_seats=2,
    max_seats=6,
    always_roll_off=False,
    joker=JOKERS["none"],
    labels=LABELS | {Box.FIVE_KIND: "Tactics (5 of a Kind)"},
)
CLASSIC = Mode(
    id="classic",
    name="Classic",
    min_seats=1,
    max_seats=12,  # The most whose game is sure to fit in a cookie.
    always_roll_off=True,
    joker=JOKERS["upper_first"],
    labels=LABELS | {Box.ONES: "Aces", Box.FIVE_KIND: "Yahtzee"},
)
MODES = {mode.id: mode for mode in (TACTICS, CLASSIC)}
