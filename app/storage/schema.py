"""The tables. A change to them raises VERSION and needs a step in `migrations`."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Date,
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

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        """The same text as SQLAlchemy writes, which takes it several times as long."""
        return lambda value: value and value.isoformat(" ", "microseconds")

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        def read(value: Any) -> datetime | None:
            try:
                return datetime.fromisoformat(value)
            except (TypeError, ValueError):
                return None

        return read


UTC_TIME = DateTime().with_variant(_SqliteTime(), "sqlite")  # type: ignore[no-untyped-call]

metadata = MetaData()

schema_version = Table(
    "schema_version",
    metadata,
    Column("version", Integer, nullable=False),
    Column("began_as", Integer),  # The version that made this database.
)

PAPER = "paper"
"""The record of a game that was imported or typed in. Its rows of `seats` are all that there is."""

UNDATED = datetime(1800, 1, 1)
"""The `saved_at` of a game with no date, which puts it last."""

# The shelves. A row with no record is a marker: its game was deleted, or a party is playing it.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("saved_at", UTC_TIME, nullable=False),  # Orders the shelf. For a result, `ended_at`.
    Column("record", Text, nullable=False),
    Column("trail", Text, nullable=False, server_default=""),  # Stamps of its earlier copies.
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("party", Text),  # If a party plays or played the game, no device's copy replaces it.
    Column("stamp", Text),  # Saves reading the record. None in a row from an older version.
    Column("ended_at", UTC_TIME),  # When it first ended. No undo or amendment moves this.
    Column("import_id", Text),  # The import that brought it in, if one did.
    Column("imported_as", Text),  # A hash of its day, names and totals as that file had them.
    Index("games_on_a_shelf", "owner", "deleted", "saved_at", "id", "party", "finished"),
    Index("games_of_an_import", "import_id"),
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
    Column("finished_at", UTC_TIME),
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
    Column("moved_at", UTC_TIME),
    Column("final_at", UTC_TIME),
    Column("expires_at", UTC_TIME),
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
    Column("knows_of", Text),  # The id of the last alert that it was sent, or did not need.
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

# An import is written in parts, so that it locks nobody out, and is shown only once it is whole.
imports = Table(
    "imports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("made_at", UTC_TIME, nullable=False),
    Column("shown", Boolean, nullable=False),
    Index("imports_on_a_shelf", "owner"),
)

shelf_links = Table(
    "shelf_links",
    metadata,
    Column("secret_hash", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("expires_at", UTC_TIME),  # None for a link from schema 2 or before.
    Index("links_of_a_shelf", "owner"),
    Index("links_by_expiry", "expires_at"),
)

# The browsers that have made or followed a link. Any other has the shelf that its cookie names.
browsers = Table(
    "browsers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("shelf", Text, nullable=False),  # The owner of the shelf that it is in.
    Column("own_shelf", Text, nullable=False),  # And of the one that it has when it leaves.
    Column("signed_out", Boolean, nullable=False, server_default=false()),  # By another browser.
)

# The shelves whose links were withdrawn. The cookie that names such a shelf no longer opens it.
reset_shelves = Table("reset_shelves", metadata, Column("owner", Text, primary_key=True))

# The devices that have turned alerts on, each with what its browser gave for Web Push.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("ticket", Text, primary_key=True),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("host", Text, nullable=False),  # Of this site, which a push service wants to know.
    Column("language", Text, nullable=False),
)

# One row, from when someone first turns alerts on. Every subscription is bound to this key.
push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_key", Text, nullable=False),
)

# A challenge has a code and an organiser. The daily game has a day in their place.
challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, unique=True),
    Column("organiser", Text),  # The ticket of the device that made it.
    Column("day", Date, unique=True),
    Column("made_at", UTC_TIME, nullable=False),
    Column("closed", Boolean, nullable=False),
    Index("challenges_of_a_device", "organiser"),
    Index("challenges_by_age", "made_at"),
)

# One row for each card in a challenge. The card itself is an ordinary row of `games`.
entries = Table(
    "entries",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("challenge", Text, ForeignKey(challenges.c.id), nullable=False),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),  # Empty once a daily game has been deleted.
    Column("name_hash", Text, nullable=False),  # Keeps the name taken even then.
    Column("ticket", Text),  # Of the device that plays it. None once its game has been deleted.
    Column("taken_up_at", UTC_TIME, nullable=False),  # When that device last played it.
    Column("total", Integer, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("lost", Integer),  # The points lost to choices, once they have been worked out.
    Index("entries_of_a_challenge", "challenge", "owner"),
    Index("entries_of_a_device", "ticket", "taken_up_at"),
    Index("entries_on_a_shelf", "owner", "name_hash"),
)

# The positions that have been tried in practice. Turns and rolls count from 1.
practice = Table(
    "practice",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("turn", Integer, primary_key=True, autoincrement=False),
    Column("roll", Integer, primary_key=True, autoincrement=False),
    Column("tried_on", Date, nullable=False),
    Column("solved", Boolean, nullable=False),
)
