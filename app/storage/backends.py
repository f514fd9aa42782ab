"""What differs between SQLite and PostgreSQL.

Both engines are in autocommit mode, so that a read is one round trip. A write sends `begin`.
"""

import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from app.settings import BadSetting
from app.storage.faults import DAMAGED, Unavailable

_OLDEST_SQLITE = (3, 30)  # The first that has FILTER, which the records use.
_CHECKED_UP_TO = 10_000_000  # Bytes. Checking a larger file whole would hold up the start.
_SQLITE_PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    -- Each commit is copied to the main file at once, so that the file alone is whole,
    -- and no deleted name lingers in the write-ahead log.
    PRAGMA wal_autocheckpoint = 1;
    PRAGMA journal_size_limit = 0;
"""
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    "connect_timeout": "3",
    # These notice, within eight seconds, a link that drops in mid-query.
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "keepalives_count": "5",
    "tcp_user_timeout": "8000",
}
_ENGINE_OPTIONS = {"isolation_level": "AUTOCOMMIT", "pool_size": 16}


class Backend:
    engine: Engine
    writers: int  # How many threads can usefully write at once.
    begin: str
    begin_upgrade: str  # Makes any other process that wants to upgrade the schema wait.

    def check(self) -> None:
        """Raises Unavailable if the database must not be used."""

    def tune(self, connection: Connection) -> None:
        """Called once the database is known to be sound, and ours."""

    def fetch_at_once(self, query: str, key: str) -> list[Any] | None:
        """The rows, if they can be had with no risk of waiting."""
        return None

    def close_connections(self) -> None:
        self.engine.dispose()

    def note_damage(self) -> None:
        """Called when a query has met damage."""

    def was_replaced(self) -> bool:
        """Whether the open connections lead to a database that is no longer in its place."""
        return False


class Sqlite(Backend):
    writers = 1
    begin = begin_upgrade = "BEGIN IMMEDIATE"

    def __init__(self, url: URL, lock_timeout: float) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise BadSetting(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Tactics needs 3.30 or later."
            )
        self.engine = sa.create_engine(
            url, connect_args={"timeout": lock_timeout}, **_ENGINE_OPTIONS
        )
        sa.event.listen(self.engine, "connect", self._set_up)
        self._impatient = sa.create_engine(
            url, connect_args={"timeout": 0}, pool_use_lifo=True, max_overflow=-1
        )
        self._file = Path(str(url.database))
        self._checked: int | None = None  # The inode of the file that was found sound.
        self._damaged: tuple[int, int] | None = None

    def check(self) -> None:
        """SQLite would go on writing to a file that is damaged only in parts."""
        self._file.parent.mkdir(0o700, parents=True, exist_ok=True)
        if self._damaged and self._damaged == self._fingerprint():
            raise Unavailable(DAMAGED)
        with self.engine.connect() as connection:
            file = self._file.stat()
            due = file.st_ino != self._checked and file.st_size <= _CHECKED_UP_TO
            if due and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok":
                raise Unavailable(DAMAGED)
        self._checked, self._damaged = file.st_ino, None

    def tune(self, connection: Connection) -> None:
        """With a write-ahead log, no reader waits for a writer, nor a writer for a reader."""
        with suppress(OperationalError):  # A file that is read-only or locked can still be read.
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def fetch_at_once(self, query: str, key: str) -> list[Any] | None:
        with suppress(sqlite3.Error, DBAPIError), closing(self._impatient.raw_connection()) as raw:
            cursor = raw.cursor()
            cursor.execute(query, (key,))
            return list(cursor.fetchall())
        return None

    def close_connections(self) -> None:
        self._impatient.dispose()
        super().close_connections()

    def note_damage(self) -> None:
        self._checked, self._damaged = None, self._fingerprint()

    def was_replaced(self) -> bool:
        found = self._fingerprint()
        return not found or found[0] != self._checked

    def _fingerprint(self) -> tuple[int, int] | None:
        with suppress(OSError):
            file = self._file.stat()
            return file.st_ino, file.st_mtime_ns
        return None

    @staticmethod
    def _set_up(connection: sqlite3.Connection, _record: object) -> None:
        # Without this, one garbled cell would fail every query that meets it.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        connection.executescript(_SQLITE_PRAGMAS)


class Postgres(Backend):
    writers = 4
    begin = "BEGIN"
    begin_upgrade = (
        "BEGIN; SET LOCAL statement_timeout = 0;"
        " SELECT pg_advisory_xact_lock(128741829)"  # Any number, if every process uses the same.
    )

    def __init__(self, url: URL, lock_timeout: float) -> None:
        url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_OPTIONS, **url.query})
        try:
            # Preparing a statement would cost a round trip of its own.
            unprepared = {"prepare_threshold": None}
            self.engine = sa.create_engine(url, connect_args=unprepared, **_ENGINE_OPTIONS)
        except ImportError:
            raise BadSetting("PostgreSQL needs an extra: run pip install '.[postgres]'.") from None

        @sa.event.listens_for(self.engine, "connect")
        def limit_waiting(connection: Any, _record: object) -> None:
            connection.execute(
                f"SET lock_timeout = '{lock_timeout}s'; SET statement_timeout = '20s'"
            )
            connection.commit()


def backend_for(setting: str | URL, lock_timeout: float) -> Backend:
    allowed = "TACTICS_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    try:
        url = sa.make_url(setting)
    except (ArgumentError, ValueError):
        raise BadSetting(allowed) from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return Sqlite(url, lock_timeout)
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return Postgres(url, lock_timeout)
    raise BadSetting(allowed)
