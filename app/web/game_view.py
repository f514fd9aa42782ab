"""A game as templates need it. Whatever a page asks more than once is worked out here, once."""

from functools import cache, cached_property
from typing import Literal, NamedTuple

from markupsafe import Markup

from app.game.card import Card
from app.game.dice import Dice, Held, faces_at, positions_of
from app.game.game import Game
from app.game.guide import GUIDES
from app.game.modes import Mode
from app.game.scoring import BOXES, Box, Points, five_alike, five_kind_bonus
from app.web import catalogues
from app.web.initials import initials
from app.web.language import isolated, say, with_small_aside, without_aside

Cell = tuple[str, int, int | None]
"""Of the sheet: its name, its seat, and what is written in it."""


class Player(NamedTuple):
    seat: int
    name: str
    isolated: Markup  # The name, ready to stand in a sentence.
    initial: str
    short_name: str
    colour: str  # A class of the theme.
    card: Card
    total: int
    left: bool


class Label(NamedTuple):
    """A box's words, in the reader's language."""

    whole: Markup
    short: str  # Without any part in brackets.
    pays: str


class Line(NamedTuple):
    """One box of a card. It is `barred` when a Joker rule keeps these dice out of it."""

    box: Box
    state: Literal["filled", "offered", "barred", "open"]
    points: int | None = None


class GameView:
    """Any game, as it is shown to someone who cannot move in it."""

    live = False
    """Whether the page follows what other devices do."""
    went_on: str | None = None
    chances_link: str | None = None

    def __init__(self, game: Game) -> None:
        self.game = game
        self.mode = game.mode

    @cached_property
    def players(self) -> list[Player]:
        game, names = self.game, tuple(say(seat.name) for seat in self.game.seats)
        return [
            Player(
                seat,
                name,
                isolated(name),
                *short,
                f"seat-{seat + 1}",
                card,
                card.total,
                seat in game.left,
            )
            for seat, (name, short, card) in enumerate(
                zip(names, initials(names), game.cards, strict=True)
            )
        ]

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.game.current]

    @cached_property
    def labels(self) -> dict[Box, Label]:
        return _labels(self.mode, catalogues.current())

    @property
    def five_alike(self) -> bool:
        return five_alike(self.game.dice)

    @property
    def five_kind_bonus(self) -> int:
        """What the dice on the table would earn on top of their box."""
        return five_kind_bonus(self.game.dice, self.game.card.written)

    @property
    def amend_links(self) -> dict[int, str]:
        """By seat, where this device may change that seat's scores. The box is still to add."""
        return {}

    def sheet_rows(self, boxes: tuple[Box, ...]) -> list[tuple[Box, list[Cell]]]:
        cards = list(enumerate(self.game.cards))
        return [
            (box, [(f"{seat + 1}:{box}", seat, card.written.get(box)) for seat, card in cards])
            for box in boxes
        ]

    def lines(self, boxes: tuple[Box, ...], card: Card, offers: Points) -> list[Line]:
        def line(box: Box) -> Line:
            if box in card.written:
                return Line(box, "filled", card.written[box])
            if box in offers:
                return Line(box, "offered", offers[box])
            return Line(box, "barred" if offers else "open")

        return [line(box) for box in boxes]

    def to_keep(self, faces: Dice) -> Held:
        """The dice that show these faces: the ones that are held already, if those will do."""
        dice, held = self.game.dice, self.game.held
        return held if faces_at(dice, held) == faces else positions_of(dice, faces)


@cache
def _labels(mode: Mode, _language: str) -> dict[Box, Label]:
    labels = {box: say(mode.labels[box]) for box in BOXES}
    return {
        box: Label(with_small_aside(label), without_aside(label), say(GUIDES[box].pays_in_short))
        for box, label in labels.items()
    }
