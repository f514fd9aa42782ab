"""The limit on stored games."""

import logging
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.words import Message
from app.storage.schema import games

NO_ROOM = Message("That cannot be done, because this server has no room for more games.")

log = logging.getLogger(__name__)


@dataclass
class Cap:
    limit: int | None = None
    reached: bool = False  # As far as this process last saw.

    def has_room(self, connection: Connection, new_games: int = 1) -> bool:
        if not self.limit:
            return True
        stored = connection.execute(sa.select(sa.func.count()).where(~games.c.deleted)).scalar_one()
        if stored >= self.limit and not self.reached:
            log.warning("New games are not saved: TACTICS_MAX_GAMES (%d) is reached.", self.limit)
        self.reached = stored >= self.limit
        return stored + new_games <= self.limit
