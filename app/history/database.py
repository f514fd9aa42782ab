"""Opening SQLite or PostgreSQL, and saying what is wrong when that fails."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import ArgumentError

from app.history.schema import VERSION, metadata, schema_version
from app.settings import BadSetting

T = TypeVar("T")

_LOCK_PATIENCE = 0.5  # Seconds.
_CREATION_LOCK = 0x7AC71C5  # Any number will do, if every process uses the same.
_POSTGRES_LIMITS = {"connect_timeout": "3", "tcp_user_timeout": "10000"}

_DAMAGED = "is damaged, and has been left as it is"
# By the start of SQLite's error name, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): "is locked by another program",
    ("SQLITE_FULL", "53100"): "is full",
    ("SQLITE_READONLY", "25006", "42501"): "is read-only",
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONSTRAINT", "XX", "23"): _DAMAGED,
    ("SQLITE_ERROR", "42"): "does not hold the tables that Tactics expects",
}

log = logging.getLogger(__name__)


class Unavailable(Exception):
    """Past games cannot be read or saved now. The message is fit for any visitor to see."""


class Database:
    def __init__(self, url: str | None, instance: Path) -> None:
        """Checks the setting, but connects only on first use."""
        default = URL.create("sqlite", database=str(instance / "games.sqlite3"))
        self.engine = _engine(url or default)
        self._sqlite = self.engine.dialect.name == "sqlite"
        self._opened = False

    def run(self, work: Callable[[Connection], T]) -> T:
        """Do the work in one transaction, or raise Unavailable."""
        try:
            if not self._opened:
                self._open()
            with self.engine.begin() as connection:
                _check_version(connection)  # Each time: a newer worker may share the database.
                return work(connection)
        except Exception as error:  # A garbled cell, for one, raises no database error.
            # Start afresh next time: the file may have been mended, or the server restarted.
            self._opened = False
            self.engine.dispose()
            cause = getattr(error, "orig", error)
            log.warning("The database of past games failed: %s", str(cause).partition("\n")[0])
            raise (error if isinstance(error, Unavailable) else _explained(cause)) from None

    def _open(self) -> None:
        if self._sqlite:
            Path(str(self.engine.url.database)).parent.mkdir(0o700, parents=True, exist_ok=True)
        with self.engine.begin() as connection:
            # SQLite would go on writing to a file that is damaged only in parts.
            if self._sqlite and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok":
                raise Unavailable(f"The database {_DAMAGED}.")
            if not _has_schema(connection):
                # Several processes may get here at once; the lock lets one of them create.
                lock = f"SELECT pg_advisory_xact_lock({_CREATION_LOCK})"
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else lock)
                if not _has_schema(connection):
                    metadata.create_all(connection, checkfirst=False)
                    connection.execute(schema_version.insert().values(version=VERSION))
        self._opened = True


def _engine(setting: str | URL) -> Engine:
    allowed = "TACTICS_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    try:
        url = sa.make_url(setting)
    except (ArgumentError, ValueError):
        raise BadSetting(allowed) from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        # Not in WAL mode, which would miss damage to the file and later write over it.
        return sa.create_engine(url, connect_args={"timeout": _LOCK_PATIENCE})
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise BadSetting(allowed)
    url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_LIMITS, **url.query})
    try:
        engine = sa.create_engine(url, pool_pre_ping=True)
    except ImportError:
        raise BadSetting("PostgreSQL needs an extra: run pip install '.[postgres]'.") from None
    sa.event.listen(engine, "connect", _limit_waiting)
    return engine


def _limit_waiting(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{_LOCK_PATIENCE}s'; SET statement_timeout = '20s'")
    connection.commit()


def _has_schema(connection: Connection) -> bool:
    return schema_version.name in sa.inspect(connection).get_table_names()


_READ_VERSION = sa.select(schema_version.c.version)


def _check_version(connection: Connection) -> None:
    if (found := connection.scalar(_READ_VERSION)) != VERSION:
        raise Unavailable(
            f"The database has schema version {found}, and this program knows version {VERSION}."
            " It has been left untouched: a newer Tactics will open it."
        )


def _explained(cause: object) -> Unavailable:
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    known = (words for codes, words in _CAUSES.items() if code.startswith(codes))
    otherwise = _DAMAGED if isinstance(cause, ValueError | TypeError) else "cannot be reached"
    return Unavailable(f"The database {next(known, otherwise)}.")
