"""Saving a device's own game. A save that the database does not take at once waits here."""

import atexit
import logging
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from app.game.words import Message
from app.storage import saved_games, waiting_files
from app.storage.cap import Cap
from app.storage.copies import Copy, Relation, SavedGame, compare
from app.storage.database import Database
from app.storage.faults import Unavailable
from app.storage.saved_games import Outcome, Receipt

_MAX_GAMES_WAITING = 1000
_OUR_FAULT = Message("A game could not be saved. The log has the cause.")

log = logging.getLogger(__name__)


class _Waiting(NamedTuple):
    copy: Copy
    file: Path | None  # None if it could not be written.


class Outbox:
    def __init__(self, database: Database, cap: Cap, folder: Path, retry_interval: float) -> None:
        """Take up the saves that an earlier process left in the folder."""
        self._database, self._cap, self._folder = database, cap, folder
        self._retry_interval = retry_interval
        self._lock = threading.RLock()
        self._waiting: dict[str, list[_Waiting]] = {}  # By game, the oldest first.
        self._fault: Message | None = None
        self._retrying: threading.Thread | None = None
        self._closing = threading.Event()
        for copy, file in sorted(waiting_files.read(folder), key=lambda it: it[0].made_at):
            self._add(_Waiting(copy, file))

    @property
    def fault(self) -> Message | None:
        """Why saves are waiting, if any are and the cause is known."""
        return (self._database.write_fault or self._fault) if self._waiting else None

    @property
    def may_lose_saves(self) -> bool:
        """Whether a waiting save is in memory only."""
        with self._lock:
            return any(not it.file for saves in self._waiting.values() for it in saves)

    def latest(self, game_id: str) -> Copy | None:
        """The newest save of this game that is waiting."""
        saves = self._saves_of(game_id)
        return saves[-1].copy if saves else None

    def send(self, copy: Copy, timeout: float, *, shown: bool = True) -> Receipt:
        """The shelf's answer if it comes in time, or else WAITING. See `saved_games.save`."""
        earlier = self._saves_of(copy.game.id)

        def save(connection: Connection) -> Receipt:
            self._save_all(connection, earlier)
            return saved_games.save(connection, copy, self._cap, shown=shown)

        try:
            # One that times out may still go through, and its retry then changes nothing.
            receipt = self._database.writers.run(partial(self._database.transact, save), timeout)
        except Exception as error:
            self._note_failure(error)
            return self._keep(copy, shown=shown)
        self._drop(earlier)
        return receipt

    def flush(self) -> None:
        """Try the waiting saves now, for at most half of the database's timeout."""
        if self._waiting:
            with suppress(Unavailable):
                self._database.writers.run(self._retry, self._database.timeout / 2)

    def close(self) -> None:
        """Try the waiting saves once more. Any that are left stay on disk for the next start."""
        atexit.unregister(self.close)
        self._closing.set()
        if thread := self._retrying:
            thread.join(self._database.timeout)
        if left := sum(map(len, self._waiting.values())):
            log.warning("Stopping with %d saves that wait for the next start.", left)

    def _keep(self, copy: Copy, *, shown: bool) -> Receipt:
        """Put a save that failed on disk to wait, in place of any earlier ones that it contains."""
        with self._lock:
            earlier = self._saves_of(copy.game.id)
            if any(it.copy.game == copy.game for it in earlier):
                return Receipt(Outcome.WAITING, copy.game.id)
            relations = {it: compare(copy, SavedGame.of(it.copy)) for it in earlier}
            rivals = (it.copy for it, relation in relations.items() if relation == Relation.FORKED)
            if not shown and any(rival.trail == copy.trail for rival in rivals):
                return Receipt(Outcome.BEHIND, copy.game.id)  # Another tap got in first.
            if not self._waiting and not self._database.write_fault:
                log.warning("The database of past games did not answer a save in time.")
            file = waiting_files.write(self._folder, copy)
            self._add(_Waiting(copy, file))
            outdated = (it for it in earlier if relations[it] in (Relation.SAME, Relation.AHEAD))
            # A result goes through even so, since it gives the game its date.
            self._drop([it for it in outdated if (file or not it.file) and not it.copy.game.over])
        return Receipt(Outcome.WAITING, copy.game.id)

    def _add(self, save: _Waiting) -> None:
        with self._lock:
            self._waiting.setdefault(save.copy.game.id, []).append(save)
            if len(self._waiting) > _MAX_GAMES_WAITING:
                log.warning("Too many saves are waiting; the oldest is left for the next start.")
                del self._waiting[next(iter(self._waiting))]
            if not (self._retrying and self._retrying.is_alive()):  # A fork of the process ends it.
                self._retrying = threading.Thread(target=self._keep_retrying, daemon=True)
                self._retrying.start()
                atexit.unregister(self.close)
                atexit.register(self.close)

    def _drop(self, saves: list[_Waiting]) -> None:
        with self._lock:
            for save in saves:
                game_id = save.copy.game.id
                self._waiting[game_id] = [it for it in self._saves_of(game_id) if it is not save]
                if not self._waiting[game_id]:
                    del self._waiting[game_id]
                waiting_files.remove(save.file)
            if not self._waiting:
                self._fault = None

    def _saves_of(self, game_id: str) -> list[_Waiting]:
        return list(self._waiting.get(game_id, ()))

    def _keep_retrying(self) -> None:
        while not self._closing.wait(self._retry_interval):
            self._retry()
        self._retry()

    def _retry(self) -> None:
        """Send the waiting saves, until one fails. That game goes to the back of the queue."""
        for game_id in list(self._waiting):
            saves = self._saves_of(game_id)
            try:
                self._database.transact(partial(self._save_all, saves=saves))
            except Exception as error:
                self._note_failure(error)
                with self._lock:
                    if still_waiting := self._waiting.pop(game_id, None):
                        self._waiting[game_id] = still_waiting
                return
            self._drop(saves)

    def _save_all(self, connection: Connection, saves: list[_Waiting]) -> None:
        for save in saves:
            saved_games.save(connection, save.copy, self._cap)

    def _note_failure(self, error: Exception) -> None:
        """Remember why a save failed. Even a bug of ours must not lose it, or stop the game."""
        if isinstance(error, Unavailable):
            self._fault = self._database.write_fault
            return
        if self._fault != _OUR_FAULT:
            log.error("A game could not be saved.", exc_info=error)
        self._fault = _OUR_FAULT
