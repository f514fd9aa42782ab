"""Listing a shelf: its saved games, and the shared games that its devices are playing."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.party.party import Party
from app.storage import parties
from app.storage.schema import games, members
from app.storage.schema import parties as party_rows

PAGE_SIZE = 20

_SCORED_AND_NOT_OVER = party_rows.c.expires_at.is_(None)  # Only such a party never expires.


class Entry(NamedTuple):
    id: str
    date: datetime | None
    game: Game | None  # None if its record cannot be read.
    party: Party | None = None  # Set while a party is playing it.
    damaged: bool = False  # Whether a party was playing it whose row cannot be read.


def page(connection: Connection, owner: str, number: int) -> tuple[list[Entry], bool]:
    """That page of the shelf, newest first, and whether another follows."""
    skipped = (number - 1) * PAGE_SIZE
    # Only so many of the saved games can reach this page, which keeps the first page cheap.
    newest = _saved(owner).order_by(games.c.saved_at.desc(), games.c.id.desc())
    listed = sa.union_all(newest.limit(skipped + PAGE_SIZE + 1).subquery().select(), _shared(owner))
    query = listed.order_by(sa.desc("saved_at"), sa.desc("id")).offset(skipped).limit(PAGE_SIZE + 1)
    rows = connection.execute(query).all()
    return [_entry(connection, row) for row in rows[:PAGE_SIZE]], len(rows) > PAGE_SIZE


def unfinished(connection: Connection, owner: str) -> list[Game]:
    rows = connection.execute(sa.union_all(_saved(owner).where(~games.c.finished), _shared(owner)))
    return list(filter(None, (record.read_or_none(row.record) for row in rows)))


def _saved(owner: str) -> sa.Select[Any, Any, Any, Any]:
    no_party = sa.cast(sa.null(), sa.Text).label("party")
    return sa.select(games.c.id, games.c.saved_at, games.c.record, no_party).where(
        games.c.owner == owner,
        games.c.deleted == sa.false(),
        games.c.party.is_(None) | games.c.finished,
    )


def _shared(owner: str) -> sa.Select[Any, Any, Any, Any]:
    columns = (members.c.game_id, party_rows.c.moved_at, party_rows.c.record, party_rows.c.id)
    query = sa.select(*columns).join_from(members, party_rows)
    return query.where(members.c.owner == owner, _SCORED_AND_NOT_OVER).distinct()


def _entry(connection: Connection, row: Row[Any, Any, Any, Any]) -> Entry:
    entry = Entry(row.id, row.saved_at, record.read_or_none(row.record))
    try:
        return entry._replace(party=parties.get(connection, row.party)) if row.party else entry
    except BadRecord:
        return entry._replace(damaged=True)
