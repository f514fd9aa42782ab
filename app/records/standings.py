"""A challenge's standings, and entering one. The daily game's are those of one shelf."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection

from app.game.challenge import new_card
from app.game.errors import NameTaken, Refused
from app.game.game import Game
from app.game.seats import Seat
from app.game.words import Message
from app.records.merged_names import MergedNames
from app.storage import browsers, challenges, entries, saved_games
from app.storage.cap import NO_ROOM, Cap
from app.storage.challenges import Challenge
from app.storage.copies import Copy
from app.storage.entries import Entry, name_hash

MAX_ENTRIES = 200
_CLOSED = Message("This challenge is closed, so no new card can be started.")


@dataclass(frozen=True)
class Standings:
    challenge: Challenge
    entries: tuple[Entry, ...]  # The highest total first.
    taken: frozenset[str]  # The hashes of the names that have had a card.

    @classmethod
    def of(cls, connection: Connection, challenge: Challenge, browser: str) -> "Standings":
        """The standings as this browser sees them.

        The daily game's have only its shelf, under merged names. If one name of a merge has had
        today's card, all of them count as taken.
        """
        if not challenge.day:
            found = entries.of_challenge(connection, challenge.id)
            return cls(challenge, tuple(found), frozenset(it.name_hash for it in found))
        names = MergedNames.of(connection, browsers.shelf_of(connection, browser))
        found = entries.of_challenge(connection, challenge.id, names.owner)
        shown = tuple(it._replace(name=names.counts_as(it.name)) for it in found if it.name)
        taken = {it.name_hash for it in found}
        for merge in names.merges:
            spellings = set(map(name_hash, names.spellings(names.counts_as(merge.old_name))))
            taken |= spellings if spellings & taken else set()
        return cls(challenge, shown, frozenset(taken))

    @cached_property
    def places(self) -> dict[int, int]:
        """By total, from 1. Equal totals share a place."""
        places: dict[int, int] = {}
        for place, entry in enumerate(self.entries, 1):
            places.setdefault(entry.total, place)
        return places

    @property
    def why_closed(self) -> Message | None:
        if self.challenge.is_open:
            return None
        is_past = self.challenge.day and self.challenge.has_lapsed
        return Message("That day is over.") if is_past else _CLOSED

    @property
    def why_no_entry(self) -> Message | None:
        """Why nobody can start a card, if that is so."""
        if self.challenge.is_open and len(self.entries) >= MAX_ENTRIES:
            return Message("This challenge is full: it takes %(most)s players.", most=MAX_ENTRIES)
        return self.why_closed

    @property
    def is_settled(self) -> bool:
        return not any(entry.in_play for entry in self.entries)

    def is_taken(self, name: str) -> bool:
        return name_hash(name) in self.taken


def enter(
    connection: Connection, challenge_id: str, name: str, browser: str, ticket: str, cap: Cap
) -> Game:
    """Put a new card in the standings and on the browser's shelf. Raises Refused."""
    challenge = challenges.get(connection, challenge_id, lock=True)  # So entries come one by one.
    if not challenge:
        raise Refused(_CLOSED)
    standings = Standings.of(connection, challenge, browser)
    if standings.is_taken(name):
        if challenge.day:
            raise NameTaken(
                "%(name)s has had today’s card. There is a new one tomorrow.", name=name
            )
        raise NameTaken(
            "%(name)s has already had a card."
            " If that is someone else, add an initial to your name.",
            name=name,
        )
    if standings.why_no_entry:
        raise Refused(standings.why_no_entry)
    card = new_card(challenge.id, Seat(name))
    if (
        saved_games.save(connection, Copy(card, browser), cap).outcome
        not in saved_games.ON_THE_SHELF
    ):
        raise Refused(NO_ROOM)
    entries.add(connection, card, browsers.shelf_of(connection, browser), ticket)
    return card
