"""A game as templates need it. Whatever a page asks more than once is worked out here, once."""

from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from flask import get_template_attribute
from markupsafe import Markup, escape

from app.game.card import Card
from app.game.dice import Dice, Held, digits, faces_at, positions_of
from app.game.game import Game, Scored
from app.game.modes import Mode
from app.game.scoring import Box, Points, five_alike, five_kind_bonus
from app.game.words import Message
from app.web import catalogues
from app.web.language import initial, isolated, say


class Player(NamedTuple):
    seat: int
    name: str
    isolated: Markup  # The name, ready to stand in a sentence.
    initial: str
    starts_like_another: bool  # Then a narrow column needs more of the name to tell them apart.
    colour: str  # A class of the theme.
    card: Card
    total: int
    left: bool


class Label(NamedTuple):
    """A box's picture and words, in the reader's language."""

    on_card: Markup
    on_sheet: Markup
    short: str  # Its name in a sentence.


class Die(NamedTuple):
    at: int
    face: int
    label: Markup
    toggled: str  # The positions that would be held after a tap on it.


class Line(NamedTuple):
    """One box of a card. It is `barred` when a Joker rule keeps these dice out of it."""

    box: Box
    label: Markup
    state: Literal["filled", "offered", "barred", "open"]
    points: int | None = None


class SheetRow(NamedTuple):
    """One box of everyone's cards."""

    box: Box
    label: Markup
    written: tuple[int | None, ...]  # By seat.
    latest_seat: int | None  # Whose score in it to mark as just made.


class GameView:
    """Any game, as it is shown to someone who cannot move in it."""

    chances_link: str | None = None

    def __init__(self, game: Game) -> None:
        self.game = game
        self.mode = game.mode
        self._names = tuple(say(seat.name) for seat in game.seats)
        self._starts = [name[:2].casefold() for name in self._names]

    @cached_property
    def players(self) -> list[Player]:
        return list(map(self._player, range(len(self.game.seats))))

    @cached_property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self._player(self.game.current)

    @cached_property
    def labels(self) -> dict[Box, Label]:
        return _labels(self.mode, catalogues.current())

    @property
    def dice(self) -> list[Die]:
        held, language = self.game.held, catalogues.current()
        return [
            Die(at, face, _die_label(at, face, language), digits(sorted(held ^ {at})))
            for at, face in enumerate(self.game.dice, 1)
        ]

    @property
    def five_alike(self) -> bool:
        return five_alike(self.game.dice)

    @property
    def five_kind_bonus(self) -> int:
        """What the dice on the table would earn on top of their box."""
        return five_kind_bonus(self.game.dice, self.game.card.written)

    @property
    def amend_links(self) -> tuple[str, ...]:
        """By seat, the address for changing its scores if it has one. A box is yet to be added."""
        return ()

    def sheet_rows(self, boxes: tuple[Box, ...], latest: Scored | None) -> list[SheetRow]:
        def row(box: Box) -> SheetRow:
            written = tuple([card.written.get(box) for card in self.game.cards])
            latest_seat = latest.seat if latest and latest.turn.box == box else None
            return SheetRow(box, self.labels[box].on_sheet, written, latest_seat)

        return [row(box) for box in boxes]

    def lines(self, boxes: tuple[Box, ...], card: Card, offers: Points) -> list[Line]:
        def line(box: Box) -> Line:
            label = self.labels[box].on_card
            if box in card.written:
                return Line(box, label, "filled", card.written[box])
            if box in offers:
                return Line(box, label, "offered", offers[box])
            return Line(box, label, "barred" if offers else "open")

        return [line(box) for box in boxes]

    def to_keep(self, faces: Dice) -> Held:
        """The dice that show these faces: the ones that are held already, if those will do."""
        dice, held = self.game.dice, self.game.held
        return held if faces_at(dice, held) == faces else positions_of(dice, faces)

    def _player(self, seat: int) -> Player:
        name, card, colour = self._names[seat], self.game.cards[seat], f"seat-{seat + 1}"
        alike = self._starts.count(self._starts[seat]) > 1
        left = seat in self.game.left
        return Player(seat, name, *_shown_as(name), alike, colour, card, card.total, left)


@lru_cache(maxsize=4096)
def _shown_as(name: str) -> tuple[Markup, str]:
    return isolated(name), initial(name)


@cache
def _labels(mode: Mode, _language: str) -> dict[Box, Label]:
    on_card, on_sheet = (
        get_template_attribute("parts/box.html", it) for it in ("on_card", "on_sheet")
    )
    return {
        box: Label(on_card(label, box), on_sheet(label, box), say(mode.box_names[box]))
        for box, label in mode.labels.items()
    }


@cache
def _die_label(at: int, face: int, _language: str) -> Markup:
    return escape(say(Message("Die %(at)s: %(face)s", at=at, face=face)))
