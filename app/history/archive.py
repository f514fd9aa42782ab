"""The way to the database. One thread uses it, so that no request waits longer than it chose to."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from app.game.game import Game
from app.history import shelf
from app.history.database import Database, Unavailable
from app.history.shelf import Copy, Outcome

T = TypeVar("T")

# Seconds of patience.
AT_ONCE = 0.25
A_MOMENT = 3.0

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
        """Why saves are waiting, if they are."""
        self._unsaved: dict[str, _Save] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "archive")
        self._places = threading.BoundedSemaphore(_MAX_QUEUED)

    def save(self, game: Game, owner: str) -> Outcome:
        """Never raises. A save that fails waits in memory for the next use of the database."""
        save = _Save(game, Copy.of(game, owner))
        with self._lock:
            waiting = self._unsaved.get(game.id)
            if not waiting or waiting.game.revision <= game.revision:
                self._unsaved[game.id] = save
            if len(self._unsaved) > _MAX_UNSAVED:
                del self._unsaved[next(iter(self._unsaved))]
                log.warning("Too many saves are waiting for the database; the oldest was dropped.")
        try:
            self._wait_for(self._catch_up, AT_ONCE / 10 if self.trouble else AT_ONCE)
        except Unavailable as trouble:
            self.trouble = self.trouble or str(trouble)
        return save.outcome

    def ask(self, work: Callable[[Connection], T], patience: float = A_MOMENT) -> T:
        """The result of the work, done after any waiting saves. Raises Unavailable."""
        deadline = time.monotonic() + patience

        def job() -> T:
            self._catch_up()
            if time.monotonic() > deadline:  # The visitor has been told that nothing happened.
                raise Unavailable(_NO_ANSWER)
            return self.database.run(work)

        return self._wait_for(job, patience)

    def delete(self, owner: str, game_id: str) -> bool:
        deleted = self.ask(lambda connection: shelf.delete(connection, owner, game_id))
        if deleted:
            with self._lock:
                self._unsaved.pop(game_id, None)
        return deleted

    def open_ahead(self) -> None:
        """Connect in the background, so that the log tells of trouble before anyone plays."""
        self._thread.submit(self.database.run, lambda connection: None)

    def finish(self) -> bool:
        """A last try at the waiting saves. False if the thread is stuck in the database."""
        with contextlib.suppress(Unavailable):
            self._wait_for(self._catch_up, A_MOMENT)
            return True
        return False

    def _wait_for(self, job: Callable[[], T], patience: float) -> T:
        if self._places.acquire(blocking=False):
            future: Future[T] = self._thread.submit(job)
            future.add_done_callback(lambda _: self._places.release())
            with contextlib.suppress(TimeoutError):
                return future.result(patience)
        if not self.trouble:
            log.warning("The database of past games did not answer in %.2f s.", patience)
        raise Unavailable(self.trouble or _NO_ANSWER)

    def _catch_up(self) -> None:
        with self._lock:
            saves = list(self._unsaved.values())
        for save in saves:
            try:
                work = partial(shelf.save, game=save.game, copy=save.copy, cap=self.cap)
                save.outcome = self.database.run(work)
            except Unavailable as trouble:
                self.trouble = str(trouble)
                return
            with self._lock:
                if self._unsaved.get(save.game.id) is save:
                    del self._unsaved[save.game.id]
        self.trouble = None
