"""The tables. A change to them raises VERSION and needs a migration from every earlier one."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

from app.game.scoring import BOXES

VERSION = 1

metadata = MetaData()

schema_version = Table("schema_version", metadata, Column("version", Integer, nullable=False))

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("saved_at", DateTime, nullable=False),  # UTC
    Column("record", Text, nullable=False),
    Index("games_on_a_shelf", "owner", "saved_at", "id"),
)

FIGURES = ("place", "total", "upper_bonus", "five_kind_bonus", "five_kinds", *map(str, BOXES))

# One row per seat of a finished game. The record tells all of it too, but too slowly to add up.
seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey(games.c.id), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("finished_at", DateTime, nullable=False),  # UTC
    Column("mode", Text, nullable=False),
    Column("joker", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("computer", Boolean, nullable=False),
    Column("won", Integer, nullable=False),
    *(Column(figure, Integer, nullable=False) for figure in FIGURES),
    Index(
        "seats_by_player",
        "owner",
        "player",
        "finished_at",
        "total",
        "won",
        "upper_bonus",
        "five_kinds",
    ),
    Index("seats_by_total", "owner", "computer", "total"),
    Index("seats_by_game", "owner", "game_id", "player", "place"),
)
