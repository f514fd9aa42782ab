"""Opening SQLite or PostgreSQL, and saying what is wrong when that fails."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.game.words import Message
from app.history.schema import VERSION, metadata, schema_version
from app.settings import BadSetting

T = TypeVar("T")

_OLDER = range(1, VERSION)
_LOCK_PATIENCE = 0.5  # Seconds.
_SCHEMA_LOCK = 0x7AC71C5  # Any number will do, if every process uses the same.
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    "connect_timeout": "3",
    # These notice, within eight seconds, a link that drops in mid-query.
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "keepalives_count": "5",
    "tcp_user_timeout": "8000",
}

NO_ANSWER = Message("The database is not answering.")
_LOCKED = Message("The database is locked by another program.")
_DAMAGED = Message("The database is damaged, and has been left as it is.")
# By the start of SQLite's error name, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): _LOCKED,
    ("SQLITE_FULL", "53100"): Message("The database is full."),
    ("SQLITE_READONLY", "25006", "42501"): Message("The database is read-only."),
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONSTRAINT", "XX", "23"): _DAMAGED,
    ("SQLITE_ERROR", "42"): Message("The database does not hold the tables that Tactics expects."),
    ("22P05",): Message("The database’s encoding cannot store a player’s name. It needs UTF8."),
}

log = logging.getLogger(__name__)


class Unavailable(Exception):
    """Past games cannot be read or saved now. The message is fit for any visitor to see."""

    @property
    def message(self) -> str:
        """As it was given, so a Message can still be translated."""
        found: str = self.args[0]
        return found


class Database:
    def __init__(self, url: str | None, instance: Path) -> None:
        """Checks the setting, but connects only on first use."""
        default = URL.create("sqlite", database=str(instance / "games.sqlite3"))
        self.engine = _engine(url or default)
        self.fault: str | None = None
        """Why its last use failed, if it did."""
        self._sqlite = self.engine.dialect.name == "sqlite"
        self._opened = False
        self._opening = threading.Lock()

    def run(self, work: Callable[[Connection], T]) -> T:
        """Do the work in one transaction. A fault of the database's own raises Unavailable."""
        try:
            with self._opening:
                if not self._opened:
                    self._open()
            with self.engine.begin() as connection:
                _check_version(connection)  # Each time: a newer worker may share the database.
                result = work(connection)
        except (Unavailable, DBAPIError, PoolTimeout, OSError) as error:
            cause = getattr(error, "orig", error)
            fault = error.message if isinstance(error, Unavailable) else _explained(cause)
            if fault != self.fault:
                log.warning("The database of past games failed: %s", str(cause).partition("\n")[0])
            self.fault = fault
            if fault not in (_LOCKED, NO_ANSWER):
                # Start afresh next time: the file may have been mended, or the server restarted.
                self._opened = False
                self.engine.dispose()
            raise Unavailable(fault) from None
        self.fault = None
        return result

    def _open(self) -> None:
        if self._sqlite:
            Path(str(self.engine.url.database)).parent.mkdir(0o700, parents=True, exist_ok=True)
        with self.engine.begin() as connection:
            # SQLite would go on writing to a file that is damaged only in parts.
            if self._sqlite and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok":
                raise Unavailable(_DAMAGED)
            if _version(connection) in (None, *_OLDER):
                # Several processes may get here at once; the lock lets one of them do the work.
                lock = f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})"
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else lock)
                _bring_up_to_date(connection)
        self._opened = True


def _bring_up_to_date(connection: Connection) -> None:
    if (version := _version(connection)) is None:
        metadata.create_all(connection, checkfirst=False)
        connection.execute(schema_version.insert().values(version=VERSION))
    elif version in _OLDER:
        from app.history import migrations  # Here, since Alembic takes a fifth of a second to load.

        log.info("Upgrading the database of past games from schema version %d.", version)
        migrations.upgrade(connection, version)


def _engine(setting: str | URL) -> Engine:
    allowed = "TACTICS_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE."
    try:
        url = sa.make_url(setting)
    except (ArgumentError, ValueError):
        raise BadSetting(allowed) from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        # Not in WAL mode, which would miss damage to the file and later write over it.
        engine = sa.create_engine(url, connect_args={"timeout": _LOCK_PATIENCE})
        sa.event.listen(engine, "connect", _read_any_text)
        return engine
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise BadSetting(allowed)
    url = url.set(drivername="postgresql+psycopg", query={**_POSTGRES_OPTIONS, **url.query})
    try:
        engine = sa.create_engine(url, pool_pre_ping=True)
    except ImportError:
        raise BadSetting("PostgreSQL needs an extra: run pip install '.[postgres]'.") from None
    sa.event.listen(engine, "connect", _limit_waiting)
    return engine


def _read_any_text(connection: Any, _record: object) -> None:
    """Or one garbled cell would fail every query that meets it."""
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")


def _limit_waiting(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{_LOCK_PATIENCE}s'; SET statement_timeout = '20s'")
    connection.commit()


_READ_VERSION = sa.select(schema_version.c.version)


def _version(connection: Connection) -> int | None:
    made = schema_version.name in sa.inspect(connection).get_table_names()
    return connection.scalar(_READ_VERSION) if made else None


def _check_version(connection: Connection) -> None:
    if (found := connection.scalar(_READ_VERSION)) != VERSION:
        raise Unavailable(
            Message(
                "The database has schema version %(found)s, and this program knows version"
                " %(known)s. It has been left untouched: a newer Tactics will open it.",
                found=found,
                known=VERSION,
            )
        )


def _explained(cause: object) -> Message:
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    known = (words for codes, words in _CAUSES.items() if code.startswith(codes))
    return next(known, Message("The database cannot be reached."))
