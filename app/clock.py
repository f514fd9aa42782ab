"""The time, as the database keeps it."""

import time
from datetime import UTC, datetime


def now() -> datetime:
    """In UTC, with no time zone attached."""
    return datetime.fromtimestamp(time.time(), UTC).replace(tzinfo=None)
