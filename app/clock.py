"""The time, as the database keeps it."""

import time
from datetime import UTC, date, datetime


def now() -> datetime:
    """The time in UTC, with no time zone attached."""
    return datetime.fromtimestamp(time.time(), UTC).replace(tzinfo=None)


def today() -> date:
    """The date in the server's time zone."""
    return date.fromtimestamp(time.time())


def moment_of(day: date, nth: int = 0) -> datetime:
    """A day with no known time is kept as its noon, in UTC. `nth` orders that day's games."""
    return datetime(day.year, day.month, day.day, 12, microsecond=nth)


def is_only_a_day(moment: datetime) -> bool:
    return moment.replace(microsecond=0) == moment_of(moment.date())


def day_of(moment: datetime) -> date:
    """The date of a stored moment in the server's time zone, which at home is the household's."""
    return (moment if is_only_a_day(moment) else moment.replace(tzinfo=UTC).astimezone()).date()


def start_of(year: int) -> datetime:
    """When that year began in the server's time zone, in UTC."""
    return datetime(year, 1, 1).astimezone(UTC).replace(tzinfo=None)
