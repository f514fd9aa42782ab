"""The tables. A change to them raises VERSION and needs a step in `migrations`."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    inspect,
)
from sqlalchemy.dialects import sqlite

from app.game.scoring import BOXES

VERSION = 2


class _SqliteTime(sqlite.DATETIME):
    """SQLite lets any cell hold anything. A garbled time reads as None, and spoils no list."""

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        def read(value: Any) -> datetime | None:
            try:
                return datetime.fromisoformat(value)
            except (TypeError, ValueError):
                return None

        return read


_UTC_TIME = DateTime().with_variant(_SqliteTime(), "sqlite")  # type: ignore[no-untyped-call]

metadata = MetaData()

schema_version = Table("schema_version", metadata, Column("version", Integer, nullable=False))

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("saved_at", _UTC_TIME, nullable=False),
    Column("record", Text, nullable=False),
    Column("trail", Text, nullable=False, server_default=""),  # Stamps of its earlier copies.
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("party", Text),  # Set while it mirrors a party's game, when no save may replace it.
    Index("games_on_a_shelf", "owner", "deleted", "saved_at", "id"),
    Index("games_of_a_party", "party"),
)

FIGURES = ("place", "total", "upper_bonus", "five_kind_bonus", "five_kinds", *map(str, BOXES))

# One row per seat of a finished game. The record tells all of it too, but too slowly to add up.
seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey(games.c.id), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("finished_at", _UTC_TIME, nullable=False),
    Column("mode", Text, nullable=False),
    Column("joker", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("computer", Boolean, nullable=False),
    Column("won", Integer, nullable=False),
    # Someone who left has no place, and a game that was finished early has open boxes.
    *(Column(figure, Integer, nullable=figure in ("place", *BOXES)) for figure in FIGURES),
    Column("short", Boolean, nullable=False, server_default=false()),
    Column("alone", Boolean, nullable=False, server_default=false()),  # With nobody to beat.
    Index(
        "seats_by_player",
        "owner",
        "player",
        "finished_at",
        "total",
        "won",
        "upper_bonus",
        "five_kinds",
        "place",
        "short",
        "alone",
        "mode",
    ),
    Index("seats_by_total", "owner", "computer", "total"),
    Index("seats_by_game", "owner", "game_id", "player", "place"),
)

# A game that several devices play. Its rows in `games` only mirror this one, between turns.
parties = Table(
    "parties",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, unique=True),  # None while the invitation is closed.
    Column("version", Integer, nullable=False),
    Column("record", Text, nullable=False),
    Column("company", Text, nullable=False),  # JSON: the devices, and what they were last told.
)


def was_upgraded(connection: Connection) -> bool:
    """Whether an older version made this database."""
    return inspect(connection).has_table("alembic_version")
