"""Members, merged names, lasting dates, imports, shelf links, alerts, challenges and practice."""

import json
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

from app import clock
from app.game import record
from app.game.names import name_key
from app.storage.stamps import fork_id

revision = "3"
down_revision = "2"

_NOW_OPTIONAL: dict[str, Any] = {
    "finished_at": sa.DateTime(),
    **dict.fromkeys(("mode", "joker"), sa.Text()),
    **dict.fromkeys(("upper_bonus", "five_kind_bonus", "five_kinds"), sa.Integer()),
}


def upgrade() -> None:
    op.add_column("schema_version", sa.Column("began_as", sa.Integer))
    op.add_column("games", sa.Column("stamp", sa.Text))
    op.add_column("games", sa.Column("ended_at", sa.DateTime))
    op.execute("UPDATE games SET ended_at = saved_at WHERE finished")
    op.drop_index("games_on_a_shelf", "games")
    op.create_index(
        "games_on_a_shelf", "games", ["owner", "deleted", "saved_at", "id", "party", "finished"]
    )
    op.drop_index("seats_by_player", "seats")
    with op.batch_alter_table("seats") as seats:
        seats.add_column(sa.Column("hints", sa.Integer, nullable=False, server_default="0"))
        for column, kind in _NOW_OPTIONAL.items():
            seats.alter_column(column, existing_type=kind, nullable=True)
    figures = ["total", "won", "upper_bonus", "five_kinds", "place", "short", "alone", "mode"]
    op.create_index(
        "seats_by_player", "seats", ["owner", "player", "finished_at", *figures, "hints"]
    )
    op.create_table(
        "merges",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("old_name", sa.Text, nullable=False),
        sa.Column("new_name", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("merges_on_a_shelf", "merges", ["owner"])
    for column in ("moved_at", "final_at", "expires_at"):
        op.add_column("parties", sa.Column(column, sa.DateTime))
    op.create_index("parties_by_expiry", "parties", ["expires_at"])
    op.create_table(
        "members",
        sa.Column("party", sa.Text, sa.ForeignKey("parties.id"), primary_key=True),
        sa.Column("ticket", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("knows_of", sa.Text),
    )
    op.create_index("members_by_device", "members", ["ticket"])
    op.create_index("members_by_shelf", "members", ["owner", "game_id"])
    _stop_mirroring(op.get_bind())
    _join_spellings(op.get_bind())
    _add_imports()
    _add_shelf_links()
    _add_alerts()
    _add_challenges()
    _add_practice()


def _add_imports() -> None:
    for column in ("import_id", "imported_as"):
        op.add_column("games", sa.Column(column, sa.Text))
    op.create_index("games_of_an_import", "games", ["import_id"])
    op.create_table(
        "imports",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("file_name", sa.Text, nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("shown", sa.Boolean, nullable=False),
    )
    op.create_index("imports_on_a_shelf", "imports", ["owner"])


def _add_shelf_links() -> None:
    op.create_table(
        "shelf_links",
        sa.Column("secret_hash", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime),
    )
    op.create_index("links_of_a_shelf", "shelf_links", ["owner"])
    op.create_index("links_by_expiry", "shelf_links", ["expires_at"])
    # An older link held the owner's cookie, whose hash is the owner.
    op.execute(
        "INSERT INTO shelf_links (secret_hash, owner) SELECT owner, owner"
        " FROM (SELECT owner FROM games UNION SELECT owner FROM members) AS owners"
        " WHERE owner != 'household'"
    )
    op.create_table(
        "browsers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("shelf", sa.Text, nullable=False),
        sa.Column("own_shelf", sa.Text, nullable=False),
        sa.Column("signed_out", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table("reset_shelves", sa.Column("owner", sa.Text, primary_key=True))


def _add_alerts() -> None:
    texts = ("endpoint", "p256dh", "auth", "host", "language")
    op.create_table(
        "subscriptions",
        sa.Column("ticket", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
    )
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("private_key", sa.Text, nullable=False),
    )


def _add_challenges() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, unique=True),
        sa.Column("organiser", sa.Text),
        sa.Column("day", sa.Date, unique=True),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
    )
    op.create_index("challenges_of_a_device", "challenges", ["organiser"])
    op.create_index("challenges_by_age", "challenges", ["made_at"])
    op.create_table(
        "entries",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("challenge", sa.Text, sa.ForeignKey("challenges.id"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("owner", "name", "name_hash")),
        sa.Column("ticket", sa.Text),
        sa.Column("taken_up_at", sa.DateTime, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("total", "turns")),
        sa.Column("lost", sa.Integer),
    )
    op.create_index("entries_of_a_challenge", "entries", ["challenge", "owner"])
    op.create_index("entries_of_a_device", "entries", ["ticket", "taken_up_at"])
    op.create_index("entries_on_a_shelf", "entries", ["owner", "name_hash"])


def _add_practice() -> None:
    op.create_table(
        "practice",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("roll", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("tried_on", sa.Date, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
    )


def _join_spellings(connection: sa.Connection) -> None:
    """Make D’Arcy and D'Arcy one player in the stored results."""
    rename = sa.text("UPDATE seats SET player = :new WHERE player = :old")
    for old in connection.scalars(sa.text("SELECT DISTINCT player FROM seats")).all():
        if (new := name_key(old)) != old:
            connection.execute(rename, {"old": old, "new": new})


def _stop_mirroring(connection: sa.Connection) -> None:
    """Schema 2 copied a party's game to each player's shelf. Those copies become markers."""
    tables = sa.MetaData()
    games, parties, members = (
        sa.Table(name, tables, autoload_with=connection) for name in ("games", "parties", "members")
    )
    for row in connection.execute(parties.select()).all():
        this, copies = parties.c.id == row.id, games.c.party == row.id
        try:
            game = record.read(row.record)
            devices = _members(row.id, game.id, json.loads(row.company))
            saved_at = connection.scalar(sa.select(sa.func.max(games.c.saved_at)).where(copies))
        except (ValueError, KeyError, TypeError):  # A damaged party leaves its copies to resume.
            connection.execute(parties.delete().where(this))
            continue
        moved_at = saved_at or clock.now()
        times = {
            "moved_at": moved_at,
            "final_at": moved_at + timedelta(days=1) if game.over else None,
            "expires_at": None
            if game.turns and not game.over
            else clock.now() + timedelta(days=30),
        }
        connection.execute(parties.update().where(this), times)
        connection.execute(members.insert(), devices)
        connection.execute(games.update().where(copies, ~games.c.finished), {"record": ""})
    op.execute("UPDATE games SET party = NULL WHERE party NOT IN (SELECT id FROM parties)")


def _members(party_id: str, game_id: str, company: dict[str, Any]) -> list[dict[str, str]]:
    return [
        {
            "party": party_id,
            "ticket": device["ticket"],
            "owner": (owner := device["owner"]),
            "game_id": game_id if owner == company["founder"] else fork_id(game_id, owner),
        }
        for device in company["devices"]
        if device["role"] != "watcher"
    ]
