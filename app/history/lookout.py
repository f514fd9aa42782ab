"""Parties as polls see them. One query checks them all, where each poll would make its own."""

import threading
import time
from functools import partial

from app.game.party import Party
from app.history import parties
from app.history.archive import Archive

_EVERY = 0.15  # Seconds. Another worker's move can go unseen for this long.
_FORGET_AFTER = 10.0


class Lookout:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._seen: dict[str, tuple[Party, float]] = {}
        self._looking = threading.Lock()
        self._looked_at = 0.0

    def note(self, party: Party) -> None:
        self._seen[party.id] = party, time.monotonic()

    def find(self, party_id: str, at_least: int) -> Party | None:
        """The party as it lately stood, and at that version or later. Raises Unavailable."""
        if time.monotonic() > self._looked_at + _EVERY and self._looking.acquire(blocking=False):
            try:
                self._look()
            finally:
                self._looked_at = time.monotonic()
                self._looking.release()
        if (seen := self._seen.get(party_id)) and seen[0].version >= at_least:
            return seen[0]
        if party := self._archive.ask(partial(parties.find, party_id=party_id)):
            self.note(party)
        return party

    def _look(self) -> None:
        """Forget each party that has changed or gone quiet, and all if the database is away."""
        seen, versions = self._seen.copy(), {}
        try:
            versions = self._archive.ask(partial(parties.versions, ids=seen))
        finally:
            for party_id, entry in seen.items():
                party, noted_at = entry
                quiet = time.monotonic() > noted_at + _FORGET_AFTER
                outdated = quiet or versions.get(party_id) != party.version
                if outdated and self._seen[party_id] is entry:
                    del self._seen[party_id]
