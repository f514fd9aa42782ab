"""The tables. A change to them raises VERSION and needs a step in `migrations`."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)
from sqlalchemy.dialects import sqlite

from app.game.scoring import BOXES

VERSION = 3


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

schema_version = Table(
    "schema_version",
    metadata,
    Column("version", Integer, nullable=False),
    Column("began_as", Integer),  # The version that made this database.
)

# The shelves. A row with no record is a marker: its game was deleted, or a party is playing it.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("saved_at", _UTC_TIME, nullable=False),  # Orders the shelf. For a result, `ended_at`.
    Column("record", Text, nullable=False),
    Column("trail", Text, nullable=False, server_default=""),  # Stamps of its earlier copies.
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("party", Text),  # If a party plays or played the game, no device's copy replaces it.
    Column("stamp", Text),  # Saves reading the record. None in a row from an older version.
    Column("ended_at", _UTC_TIME),  # When it first ended. No undo or amendment moves this.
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
    Column("finished_at", _UTC_TIME),
    Column("mode", Text),
    Column("joker", Text),
    Column("player", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("computer", Boolean, nullable=False),
    Column("won", Integer, nullable=False),
    # Someone who left has no place, and a short game has open boxes. Only a total is certain.
    *(Column(figure, Integer, nullable=figure != "total") for figure in FIGURES),
    Column("short", Boolean, nullable=False, server_default=false()),
    Column("alone", Boolean, nullable=False, server_default=false()),  # With nobody to beat.
    Column("hints", Integer, nullable=False, server_default="0"),  # How many turns were hinted.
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
        "hints",
    ),
    Index("seats_by_total", "owner", "computer", "total"),
    Index("seats_by_game", "owner", "game_id", "player", "place"),
)

# A game that several devices play. Until it ends, this row is its only copy.
parties = Table(
    "parties",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, unique=True),  # None while the invitation is closed.
    Column("version", Integer, nullable=False),
    Column("record", Text, nullable=False),
    Column("company", Text, nullable=False),  # JSON: the devices, and what they were last told.
    Column("moved_at", _UTC_TIME),
    Column("final_at", _UTC_TIME),
    Column("expires_at", _UTC_TIME),
    Index("parties_by_expiry", "expires_at"),
)

# A party's devices that play or have played, by which a device or a shelf finds its parties.
members = Table(
    "members",
    metadata,
    Column("party", Text, ForeignKey(parties.c.id), primary_key=True),
    Column("ticket", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("game_id", Text, nullable=False),  # The id that the game has on that owner's shelf.
    Index("members_by_device", "ticket"),
    Index("members_by_shelf", "owner", "game_id"),
)

# Each says that on one shelf a name counts as another. They apply in the order of their ids.
merges = Table(
    "merges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("old_name", Text, nullable=False),
    Column("new_name", Text, nullable=False),
    Index("merges_on_a_shelf", "owner"),
    sqlite_autoincrement=True,  # An id is never used again, as a page may still name it.
)
