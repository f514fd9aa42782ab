"""Reading and writing, with a timeout. Any fault of the database's own raises Unavailable."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.game.words import Message
from app.storage.backends import backend_for
from app.storage.faults import DAMAGED, LOCKED, NO_ANSWER, Unavailable, explain
from app.storage.pool import Pool
from app.storage.versions import OLDER, bring_up_to_date, check_version, version_of

T = TypeVar("T")
Work = Callable[[Connection], T]

_READERS = 8
_LONG_READERS = 3

log = logging.getLogger(__name__)


class _GivenUp(Exception):
    """Rolls back a write whose caller has been told that it failed."""


class Database:
    def __init__(
        self, url: str | None, instance: Path, timeout: float, before_upgrade: Work[None]
    ) -> None:
        """Check the setting. The first connection is made on first use."""
        self._backend = backend_for(url, instance, lock_timeout=timeout / 2)
        self._before_upgrade = before_upgrade
        self.place = self._backend.place
        self.engine = self._backend.engine
        self.timeout = timeout
        self.readers = Pool(_READERS, "reader")
        self.long_readers = Pool(_LONG_READERS, "long reader")
        self.writers = Pool(self._backend.writers, "writer")
        self.write_fault: Message | None = None
        """Why the last write failed, if it did. Reads may work all the same."""
        self._fault: Message | None = None
        self._opened = False
        self._opening = threading.Lock()

    @property
    def fault(self) -> Message | None:
        """What is wrong, as far as the last use showed. A slow moment is no fault."""
        silent = max(self.readers.silent_for, self.writers.silent_for) > self.timeout
        return self._fault or (NO_ANSWER if silent else None)

    @property
    def is_stuck(self) -> bool:
        """Whether a job that timed out is still running."""
        return any(pool.is_stuck for pool in (self.readers, self.long_readers, self.writers))

    def read(self, work: Work[T], timeout: float | None = None) -> T:
        job = partial(self._use, work, writes=False)
        return self.readers.run(job, self.timeout if timeout is None else timeout)

    def read_long(self, work: Work[T], timeout: float | None = None) -> T:
        """Read in a pool of its own, so that slow statistics cannot hold up play."""
        job = partial(self._use, work, writes=False)
        return self.long_readers.run(job, 4 * self.timeout if timeout is None else timeout)

    def read_at_once(self, query: str, key: str) -> list[Any] | None:
        """Run a query with one `?` in this thread, or give None if `read` must be used.

        Every move looks up its game. With SQLite that never has to wait, so it can do without
        another thread and SQLAlchemy, which together would be a sixth of the move's cost.
        """
        usable = self._opened and not self._backend.was_replaced()
        return self._backend.fetch_at_once(query, key) if usable else None

    def write(self, work: Work[T]) -> T:
        """Do the work in one transaction. After a timeout, nothing was written or will be."""
        decision = threading.Lock()  # The first to take it decides: to commit, or to give up.
        decides = partial(decision.acquire, blocking=False)

        def unless_given_up(connection: Connection) -> T:
            result = work(connection)
            if not decides():
                raise _GivenUp
            return result

        return self.writers.run(partial(self.transact, unless_given_up), self.timeout, decides)

    def transact(self, work: Work[T]) -> T:
        """Do the work in one transaction in the caller's own thread, with no timeout."""
        try:
            result = self._use(work, writes=True)
        except Unavailable as trouble:
            self.write_fault = trouble.message
            raise
        self.write_fault = None
        return result

    def close(self) -> None:
        for pool in (self.readers, self.long_readers, self.writers):
            pool.close()
        self._backend.close_connections()

    def _use(self, work: Work[T], *, writes: bool) -> T:
        """Open the database if need be, do the work, and turn any fault into Unavailable."""
        try:
            with self._opening:
                if not self._opened or self._backend.was_replaced():
                    self._open()
            try:
                result = self._attempt(work, writes=writes)
            except DBAPIError as error:
                # A pooled connection dies when the server restarts. A commit is never repeated.
                if not (error.connection_invalidated and error.statement):
                    raise
                result = self._attempt(work, writes=writes)
        except (Unavailable, DBAPIError, PoolTimeout, OSError) as error:
            raise Unavailable(self._note_fault(getattr(error, "orig", error))) from None
        self._fault = None
        return result

    def _attempt(self, work: Work[T], *, writes: bool) -> T:
        with self.engine.begin() as connection:
            if writes:
                connection.exec_driver_sql(self._backend.begin)
                check_version(connection)  # Each time, as a newer worker may share the database.
            return work(connection)

    def _note_fault(self, cause: object) -> Message:
        fault = explain(cause)
        if fault not in (self._fault, self.write_fault):
            log.warning("The database of past games failed: %s", str(cause).partition("\n")[0])
        self._fault = fault
        if fault != LOCKED:
            self._opened = False  # Start afresh next time, as it may have been mended by then.
        if fault == DAMAGED:
            self._backend.close_connections()
            self._backend.note_damage()
        return fault

    def _open(self) -> None:
        """Check the database, and make its tables or upgrade them."""
        self._opened = False
        self._backend.close_connections()
        self._backend.check()
        with self.engine.begin() as connection:
            if version_of(connection) in (None, *OLDER):
                connection.exec_driver_sql(self._backend.begin_upgrade)
                if version_of(connection) in OLDER:  # Unless another worker got in first.
                    self._before_upgrade(connection)
                bring_up_to_date(connection)
        with self.engine.connect() as connection:
            check_version(connection)
            self._backend.tune(connection)
        self._opened = True
