"""The way to the database, on which no request waits longer than it chose to."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from app.game.game import Game
from app.history import parties, shelf
from app.history.database import NO_ANSWER, Database, Unavailable
from app.history.outbox import Outbox
from app.history.shelf import Copy, Outcome, Save

T = TypeVar("T")

# Seconds of patience. The first leaves room, within a quarter of a second, to draw the page.
AT_ONCE = 0.2
A_MOMENT = 3.0

_MAX_ASKERS = 4


class Archive:
    def __init__(
        self, database: Database, cap: int | None = None, folder: Path | None = None
    ) -> None:
        """Saves that have to wait are also kept in the folder, if there is one."""
        self.database = database
        self.cap = cap
        self.outbox = Outbox(database, cap, folder)
        self._askers = threading.BoundedSemaphore(_MAX_ASKERS)

    @property
    def trouble(self) -> str | None:
        """What is wrong with the database, as far as its last use showed."""
        return self.outbox.trouble or self.database.fault

    def save(self, game: Game, owner: str) -> Outcome:
        """For a program that is a game's only writer. Never raises: a save that fails waits."""
        return self.outbox.send(Save(game, Copy.of(game, owner), by_revision=True), AT_ONCE).outcome

    def ask(self, work: Callable[[Connection], T], patience: float = A_MOMENT) -> T:
        """The result of the work, done after any waiting saves. Raises Unavailable."""
        deadline = time.monotonic() + patience
        # Few may wait at once, or a silent database would leave the server no thread for play.
        if not self._askers.acquire(timeout=min(patience, AT_ONCE)):
            raise Unavailable(self.trouble or NO_ANSWER)
        answer: Future[T] = Future()

        def in_time(connection: Connection) -> T:
            result = work(connection)
            if not answer.set_running_or_notify_cancel():
                raise Unavailable(NO_ANSWER)  # The visitor was told that nothing happened.
            return result

        def job() -> None:
            try:
                self.outbox.catch_up(patience / 2)
                answer.set_result(self.database.run(in_time))
            except Exception as error:
                if not answer.cancelled():
                    answer.set_exception(error)
            finally:
                self._askers.release()

        threading.Thread(target=job, name="asker", daemon=True).start()
        try:
            return answer.result(deadline - time.monotonic())
        except TimeoutError:
            answer.cancel()
            raise Unavailable(self.trouble or NO_ANSWER) from None

    def find(self, game_id: str) -> Copy | None:
        """The latest copy, which is the waiting one if the database reads but does not write."""
        stored = self.ask(partial(shelf.find, game_id=game_id))
        waiting = self.outbox.latest(game_id)
        return waiting.copy if waiting else stored

    def delete(self, owner: str, game_id: str) -> bool:
        def work(connection: Connection) -> bool:
            parties.withdraw(connection, owner, game_id)
            return shelf.delete(connection, owner, game_id)

        deleted = self.ask(work)
        self.outbox.at_cap &= not deleted
        return deleted

    def open_ahead(self) -> None:
        """Connect in the background, so that the log tells of trouble before anyone plays."""

        def connect() -> None:
            with suppress(Unavailable):
                self.database.run(lambda connection: None)

        threading.Thread(target=connect, name="opener", daemon=True).start()

    def finish(self) -> bool:
        """A last try at the waiting saves. False if the database does not answer."""
        return self.outbox.finish(A_MOMENT)
