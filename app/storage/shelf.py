"""Listing a shelf: its saved games, and the shared games that its devices are playing."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.party.party import Party
from app.storage import parties
from app.storage.schema import PAPER, UNDATED, games, imports, members
from app.storage.schema import parties as party_rows

PAGE_SIZE = 20

Only = Callable[[sa.ColumnElement[str]], sa.ColumnElement[bool]]
"""Given a game's id, the condition on which it is listed."""

_SCORED_AND_NOT_OVER = party_rows.c.expires_at.is_(None)  # Only such a party never expires.


class Entry(NamedTuple):
    """One game in Past games."""

    id: str
    date: datetime | None
    game: Game | None  # None if its record cannot be read.
    party: Party | None = None  # Set while a party is playing it.
    damaged: bool = False  # Whether a party was playing it whose row cannot be read.
    on_paper: bool = False  # Then it has no `game`.


def page(
    connection: Connection, owner: str, number: int, only: Only | None = None
) -> tuple[list[Entry], bool]:
    """That page of the shelf, newest first, and whether another follows."""
    saved, shared = _saved(owner), _shared(owner)
    if hides_an_import(connection, owner):
        saved = saved.where(games.c.id.not_in(hidden_games(owner)))
    if only:
        saved, shared = saved.where(only(games.c.id)), shared.where(only(members.c.game_id))
    listed = sa.union_all(saved, shared)
    newest = listed.order_by(sa.desc("saved_at"), sa.desc("id"))
    on_page = newest.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1).subquery()
    query = _with_records(on_page).order_by(on_page.c.saved_at.desc(), on_page.c.id.desc())
    rows = connection.execute(query).all()
    return [_entry(connection, row) for row in rows[:PAGE_SIZE]], len(rows) > PAGE_SIZE


def hides_an_import(connection: Connection, owner: str) -> bool:
    hidden = imports.select().where(imports.c.owner == owner, ~imports.c.shown)
    return bool(connection.scalar(hidden.exists().select()))


def hidden_games(owner: str) -> sa.Select[Any]:
    """A query for the ids of the games of an import that is being written or taken back."""
    hidden = games.alias("hidden")
    query = sa.select(hidden.c.id).join(imports, imports.c.id == hidden.c.import_id)
    return query.where(imports.c.owner == owner, ~imports.c.shown)


def has_games(connection: Connection, owner: str) -> bool:
    return bool(connection.execute(sa.union_all(_saved(owner), _shared(owner)).limit(1)).first())


def unfinished(connection: Connection, owner: str) -> dict[str, Game]:
    """The shelf's unfinished games, shared ones too, by the id that each has there."""
    listed = sa.union_all(_saved(owner).where(~games.c.finished), _shared(owner))
    rows = connection.execute(_with_records(listed.subquery()))
    return {row.id: game for row in rows if (game := record.read_or_none(row.record))}


def challenge_cards(connection: Connection, owner: str) -> dict[str, str]:
    """By the id of each card on the shelf, the id of the challenge that dealt its dice."""
    query = sa.select(games.c.id, games.c.record).where(
        games.c.owner == owner, games.c.record.contains(" challenge=")
    )
    return {row.id: record.challenge_in(row.record) for row in connection.execute(query)}


def _saved(owner: str) -> sa.Select[Any, Any, Any]:
    no_party = sa.cast(sa.null(), sa.Text).label("party")
    return sa.select(games.c.id, games.c.saved_at, no_party).where(
        games.c.owner == owner,
        games.c.deleted == sa.false(),
        games.c.party.is_(None) | games.c.finished,
    )


def _shared(owner: str) -> sa.Select[Any, Any, Any]:
    query = sa.select(members.c.game_id, party_rows.c.moved_at, party_rows.c.id)
    query = query.join_from(members, party_rows)
    return query.where(members.c.owner == owner, _SCORED_AND_NOT_OVER).distinct()


def _with_records(listed: sa.Subquery) -> sa.Select[Any, Any, Any, Any]:
    """Add the records to a list of games. This comes last, so that only one page's are read."""
    text = sa.func.coalesce(party_rows.c.record, games.c.record).label("record")
    return (
        sa.select(listed.c.id, listed.c.saved_at, listed.c.party, text)
        .outerjoin_from(listed, games, games.c.id == listed.c.id)
        .outerjoin(party_rows, party_rows.c.id == listed.c.party)
    )


def _entry(connection: Connection, row: Row[Any, Any, Any, Any]) -> Entry:
    date = None if row.saved_at == UNDATED else row.saved_at
    entry = Entry(row.id, date, record.read_or_none(row.record), on_paper=row.record == PAPER)
    try:
        return entry._replace(party=parties.get(connection, row.party)) if row.party else entry
    except BadRecord:
        return entry._replace(damaged=True)
