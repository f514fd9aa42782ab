"""The positions that have been tried in practice, and how each went."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.storage.backends import insert_or_replace
from app.storage.schema import practice


class Position(NamedTuple):
    """One roll of a finished game. Both numbers count from 1."""

    game_id: str
    turn: int
    roll: int


class Try(NamedTuple):
    tried_on: date
    solved: bool

    def is_due(self, today: date) -> bool:
        return not self.solved and self.tried_on < today


def note_try(connection: Connection, position: Position, new: Try) -> None:
    """Store how a try went. Only a day's first counts, since the answer is shown after it."""
    query = sa.select(*practice.c[Try._fields]).filter_by(**position._asdict())
    last = connection.execute(query).first()
    if not last or Try(*last).is_due(new.tried_on):
        row = position._asdict() | new._asdict()
        connection.execute(insert_or_replace(connection, practice, row))


def forget(connection: Connection, game_id: str) -> None:
    connection.execute(practice.delete().where(practice.c.game_id == game_id))
