"""The limit on stored games."""

import logging
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy import Connection

from app.storage.schema import games

log = logging.getLogger(__name__)


@dataclass
class Cap:
    limit: int | None = None
    reached: bool = False  # Whether the last new game was turned away.

    def has_room(self, connection: Connection) -> bool:
        stored = sa.select(sa.func.count()).where(~games.c.deleted)
        full = bool(self.limit and connection.execute(stored).scalar_one() >= self.limit)
        if full and not self.reached:
            log.warning("New games are not saved: TACTICS_MAX_GAMES (%d) is reached.", self.limit)
        self.reached = full
        return not full
