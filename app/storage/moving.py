"""Moving all that one shelf holds to another."""

import sqlalchemy as sa
from sqlalchemy import Connection

from app.storage import saved_games
from app.storage.schema import browsers, entries, games, imports, members, merges, seats

_AFTER_THE_ID = len("3 ") + 32 + 1  # Where a record goes on, counting from 1.


def move_shelf(connection: Connection, old: str, new: str) -> None:
    """Move all of one shelf's games and browsers to another. A game that both have stays one."""
    other = games.alias("other")
    played_together = sa.exists().where(
        other.c.owner == new,
        other.c.finished,
        other.c.party == games.c.party,
        sa.func.substr(other.c.record, _AFTER_THE_ID)
        == sa.func.substr(games.c.record, _AFTER_THE_ID),
    )
    query = sa.select(games.c.id).where(games.c.owner == old, games.c.finished, played_together)
    for game_id in connection.scalars(query).all():
        saved_games.delete(connection, old, game_id)
    for table in (games, seats, members, merges, imports, entries):
        connection.execute(table.update().where(table.c.owner == old).values(owner=new))
    connection.execute(browsers.update().where(browsers.c.shelf == old).values(shelf=new))
