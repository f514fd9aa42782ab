"""One player's card, from a row that has their total and perhaps their boxes."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement

from app.game import scoring
from app.game.dice import FACES, POSITIONS
from app.game.names import read_name
from app.game.scoring import BOXES, FIVE_KIND_BONUS, FIVES_ALIKE, JOKERS, UPPER, Box
from app.game.words import Message
from app.records.importing.cells import is_nothing, read_number
from app.records.importing.files import Row
from app.records.importing.layouts import Layout
from app.records.paper import PaperCard, check_total
from app.records.spreadsheet import unguarded

_YES = ("yes", "y", "true", "1")


@lru_cache(maxsize=4096)  # A family's few names and totals come up again and again.
def read_total(name: str, total: str) -> PaperCard:
    """A card with only a total. Raises BadInput if the name or the total cannot be used."""
    return PaperCard(read_name(unguarded(name)), check_total(read_number(total), total))


def read_card(layout: Layout, row: Row) -> tuple[PaperCard, Message | None]:
    """The card in this row, and a remark if its boxes had to be left out."""
    card = read_total(layout.cell(row, "player"), layout.cell(row, "total"))
    card = card._replace(
        computer=is_yes(layout.cell(row, "computer")),
        left="place" in layout.columns and not layout.cell(row, "place"),
        hints=min(read_number(layout.cell(row, "hints")) or 0, len(BOXES)),
    )
    boxes = {}
    for box in BOXES:
        if text := layout.cell(row, box):
            if (points := _points(box, text)) is None:
                return card, Message(
                    "The boxes were left out, because no dice make “%(text)s” in %(box)s."
                    " The total is kept.",
                    text=text,
                    box=layout.headings[layout.columns[box]],
                )
            boxes[str(box)] = points
    stated = {it: read_number(layout.cell(row, it)) for it in ("five_kind_bonus", "five_kinds")}
    return card._replace(figures=boxes | _bonuses(boxes, card.total, **stated)), None


def is_yes(text: str) -> bool:
    return text.casefold() in _YES


def _bonuses(
    boxes: dict[str, int], total: int, five_kind_bonus: int | None, five_kinds: int | None
) -> dict[str, int]:
    """The bonuses that follow from these boxes. Paper cards often have a +100 only in the total."""
    found = {}
    upper_bonus = scoring.upper_bonus(sum(boxes.get(box, 0) for box in UPPER))
    if upper_bonus or boxes.keys() >= set(UPPER) or five_kinds is not None:
        found["upper_bonus"] = upper_bonus
    rest = total - sum(boxes.values()) - upper_bonus
    if five_kind_bonus is None and len(boxes) == len(BOXES):
        five_kind_bonus = rest if boxes[Box.FIVE_KIND] else 0
    if five_kind_bonus in range(0, len(BOXES) * FIVE_KIND_BONUS, FIVE_KIND_BONUS):
        found["five_kind_bonus"] = five_kind_bonus or 0
    if five_kinds is not None:
        found["five_kinds"] = min(five_kinds, len(BOXES))
    elif Box.FIVE_KIND in boxes:
        further = found.get("five_kind_bonus", 0) // FIVE_KIND_BONUS
        found["five_kinds"] = bool(boxes[Box.FIVE_KIND]) + further
    return found


@lru_cache(maxsize=4096)
def _points(box: Box, text: str) -> int | None:
    """The points that this cell gives for the box, or None if no dice make them."""
    points = 0 if is_nothing(text) else read_number(text)
    return points if points in _possible_points()[box] else None


@cache
def _possible_points() -> dict[Box, set[int]]:
    """The points that each box can take under any Joker rule, since a card names none."""
    rolls = combinations_with_replacement(FACES, len(POSITIONS))
    usual = [scoring.usual_points(dice) for dice in rolls]
    jokers = [it.allows(dice, ()) for it in JOKERS.values() for dice in FIVES_ALIKE]
    return {box: {0} | {it[box] for it in usual + jokers if box in it} for box in BOXES}
