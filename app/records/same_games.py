"""Knowing a game again by its day, names and totals, which is all that a spreadsheet may give."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.names import name_key
from app.records.merged_names import MergedNames
from app.storage.schema import PAPER, games, imports

Result = tuple[datetime | None, list[tuple[str, int]]]
"""When a game ended, and each player's name and total."""


def fingerprints(results: Iterable[Result]) -> list[str]:
    """A hash of each result. Equal results are numbered, so that two such games stay two."""
    hashes, seen = [], Counter[str]()
    for ended_at, cards in results:
        totals = sorted((name_key(name), total) for name, total in cards)
        text = f"{ended_at and ended_at.date()} {totals}"
        seen[text] += 1
        hashes.append(hashlib.sha256(f"{text} {seen[text]}".encode()).hexdigest()[:24])
    return hashes


def on_shelf(connection: Connection, names: MergedNames) -> dict[str, str]:
    """Game ids by fingerprint. An imported game also keeps the one that it came in with."""
    seats = names.seats.c
    results: dict[str, Result] = {}
    query = sa.select(seats.game_id, seats.finished_at, seats.name, seats.total)
    for game_id, ended_at, name, total in connection.execute(query).all():
        results.setdefault(game_id, (ended_at, []))[1].append((names.counts_as(name), total))
    imported = sa.select(games.c.imported_as, games.c.id)
    imported = imported.join(imports, imports.c.id == games.c.import_id)
    rows = connection.execute(imported.where(imports.c.owner == names.owner, imports.c.shown))
    as_they_are = zip(fingerprints(results.values()), results, strict=True)
    return dict(rows.all()) | dict(as_they_are)


def doubles(connection: Connection, one: str, other: str) -> dict[str, str]:
    """The games from paper that both shelves have, as the id and owner of one copy of each."""
    ones, others = (on_shelf(connection, MergedNames.of(connection, it)) for it in (one, other))
    query = sa.select(games.c.id, games.c.owner).where(games.c.owner.in_([one, other]))
    from_paper = dict(connection.execute(query.where(games.c.record == PAPER)).all())
    pairs = ((ones[it], others[it]) for it in ones.keys() & others.keys())
    spare = (first if first in from_paper else second for first, second in pairs)
    return {game_id: from_paper[game_id] for game_id in spare if game_id in from_paper}
