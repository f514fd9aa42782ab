"""Saving, listing and deleting games. A shelf is all the games of one owner."""

from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.game.scoring import five_alike
from app.history.players import computer_played, player_key
from app.history.schema import games, seats

PAGE_SIZE = 20


class Outcome(StrEnum):
    SAVED = "saved"
    BEHIND = "behind"  # The shelf holds this game further on, from another device.
    AT_CAP = "at_cap"
    WAITING = "waiting"


class Copy(NamedTuple):
    """A game as a shelf holds it."""

    id: str
    owner: str
    saved_at: datetime
    record: str

    @classmethod
    def of(cls, game: Game, owner: str) -> "Copy":
        return cls(game.id, owner, datetime.now(UTC).replace(tzinfo=None), record.write(game))

    def game(self) -> Game | None:
        """None if the record is damaged, or from a newer version."""
        try:
            return record.read(self.record)
        except BadRecord:
            return None


_COPIES = sa.select(games.c.id, games.c.owner, games.c.saved_at, games.c.record)
_ADVANCE = games.update().where(
    games.c.id == sa.bindparam("game"),
    games.c.revision <= sa.bindparam("up_to"),
    ~games.c.finished,  # A result stands, even if another device plays the same game on.
)


def save(connection: Connection, game: Game, copy: Copy, cap: int | None = None) -> Outcome:
    """Never overwrites a higher revision, and saving twice makes one game."""
    row = {
        "revision": game.revision,
        "finished": game.over,
        "saved_at": copy.saved_at,
        "record": copy.record,
    }
    if not connection.execute(_ADVANCE, row | {"game": game.id, "up_to": game.revision}).rowcount:
        if stored := find(connection, game.id):
            return Outcome.SAVED if stored.record == copy.record else Outcome.BEHIND
        if cap and connection.execute(sa.select(sa.func.count(games.c.id))).scalar_one() >= cap:
            return Outcome.AT_CAP
        try:
            with connection.begin_nested():
                connection.execute(games.insert(), row | {"id": game.id, "owner": copy.owner})
        except IntegrityError:  # Another worker stored the game first.
            return save(connection, game, copy, cap)
    if game.over:
        owner = connection.scalar(sa.select(games.c.owner).where(games.c.id == game.id))
        connection.execute(seats.insert(), list(_seat_rows(game, str(owner), copy.saved_at)))
    return Outcome.SAVED


def find(connection: Connection, game_id: str) -> Copy | None:
    row = connection.execute(_COPIES.where(games.c.id == game_id)).first()
    return Copy(*row) if row else None


def page(connection: Connection, owner: str, number: int) -> tuple[list[Copy], bool]:
    """That page of the shelf, newest first, and whether another follows."""
    query = (
        _COPIES.where(games.c.owner == owner)
        .order_by(games.c.saved_at.desc(), games.c.id.desc())
        .offset((number - 1) * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)
    )
    copies = [Copy(*row) for row in connection.execute(query)]
    return copies[:PAGE_SIZE], len(copies) > PAGE_SIZE


def delete(connection: Connection, owner: str, game_id: str) -> bool:
    """Whether the game was on this shelf."""
    connection.execute(seats.delete().where(seats.c.game_id == game_id, seats.c.owner == owner))
    mine = games.delete().where(games.c.id == game_id, games.c.owner == owner)
    return bool(connection.execute(mine).rowcount)


def _seat_rows(game: Game, owner: str, finished_at: datetime) -> Iterator[dict[str, Any]]:
    for seat, card in enumerate(game.cards):
        yield {
            "game_id": game.id,
            "seat": seat + 1,
            "owner": owner,
            "finished_at": finished_at,
            "mode": game.mode.id,
            "joker": game.joker.id,
            "player": player_key(game, seat),
            "name": game.seats[seat].name,
            "computer": computer_played(game, seat),
            "won": int(game.won(seat)),
            "place": game.places[seat],
            "total": card.total,
            "upper_bonus": card.upper_bonus,
            "five_kind_bonus": card.five_kind_bonus,
            "five_kinds": sum(five_alike(turn.dice) for turn in game.turns_of(seat)),
            **{str(box): points for box, points in card.written.items()},
        }
