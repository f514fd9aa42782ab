"""A game as templates need it. They ask these values, and work out no rule for themselves."""

from typing import Literal, NamedTuple

from app.game.card import Card
from app.game.dice import Dice, Held, faces_at, positions_of
from app.game.game import Game
from app.game.scoring import Box, Points
from app.web.language import say
from app.web.marks import marks


class Player(NamedTuple):
    seat: int
    name: str
    initial: str
    short_name: str
    colour: str  # A class of the theme.
    card: Card
    total: int
    left: bool


class Line(NamedTuple):
    """One box of a card. It is `barred` when a Joker rule keeps these dice out of it."""

    box: Box
    state: Literal["filled", "offered", "barred", "open"]
    points: int | None = None


def at(game: Game | None) -> str:
    """Names the game and its revision, so that a form can say which page it came from."""
    return f"{game.id[:12]}.{game.revision}" if game else ""


def players(game: Game) -> list[Player]:
    names = tuple(say(seat.name) for seat in game.seats)
    return [
        Player(seat, name, *mark, f"seat-{seat + 1}", card, card.total, seat in game.left)
        for seat, (name, mark, card) in enumerate(zip(names, marks(names), game.cards, strict=True))
    ]


def initial(name: str) -> str:
    """For a name as it is being typed, which may be blank."""
    return marks((say(name).strip(),))[0][0] if name.strip() else ""


def lines(boxes: tuple[Box, ...], card: Card, offers: Points) -> list[Line]:
    def line(box: Box) -> Line:
        if box in card.written:
            return Line(box, "filled", card.written[box])
        if box in offers:
            return Line(box, "offered", offers[box])
        return Line(box, "barred" if offers else "open")

    return [line(box) for box in boxes]


def across(players: list[Player], box: Box) -> list[tuple[str, int, int | None]]:
    """A row of the sheet: each cell's name, its seat, and what is written in it."""
    return [(f"{it.seat + 1}:{box}", it.seat, it.card.written.get(box)) for it in players]


def to_keep(game: Game, faces: Dice) -> Held:
    """The dice that show these faces: the ones that are held already, if those will do."""
    return game.held if faces_at(game.dice, game.held) == faces else positions_of(game.dice, faces)


def chance_hook(chance: float) -> str:
    """Out of 100, which rounding does not make look certain."""
    return f"{min(max(100 * chance, 0.01), 99.99) if 0 < chance < 1 else 100 * chance:.4f}"


def styles(game: Game | None = None) -> list[str]:
    """The script changes pages in place, so each loads the styles of all that may follow it."""
    sheets = ["table", "card", "sheet", "tray", "pass", "moments", "results"]
    if not game or game.real_dice:
        sheets += ["keypad", "scorepad"]
    if not game or (game.roll_off and not game.turns):
        sheets.append("roll_off")
    if game and game.coach:
        sheets.append("chances")
    return sheets
