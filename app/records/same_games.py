"""Knowing a game again by its day, names and totals, which is all that a spreadsheet may give."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from datetime import date, datetime, time

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.names import name_key
from app.records.merged_names import MergedNames
from app.records.paper import PaperGame
from app.storage.schema import PAPER, games, imports

Result = tuple[datetime | None, list[tuple[str, int]]]
"""When a game ended, and each player's name and total."""


def _fingerprints(results: Iterable[Result]) -> list[str]:
    """A hash of each result. Equal results are numbered, so that two such games stay two."""
    hashes, seen = [], Counter[str]()
    for ended_at, cards in results:
        totals = sorted((name_key(name), total) for name, total in cards)
        text = f"{ended_at and ended_at.date()} {totals}"
        seen[text] += 1
        hashes.append(hashlib.sha256(f"{text} {seen[text]}".encode()).hexdigest()[:24])
    return hashes


def of_paper(found: Iterable[PaperGame], spelled: Callable[[str], str] = str) -> list[str]:
    """The fingerprints of games from paper, with each name as `spelled` gives it."""
    return _fingerprints(
        (game.ended_at, [(spelled(card.name), card.total) for card in game.cards]) for game in found
    )


def as_they_are(
    connection: Connection,
    names: MergedNames,
    first: date = date.min,
    last: date = date.max,
    left_out: Collection[str] = (),
) -> dict[str, str]:
    """Game ids by fingerprint, for the games from `first` to `last` and those with no date.

    The cards of the names in `left_out` count for nothing.
    """
    seats = names.seats.c
    on_those_days = seats.finished_at.is_(None) | seats.finished_at.between(
        datetime.combine(first, time.min), datetime.combine(last, time.max)
    )
    # One row a game, split up here, is read several times faster than one row a seat.
    digits = sa.cast(sa.cast(seats.total, sa.Integer), sa.Text)  # Even from a garbled cell.
    cards = sa.func.aggregate_strings(seats.name + "\t" + digits, "\n")
    query = sa.select(seats.game_id, sa.func.min(seats.finished_at), cards).where(
        on_those_days, seats.name.not_in(left_out)
    )
    results: dict[str, Result] = {}
    for game_id, ended_at, table in connection.execute(query.group_by(seats.game_id)).all():
        pairs = (card.split("\t") for card in table.split("\n"))
        results[game_id] = ended_at, [(names.counts_as(name), int(total)) for name, total in pairs]
    return dict(zip(_fingerprints(results.values()), results, strict=True))


def as_imported(connection: Connection, owner: str) -> dict[str, str]:
    """The ids of the shelf's imported games, by the fingerprints that they came in with."""
    query = sa.select(games.c.imported_as, games.c.id)
    query = query.join(imports, imports.c.id == games.c.import_id)
    return dict(connection.execute(query.where(imports.c.owner == owner, imports.c.shown)).all())


def doubles(connection: Connection, one: str, other: str) -> dict[str, str]:
    """The games from paper that both shelves have, as the id and owner of one copy of each."""
    ones, others = (
        as_imported(connection, it) | as_they_are(connection, MergedNames.of(connection, it))
        for it in (one, other)
    )
    query = sa.select(games.c.id, games.c.owner).where(games.c.owner.in_([one, other]))
    from_paper = dict(connection.execute(query.where(games.c.record == PAPER)).all())
    pairs = ((ones[it], others[it]) for it in ones.keys() & others.keys())
    spare = (first if first in from_paper else second for first, second in pairs)
    return {game_id: from_paper[game_id] for game_id in spare if game_id in from_paper}
