"""Parties for polls. One query checks them all, where each poll would otherwise make its own."""

import threading
import time
from functools import partial

from app.party.party import Party
from app.storage import parties
from app.storage.database import Database

_FORGET_AFTER = 10.0  # Seconds.


class PartyCache:
    def __init__(self, database: Database, max_age: float) -> None:
        self._database, self._max_age = database, max_age
        self._entries: dict[str, tuple[Party, float]] = {}
        self._checking = threading.Lock()
        self._checked_at = 0.0

    def put(self, party: Party) -> None:
        if party.is_empty:
            self._entries.pop(party.id, None)
        else:
            self._entries[party.id] = party, time.monotonic()

    def get(self, party_id: str, at_least: int) -> Party | None:
        """The party at that version or later, and at most `max_age` seconds old."""
        due = time.monotonic() >= self._checked_at + self._max_age
        if due and self._checking.acquire(blocking=False):
            try:
                self._drop_outdated()
            finally:
                self._checked_at = time.monotonic()
                self._checking.release()
        if (entry := self._entries.get(party_id)) and entry[0].version >= at_least:
            return entry[0]
        if party := self._database.read(partial(parties.get, party_id=party_id)):
            self.put(party)
        return party

    def _drop_outdated(self) -> None:
        """Forget each party that has changed or gone quiet, and all if the database is away."""
        entries, versions = self._entries.copy(), {}
        try:
            versions = self._database.read(partial(parties.versions, ids=entries))
        finally:
            for party_id, entry in entries.items():
                party, put_at = entry
                quiet = time.monotonic() > put_at + _FORGET_AFTER
                outdated = quiet or versions.get(party_id) != party.version
                if outdated and self._entries.get(party_id) is entry:
                    self._entries.pop(party_id, None)
