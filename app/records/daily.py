"""A shelf's daily games over time: its last days, and each person's streak."""

from collections.abc import Container
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.game import ROUNDS
from app.game.names import name_key
from app.records.merged_names import MergedNames
from app.storage.entries import name_hash
from app.storage.schema import challenges, entries

DAYS_SHOWN = 30

_CARDS = (
    sa.select(challenges.c.day, entries.c.name, entries.c.total)
    .join_from(entries, challenges)
    .where(challenges.c.day.is_not(None), entries.c.name != "")
)


class Result(NamedTuple):
    day: date
    name: str
    total: int


class Streak(NamedTuple):
    name: str
    days: int
    played_today: bool


def results(connection: Connection, names: MergedNames, only: str | None = None) -> list[Result]:
    """The finished cards, the latest day first and each day's best first. `only` is a name."""
    query = _CARDS.where(entries.c.owner == names.owner, entries.c.turns == ROUNDS)
    if only:
        spellings = names.spellings(names.counts_as(only))
        query = query.where(entries.c.name_hash.in_(map(name_hash, spellings)))
    rows = connection.execute(query.order_by(challenges.c.day.desc(), entries.c.total.desc()))
    return [Result(day, names.counts_as(name), total) for day, name, total in rows]


def last_name_on(connection: Connection, ticket: str) -> str | None:
    """The name under which this device last played a daily game."""
    query = _CARDS.where(entries.c.ticket == ticket).order_by(entries.c.taken_up_at.desc())
    row = connection.execute(query.limit(1)).first()
    return row.name if row else None


def last_days(found: list[Result], today: date) -> dict[date, list[Result]]:
    days: dict[date, list[Result]] = {}
    for result in found:
        if (today - result.day).days < DAYS_SHOWN:
            days.setdefault(result.day, []).append(result)
    return days


def streaks(found: list[Result], today: date) -> list[Streak]:
    """The streak of everyone who has one, the longest first."""
    people: dict[str, tuple[str, set[date]]] = {}
    for day, name, _ in found:
        people.setdefault(name_key(name), (name, set()))[1].add(day)
    everyone = (
        Streak(name, _in_a_row(days, today), today in days) for name, days in people.values()
    )
    return sorted((it for it in everyone if it.days), key=lambda it: -it.days)


def _in_a_row(days: Container[date], today: date) -> int:
    """A streak that reaches yesterday still stands, since today can yet be played."""
    last = today if today in days else today - timedelta(days=1)
    return next(back for back in count() if last - timedelta(days=back) not in days)
