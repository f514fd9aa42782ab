"""Saves on their way to the shelf. One thread sends them, and tries again until each has gone."""

import atexit
import logging
import threading
import time
from collections import deque
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.game.words import Message
from app.history import shelf, spool
from app.history.database import NO_ANSWER, Database, Unavailable
from app.history.lineage import stamp
from app.history.shelf import Outcome, Receipt, Save

RETRY = 2.0  # Seconds.
_MAX_WAITING = 1000
_SILENT = 1.0  # Seconds on one save after which the database counts as not answering.

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Letter:
    save: Save
    file: Path | None = None
    sender: str = ""
    receipt: Receipt | None = None
    failed_at: float = 0  # 0 until it has failed.


class Outbox:
    def __init__(self, database: Database, cap: int | None, folder: Path | None) -> None:
        """Takes up the saves that an earlier process left in the folder."""
        self._database, self._cap, self._folder = database, cap, folder
        self._changed = threading.Condition()
        self._letters: list[_Letter] = []
        self._thread: threading.Thread | None = None
        self._sending_since: float | None = None
        self._fault: str | None = None
        self._quiet_until = 0.0  # Keeps a slow minute to one line of the log.
        self.deleted: deque[str] = deque(maxlen=_MAX_WAITING)
        """Games lately found deleted, for a page that may not ask the database."""
        self.at_cap = False
        """Whether the last new game was turned away."""
        if folder and (left := sorted(spool.read(folder), key=lambda it: it[1].copy.saved_at)):
            with self._changed:
                self._letters = [_Letter(save, file) for file, save in left]
                self._wake()

    @property
    def trouble(self) -> str | None:
        """Why saves are waiting, if any are."""
        return self._fault or (NO_ANSWER if self._busy_for() > _SILENT else None)

    def send(
        self, save: Save, patience: float, *, durable: bool = True, sender: str = ""
    ) -> Receipt:
        """The shelf's answer if it comes in time. If not, the save waits: on disk, if `durable`."""
        letter = _Letter(save, sender=sender)
        with self._changed:
            if save.refusable and (first_try := self._first_try(letter)):
                return Receipt(Outcome.BEHIND, save.game.id, first_try.game)
            self._letters.append(letter)
            self._wake()
            if self._busy_for() < patience:  # Otherwise it is stuck, and not worth a table's time.
                self._changed.wait_for(lambda: letter.receipt or letter.failed_at, patience)
            if letter.receipt:
                return letter.receipt
            if letter in self._letters:  # Or a later save has taken its place.
                self._hold(letter, durable)
        return Receipt(Outcome.WAITING, save.game.id)

    def catch_up(self, patience: float) -> bool:
        """Try the waiting saves now. False if the database gave no answer in time."""
        with self._changed:
            letters = list(self._letters)
            for letter in letters:
                letter.failed_at = 0
            if letters:
                self._wake()
            return self._changed.wait_for(
                lambda: all(it.failed_at or it not in self._letters for it in letters), patience
            )

    def latest(self, game_id: str) -> Save | None:
        """The last move or put-away of this game that is still waiting."""
        with self._changed:
            saves = [it.save for it in self._of(game_id) if it.save.with_rolls]
        return saves[-1] if saves else None

    def finish(self, patience: float = 3.0) -> bool:
        """A last try. What is left stays in the folder for the next start."""
        answered = self.catch_up(patience)
        with self._changed:
            if self._letters:
                log.warning(
                    "Stopping with %d saves that wait for the next start.", len(self._letters)
                )
            self._letters.clear()
            self._changed.notify_all()
        return answered

    def _busy_for(self) -> float:
        since = self._sending_since
        return time.monotonic() - since if since else 0

    def _of(self, game_id: str) -> list[_Letter]:
        return [letter for letter in self._letters if letter.save.game.id == game_id]

    def _first_try(self, letter: _Letter) -> Save | None:
        """Another move that the same device made from the same copy, and got no answer to."""
        save = letter.save
        for other in self._of(save.game.id):
            twin = other.sender == letter.sender and other.save.continues == save.continues
            if twin and stamp(other.save.game) not in (stamp(save.game), *save.continues):
                return other.save
        return None

    def _hold(self, letter: _Letter, durable: bool) -> None:
        """The player will see this move, so from now on it may be neither refused nor lost."""
        save = letter.save = letter.save._replace(refusable=False)
        if self._folder and durable:
            letter.file = spool.write(self._folder, save)
        same_game = self._of(save.game.id)
        for earlier in same_game[: same_game.index(letter)]:
            covered = letter.file or not earlier.file
            if covered and not earlier.save.refusable and _outdates(save, earlier.save):
                self._drop(earlier)
        if len(self._letters) > _MAX_WAITING:
            log.warning("Too many saves are waiting; the oldest is left for the next start.")
            del self._letters[0]
        if self._busy_for() and not self._fault and time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + 60
            log.warning("The database of past games did not answer a save in time.")

    def _drop(self, letter: _Letter) -> None:
        if letter in self._letters:
            self._letters.remove(letter)
        spool.remove(letter.file)

    def _wake(self) -> None:
        if not (self._thread and self._thread.is_alive()):  # It ends when idle, and at a fork.
            self._thread = threading.Thread(target=self._work, name="outbox", daemon=True)
            self._thread.start()
            atexit.unregister(self.finish)
            atexit.register(self.finish)
        self._changed.notify_all()

    def _work(self) -> None:
        while letter := self._next():
            self._deliver(letter)

    def _next(self) -> _Letter | None:
        with self._changed:
            self._sending_since = None
            while not (due := self._changed.wait_for(self._due, RETRY)):
                if not self._letters:
                    self._thread = self._fault = None
                    return None
            self._sending_since = time.monotonic()
            # A game's saves go in the order that they came.
            return self._of(due.save.game.id)[0]

    def _due(self) -> _Letter | None:
        """A new save before any that has failed, so that one bad game holds up no other."""
        letter = min(self._letters, key=lambda it: it.failed_at, default=None)
        rested = letter and (not letter.failed_at or time.monotonic() >= letter.failed_at + RETRY)
        return letter if rested else None

    def _deliver(self, letter: _Letter) -> None:
        save = letter.save
        try:
            receipt = self._database.run(partial(shelf.put, save=save, cap=self._cap))
        except Unavailable as trouble:
            self._fail(letter, trouble.message)
            return
        except Exception:
            log.exception("A game could not be saved.")
            self._fail(letter, Message("A game could not be saved. The log has the cause."))
            return
        with self._changed:
            if receipt.outcome == Outcome.BEHIND and letter.save is not save:
                return  # The move was shown meanwhile, so it goes again, to be kept.
            letter.receipt = receipt
            self._drop(letter)
            if not any(it.failed_at for it in self._letters):
                self._fault = None
            self._note(receipt)
            self._changed.notify_all()

    def _fail(self, letter: _Letter, cause: str) -> None:
        with self._changed:
            self._fault = cause
            for each in self._of(letter.save.game.id):
                each.failed_at = time.monotonic()
            self._changed.notify_all()

    def _note(self, receipt: Receipt) -> None:
        if receipt.outcome == Outcome.DELETED and receipt.game_id not in self.deleted:
            self.deleted.append(receipt.game_id)
        if receipt.outcome == Outcome.AT_CAP and not self.at_cap:
            log.warning("New games are not saved: TACTICS_MAX_GAMES (%d) is reached.", self._cap)
            self.at_cap = True


def _outdates(save: Save, earlier: Save) -> bool:
    if (was := stamp(earlier.game)) == stamp(save.game):
        return save.with_rolls >= earlier.with_rolls and save.game.revision >= earlier.game.revision
    return was in save.continues
