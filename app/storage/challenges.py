"""Challenges in the database. The daily game is one too, made when its first card is started."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app import clock
from app.game.errors import Refused
from app.party.invitation import new_code
from app.storage.backends import insert_unless_there
from app.storage.cap import NO_ROOM, Cap
from app.storage.schema import challenges, entries

OPEN_FOR = timedelta(days=30)


class Challenge(NamedTuple):
    id: str
    code: str | None
    organiser: str | None
    day: date | None  # Only the daily game has one.
    made_at: datetime
    closed: bool = False  # By its organiser.

    @classmethod
    def daily(cls, day: date, challenge_id: str = "") -> "Challenge":
        return cls(challenge_id, None, None, day, clock.now())

    @property
    def has_lapsed(self) -> bool:
        return self.day < clock.today() if self.day else clock.now() > self.made_at + OPEN_FOR

    @property
    def is_open(self) -> bool:
        """Whether a new card may be started. One that has been started can always be finished."""
        return not (self.closed or self.has_lapsed)


_ALL = sa.select(*challenges.c[Challenge._fields])


def get(connection: Connection, challenge_id: str, *, lock: bool = False) -> Challenge | None:
    query = _ALL.where(challenges.c.id == challenge_id)
    return _first(connection, query.with_for_update() if lock else query)


def with_code(connection: Connection, code: str) -> Challenge | None:
    return _first(connection, _ALL.where(challenges.c.code == code))


def of_day(connection: Connection, day: date) -> Challenge:
    """That day's daily game. It has no id yet if nobody has started a card."""
    query = _ALL.where(challenges.c.day == day)
    return _first(connection, query) or Challenge.daily(day)


def of_device(connection: Connection, ticket: str, most: int) -> list[Challenge]:
    """The latest challenges that this device made or has a card in, without daily games."""
    ids = sa.union(
        sa.select(challenges.c.id).where(challenges.c.organiser == ticket),
        sa.select(entries.c.challenge).where(entries.c.ticket == ticket),
    )
    query = _ALL.where(challenges.c.id.in_(ids), challenges.c.day.is_(None))
    rows = connection.execute(query.order_by(challenges.c.made_at.desc()).limit(most))
    return [Challenge(*row) for row in rows]


def not_lapsed(connection: Connection) -> dict[str, Challenge]:
    recent = (Challenge(*row) for row in connection.execute(_ALL.where(~_is_old())))
    return {it.id: it for it in recent if not it.has_lapsed}


def with_ids(connection: Connection, ids: list[str]) -> dict[str, Challenge]:
    rows = connection.execute(_ALL.where(challenges.c.id.in_(ids)))
    return {row.id: Challenge(*row) for row in rows}


def make(connection: Connection, challenge_id: str, organiser: str, cap: Cap) -> Challenge:
    """Make a challenge, and clear away those that have lapsed with nobody in them."""
    has_entries = sa.exists().where(entries.c.challenge == challenges.c.id)
    connection.execute(challenges.delete().where(_is_old(), ~has_entries))
    stored = sa.select(sa.func.count(challenges.c.code))
    if cap.limit and connection.execute(stored).scalar_one() >= cap.limit:
        raise Refused(NO_ROOM)
    challenge = Challenge(challenge_id, new_code(), organiser, None, clock.now())
    connection.execute(challenges.insert(), challenge._asdict())
    return challenge


def make_daily(connection: Connection, day: date, challenge_id: str) -> Challenge:
    """Make that day's daily game, or give the one that another request has just made."""
    row = Challenge.daily(day, challenge_id)._asdict()
    connection.execute(insert_unless_there(connection, challenges), row)
    return of_day(connection, day)


def set_closed(connection: Connection, challenge_id: str, *, closed: bool) -> None:
    this = challenges.update().where(challenges.c.id == challenge_id)
    connection.execute(this.values(closed=closed))


def delete(connection: Connection, challenge_id: str) -> None:
    """Delete a challenge. Its cards stay on their players' shelves, as ordinary games."""
    get(connection, challenge_id, lock=True)  # So that nobody enters meanwhile.
    connection.execute(entries.delete().where(entries.c.challenge == challenge_id))
    connection.execute(challenges.delete().where(challenges.c.id == challenge_id))


def _is_old() -> sa.ColumnElement[bool]:
    return challenges.c.made_at < clock.now() - OPEN_FOR


def _first(connection: Connection, query: sa.Executable) -> Challenge | None:
    row = connection.execute(query).first()
    return Challenge(*row) if row else None
