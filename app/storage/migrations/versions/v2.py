"""Trails and delete markers; short games and players who left; games on several devices."""

import sqlalchemy as sa
from alembic import op

from app.game.names import name_key
from app.game.scoring import BOXES

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("games", sa.Column("trail", sa.Text, nullable=False, server_default=""))
    op.add_column("games", _no("deleted"))
    op.drop_index("games_on_a_shelf", "games")
    op.create_index("games_on_a_shelf", "games", ["owner", "deleted", "saved_at", "id"])
    op.drop_index("seats_by_player", "seats")
    with op.batch_alter_table("seats") as seats:
        seats.add_column(_no("short"))
        seats.add_column(_no("alone"))
        for column in ("place", *map(str, BOXES)):
            seats.alter_column(column, existing_type=sa.Integer, nullable=True)
    figures = ["total", "won", "upper_bonus", "five_kinds", "place", "short", "alone", "mode"]
    op.create_index("seats_by_player", "seats", ["owner", "player", "finished_at", *figures])
    op.execute(
        "UPDATE seats SET alone = TRUE"
        " WHERE game_id IN (SELECT game_id FROM seats GROUP BY game_id HAVING count(*) = 1)"
    )
    op.add_column("games", sa.Column("party", sa.Text))
    op.create_index("games_of_a_party", "games", ["party"])
    op.create_table(
        "parties",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("company", sa.Text, nullable=False),
    )
    _match_names_anew()


def _no(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _match_names_anew() -> None:
    """More unseen marks are now ignored, and a player whose name has one must keep their games."""
    connection, seats = op.get_bind(), sa.table("seats", sa.column("player"))
    for old in connection.scalars(sa.select(seats.c.player).distinct()).all():
        kind, _, name = old.partition(" ")
        if (new := f"{kind} {name_key(name)}") != old:
            connection.execute(seats.update().where(seats.c.player == old).values(player=new))
