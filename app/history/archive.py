"""The way to the database. One thread uses it, so that no request waits longer than it chose to."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from app.game.game import Game
from app.history import shelf
from app.history.database import Database, Unavailable
from app.history.shelf import Copy, Outcome

T = TypeVar("T")

# Seconds of patience.
AT_ONCE = 0.25
A_MOMENT = 3.0

_MAX_ASKERS = 4
_MAX_QUEUED = 64
_MAX_UNSAVED = 1000
_NO_ANSWER = "The database is not answering."

log = logging.getLogger(__name__)


@dataclass
class _Save:
    game: Game
    copy: Copy
    outcome: Outcome = Outcome.WAITING


class Archive:
    def __init__(self, database: Database, cap: int | None = None) -> None:
        self.database = database
        self.cap = cap
        self.trouble: str | None = None
        """What is wrong with the database, as far as its last use showed."""
        self._unsaved: dict[str, _Save] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "archive")
        self._jobs: set[Future[Any]] = set()
        self._askers = threading.BoundedSemaphore(_MAX_ASKERS)

    def save(self, game: Game, owner: str) -> Outcome:
        """Never raises. A save that fails waits in memory for the next use of the database."""
        save = _Save(game, Copy.of(game, owner))
        with self._lock:
            waiting = self._unsaved.pop(game.id, save)
            self._unsaved[game.id] = waiting if waiting.game.revision > game.revision else save
            if len(self._unsaved) > _MAX_UNSAVED:
                del self._unsaved[next(iter(self._unsaved))]
                log.warning("Too many saves are waiting for the database; the oldest was dropped.")
        # Behind other work, or after a fault, the answer is not worth holding up the table for.
        worth_waiting = not self.trouble and all(job.done() for job in self._jobs.copy())
        try:
            self._wait_for(self._catch_up, AT_ONCE if worth_waiting else AT_ONCE / 10)
        except Unavailable as trouble:
            if worth_waiting:
                self.trouble = str(trouble)
                log.warning("The database of past games did not answer a save in time.")
        return save.outcome

    def ask(self, work: Callable[[Connection], T], patience: float = A_MOMENT) -> T:
        """The result of the work, done after any waiting saves. Raises Unavailable."""
        deadline = time.monotonic() + patience

        def job() -> T:
            self._catch_up()
            if time.monotonic() > deadline:  # The visitor has been told that nothing happened.
                raise Unavailable(_NO_ANSWER)
            return self._run(work)

        # Few may wait at once, or a silent database would leave the server no thread for play.
        if not self._askers.acquire(timeout=AT_ONCE):
            raise Unavailable(self.trouble or _NO_ANSWER)
        try:
            return self._wait_for(job, patience)
        finally:
            self._askers.release()

    def find(self, game_id: str) -> Copy | None:
        """The latest copy, which is the waiting one if the database reads but does not write."""
        stored = self.ask(partial(shelf.find, game_id=game_id))
        waiting = self._unsaved.get(game_id)
        return waiting.copy if waiting else stored

    def delete(self, owner: str, game_id: str) -> bool:
        deleted = self.ask(lambda connection: shelf.delete(connection, owner, game_id))
        if deleted:
            with self._lock:
                self._unsaved.pop(game_id, None)
        return deleted

    def open_ahead(self) -> None:
        """Connect in the background, so that the log tells of trouble before anyone plays."""
        self._thread.submit(self._run, lambda connection: None)

    def finish(self) -> bool:
        """A last try at the waiting saves. False if the thread is stuck in the database."""
        try:
            self._wait_for(self._catch_up, A_MOMENT)
        except Unavailable:
            return False
        finally:
            if self._unsaved:
                log.warning("Stopping with %d games not saved.", len(self._unsaved))
        return True

    def _wait_for(self, job: Callable[[], T], patience: float) -> T:
        if len(self._jobs) < _MAX_QUEUED:
            future = self._thread.submit(job)
            self._jobs.add(future)
            future.add_done_callback(self._jobs.discard)
            with contextlib.suppress(TimeoutError):
                return future.result(patience)
        raise Unavailable(self.trouble or _NO_ANSWER)

    def _run(self, work: Callable[[Connection], T]) -> T:
        try:
            return self.database.run(work)
        except Unavailable as trouble:
            self.trouble = str(trouble)
            raise

    def _catch_up(self) -> None:
        with self._lock:
            saves = list(self._unsaved.values())
        with contextlib.suppress(Unavailable):
            # Newest first, so that one which can never be saved blocks no later one.
            for save in reversed(saves):
                work = partial(shelf.save, game=save.game, copy=save.copy, cap=self.cap)
                save.outcome = self._run(work)
                with self._lock:
                    if self._unsaved.get(save.game.id) is save:
                        del self._unsaved[save.game.id]
            self.trouble = None
