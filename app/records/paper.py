"""Games that were played on paper, and then imported or typed in. They have totals, and no dice."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from types import MappingProxyType
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app import clock
from app.game.errors import BadInput
from app.game.scoring import BOXES
from app.game.words import Message
from app.records.merged_names import MergedNames
from app.storage.backends import insert_unless_there
from app.storage.results import player_key
from app.storage.schema import PAPER, UNDATED, games, seats

MOST_PLAYERS = 30
HIGHEST_TOTAL = 1650  # Under any Joker rule.
NO_TOTAL = Message("The total is missing.")

_FIRST_YEAR = 1900
_FIGURES = ("upper_bonus", "five_kind_bonus", "five_kinds", *map(str, BOXES))


class PaperCard(NamedTuple):
    name: str
    total: int  # As it was written, whatever the boxes add up to.
    figures: Mapping[str, int] = MappingProxyType({})  # The boxes and bonuses that are known.
    computer: bool = False
    left: bool = False
    hints: int = 0


class PaperGame(NamedTuple):
    cards: Sequence[PaperCard]
    ended_at: datetime | None
    short: bool = False
    mode: str | None = None
    joker: str | None = None

    @property
    def alone(self) -> bool:
        return sum(not card.left for card in self.cards) < 2

    @property
    def places(self) -> list[int | None]:
        """Equal totals share a place, and someone who left has none."""
        totals = sorted((card.total for card in self.cards if not card.left), reverse=True)
        return [None if card.left else totals.index(card.total) + 1 for card in self.cards]

    def is_a_win(self, place: int | None) -> bool:
        return place == 1 and not self.alone

    def won(self, card: PaperCard) -> bool:
        return self.is_a_win(self.places[self.cards.index(card)])


NewGames = Iterable[tuple[PaperGame, Mapping[str, Any]]]
"""Each comes with its `id`, and any other columns of its own."""


def check_total(total: int | None, typed: str) -> int:
    if not typed:
        raise BadInput(NO_TOTAL)
    if total is None or total > HIGHEST_TOTAL:
        raise BadInput(
            "“%(text)s” is not a total. Write a whole number from 0 to %(most)s.",
            text=typed,
            most=HIGHEST_TOTAL,
        )
    return total


def check_day(day: date | None, typed: str) -> date:
    if not day or day.year < _FIRST_YEAR:
        raise BadInput(
            "“%(text)s” is no date. Write it like 2021-12-25, or leave it blank.", text=typed
        )
    if day > clock.now().date() + timedelta(days=1):  # It is tomorrow already somewhere.
        raise BadInput("“%(text)s” is in the future.", text=typed)
    return day


def add(connection: Connection, owner: str, new: NewGames) -> None:
    """Store games from paper. One whose id is there already, as after a second tap, is skipped."""
    game_rows, seat_rows = [], []
    for game, columns in new:
        dates = {"ended_at": game.ended_at, "saved_at": game.ended_at or UNDATED}
        game_rows.append(
            {"owner": owner, "revision": 0, "finished": True, "record": PAPER, **dates, **columns}
        )
        seat_rows += _seat_rows(game, {"game_id": columns["id"], "owner": owner})
    connection.execute(insert_unless_there(connection, games), game_rows)
    by_columns: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for row in seat_rows:
        by_columns.setdefault(tuple(row), []).append(row)
    for rows in by_columns.values():
        connection.execute(insert_unless_there(connection, seats), rows)


def get(connection: Connection, names: MergedNames, ids: Sequence[str]) -> dict[str, PaperGame]:
    """The games from paper with these ids, under their players' merged names."""
    query = sa.select(names.seats).where(names.seats.c.game_id.in_(ids))
    found: dict[str, list[sa.RowMapping]] = {}
    for row in connection.execute(query.order_by(names.seats.c.seat)).mappings():
        found.setdefault(row["game_id"], []).append(row)
    return {game_id: _from_rows(rows) for game_id, rows in found.items()}


def _seat_rows(game: PaperGame, shared: dict[str, Any]) -> list[dict[str, Any]]:
    """A game's rows of `seats`. Columns with their default are left out, to speed up imports."""
    unusual = {"mode": game.mode, "joker": game.joker, "short": game.short, "alone": game.alone}
    shared |= {"finished_at": game.ended_at} | {name: it for name, it in unusual.items() if it}
    return [
        {
            **shared,
            "seat": seat,
            "player": player_key(card.name, computer=card.computer),
            "name": card.name,
            "computer": card.computer,
            "won": int(game.is_a_win(place)),
            "place": place,
            "total": card.total,
            **({"hints": card.hints} if card.hints else {}),
            **card.figures,
        }
        for seat, (card, place) in enumerate(zip(game.cards, game.places, strict=True), 1)
    ]


def _from_rows(rows: list[sa.RowMapping]) -> PaperGame:
    cards = [
        PaperCard(
            row["name"],
            row["total"],
            {figure: row[figure] for figure in _FIGURES if row[figure] is not None},
            row["computer"],
            row["place"] is None,
            row["hints"],
        )
        for row in rows
    ]
    return PaperGame(cards, *(rows[0][it] for it in ("finished_at", "short", "mode", "joker")))
