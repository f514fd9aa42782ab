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
from sqlalchemy.dialects import postgresql, sqlite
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
    begin_snapshot: str  # Every read after it sees the database as it was at one moment.
    file: Path | None = None

    @property
    def place(self) -> str:
        """Where the games are, as a file name or an address with no password in it."""
        return str(self.file or self.engine.url.set(drivername="postgresql", query={}))

    def check(self) -> None:
        """Raises Unavailable if the database must not be used."""

    def check_whole(self, connection: Connection) -> None:
        """Raises Unavailable if any part of the database is damaged, however long that takes."""

    def is_in_use(self) -> bool:
        """Whether another program is connected."""
        raise NotImplementedError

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
    begin_snapshot = "BEGIN"
    file: Path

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
        self.file = Path(str(url.database))
        self._checked: int | None = None  # The inode of the file that was found sound.
        self._damaged: tuple[int, int] | None = None

    def check(self) -> None:
        """Check a small file whole, since SQLite would go on writing to a damaged one."""
        self.file.parent.mkdir(0o700, parents=True, exist_ok=True)
        if self._damaged and self._damaged == self._fingerprint():
            raise Unavailable(DAMAGED)
        with self.engine.connect() as connection:
            file = self.file.stat()
            due = file.st_ino != self._checked and file.st_size <= _CHECKED_UP_TO
            if due and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok":
                raise Unavailable(DAMAGED)
        self._checked, self._damaged = file.st_ino, None

    def check_whole(self, connection: Connection) -> None:
        """Check the indexes too, since a damaged one hides rows with no error."""
        if connection.scalar(sa.text("PRAGMA integrity_check(1)")) != "ok":
            raise Unavailable(DAMAGED)

    def is_in_use(self) -> bool:
        """Try for an exclusive lock, which any other open connection prevents."""
        self.close_connections()
        try:
            with closing(sqlite3.connect(self.file, timeout=0)) as connection:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.Error as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
        return False

    def tune(self, connection: Connection) -> None:
        """Turn on the write-ahead log, so that readers and writers never block each other."""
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
            file = self.file.stat()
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
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = 0"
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

    def is_in_use(self) -> bool:
        others = """
            SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND usename IS NOT NULL AND pid != pg_backend_pid()
        """
        self.close_connections()
        with self.engine.connect() as connection:
            return bool(connection.scalar(sa.text(others)))


def backend_for(setting: str | None, instance: Path, lock_timeout: float) -> Backend:
    """The backend that the setting names, or with none, a SQLite file in the instance folder."""
    if not setting:
        return sqlite_file(instance / "games.sqlite3", lock_timeout)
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


def sqlite_file(file: Path, lock_timeout: float = 5) -> Sqlite:
    return Sqlite(URL.create("sqlite", database=str(file)), lock_timeout)


def insert_unless_there(connection: Connection, table: sa.Table) -> sa.Insert:
    return _insert(connection, table).on_conflict_do_nothing()


def insert_or_replace(connection: Connection, table: sa.Table, row: dict[str, Any]) -> sa.Insert:
    insert = _insert(connection, table).values(row)
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=row)


def _insert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
