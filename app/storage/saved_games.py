"""Finding, saving and deleting one game's row on a shelf."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite

from app import clock
from app.game import record
from app.storage import browsers, entries, practice, results
from app.storage.backends import insert_unless_there
from app.storage.cap import Cap
from app.storage.copies import Copy, Relation, SavedGame, compare
from app.storage.database import Database
from app.storage.schema import UNDATED, games, schema_version
from app.storage.stamps import fork_id, stamps_by_turn


class Outcome(StrEnum):
    """How a save went. The session keeps the last, so these values are a stored format."""

    SAVED = "saved"
    BEHIND = "behind"
    FORKED = "branched"  # Saved as a second game, beside the one that went on elsewhere.
    DELETED = "deleted"
    AT_CAP = "at_cap"
    WAITING = "waiting"


ON_THE_SHELF = (Outcome.SAVED, Outcome.FORKED)


class Receipt(NamedTuple):
    outcome: Outcome
    game_id: str  # Differs from the game's own once that has forked.


class Found(NamedTuple):
    """The row that a device's copy belongs to, and how the two stand. It is never FORKED."""

    game_id: str
    saved: SavedGame | None
    relation: Relation


_BY_ID = sa.select(*games.c[: len(fields(SavedGame))]).where(games.c.id == sa.bindparam("game"))
_BY_ID_LOCKED = _BY_ID.with_for_update()
_BY_ID_AS_TEXT = str(_BY_ID.compile(dialect=sqlite.dialect()))
_UPDATE = games.update().where(games.c.id == sa.bindparam("game"))
NO_RECORD = {"record": "", "finished": False, "stamp": None}
"""What makes a row a marker."""


def get(connection: Connection, game_id: str, *, lock: bool = False) -> SavedGame | None:
    row = connection.execute(_BY_ID_LOCKED if lock else _BY_ID, {"game": game_id}).first()
    return SavedGame(*row) if row else None


def look_up(database: Database, copy: Copy, timeout: float) -> Found:
    """`find` with a timeout, and with a shortcut for a row that is as the session left it."""
    rows = database.read_at_once(_BY_ID_AS_TEXT, copy.game.id)
    if rows and compare(copy, saved := SavedGame(*rows[0])) == Relation.SAME:
        return Found(copy.game.id, saved, Relation.SAME)
    # A database that has just answered is worth waiting for, rather than show an old copy.
    return database.read(partial(find, copy=copy), None if rows else timeout)


def find(connection: Connection, copy: Copy, *, lock: bool = False) -> Found:
    """Find the row that a device's copy belongs to, and how the two stand.

    A copy that has forked belongs to a row of its own, which may not exist yet. So does the copy in
    a browser that has been signed out of the game's shelf.
    """
    game_id = copy.game.id
    saved = get(connection, game_id, lock=lock)
    relation, fork = compare(copy, saved), None
    uses_the_row = relation != Relation.DELETED and (lock or relation != Relation.SAME)
    if saved and uses_the_row and browsers.is_signed_out_of(connection, copy.owner, saved.owner):
        fork = fork_id(game_id, copy.owner)
    elif saved and relation in (Relation.FORKED, Relation.DELETED):
        fork = _fork_of(connection, copy, saved)
    elif not saved and copy.saved_by_version_1 and _began_as_version_1(connection):
        relation = Relation.DELETED
    if fork:
        return find(connection, replace(copy, game=copy.game.with_id(fork)), lock=lock)
    return Found(game_id, saved, relation)


def save(connection: Connection, copy: Copy, cap: Cap, *, shown: bool = True) -> Receipt:
    """Save a device's copy. No scored turn is lost, and saving twice changes nothing.

    If a move would start a fork and its player has not been `shown` it yet, it is refused.
    """
    game_id, saved, relation = find(connection, copy, lock=True)
    if relation == Relation.DELETED:
        delete(connection, copy.owner, game_id)
        return Receipt(Outcome.DELETED, game_id)
    forks_here = not saved and game_id == fork_id(copy.game.id, copy.stamp)
    if relation == Relation.BEHIND or (forks_here and not shown):
        return Receipt(Outcome.BEHIND, copy.game.id)
    if not (saved or cap.has_room(connection)):
        return Receipt(Outcome.AT_CAP, copy.game.id)
    outcome = Outcome.SAVED if game_id == copy.game.id else Outcome.FORKED
    under_its_id = (
        copy if outcome == Outcome.SAVED else replace(copy, game=copy.game.with_id(game_id))
    )
    if copy.game.challenge and outcome == Outcome.FORKED and not saved:
        owner = browsers.shelf_of(connection, copy.owner)
        entries.follow_fork(connection, copy.game.id, game_id, owner)
    unchanged = relation == Relation.SAME and saved and saved.game == under_its_id.game
    if unchanged or write(connection, under_its_id, saved):
        return Receipt(outcome, game_id)
    return save(connection, copy, cap, shown=shown)


def write(
    connection: Connection, copy: Copy, saved: SavedGame | None, party: str | None = None
) -> bool:
    """Put the copy in place of the `saved` row, or in a new one.

    Gives False if there was no row, and another worker has just made it.
    """
    game, owner = copy.game, saved.owner if saved else browsers.shelf_of(connection, copy.owner)
    ended_at = (saved and saved.ended_at) or (copy.made_at if game.over else None)
    saved_at = ended_at if ended_at and game.over else copy.made_at
    values = {
        "revision": game.revision,
        "finished": game.over,
        "saved_at": saved_at,
        "ended_at": ended_at,
        "record": record.write(game),
        "stamp": copy.stamp,
        "trail": joined([*_passed(saved, copy), *copy.trail]),
        "deleted": False,
        "party": party,
    }
    if saved:
        update(connection, saved, values)
    elif not _insert(connection, values | {"id": game.id, "owner": owner}):
        return False
    if game.over:
        results.add(connection, game, owner, saved_at)
    if game.challenge:
        entries.note_progress(connection, game)
    return True


def update(connection: Connection, saved: SavedGame, values: dict[str, Any]) -> None:
    """Change a game's row, and remove any result that it had from the records."""
    connection.execute(_UPDATE, values | {"game": saved.id})
    if saved.finished:
        results.remove(connection, saved.id)


def delete(connection: Connection, owner: str, game_id: str) -> None:
    """Delete a game. A marker with no names stays, so that no old copy can bring it back."""
    owner = browsers.shelf_of(connection, owner)
    marker = NO_RECORD | {"deleted": True, "trail": "", "party": None, "revision": 0}
    marker |= {"import_id": None, "imported_as": None}
    if not _insert(connection, marker | {"id": game_id, "owner": owner, "saved_at": clock.now()}):
        saved = get(connection, game_id, lock=True)
        if saved and saved.owner == owner and not saved.deleted:
            update(connection, saved, marker)
            entries.note_deleted(connection, game_id, had_begun=saved.revision > 0)
            practice.forget(connection, game_id)


def set_date(connection: Connection, owner: str, game_id: str, moment: datetime | None) -> None:
    """Change the date of a finished game on this shelf."""
    this = games.update().where(games.c.id == game_id, games.c.owner == owner, games.c.finished)
    if connection.execute(this.values(ended_at=moment, saved_at=moment or UNDATED)).rowcount:
        results.set_date(connection, game_id, moment)


def joined(stamps: Iterable[str]) -> str:
    """Stamps as a row's `trail` column holds them."""
    return " ".join(dict.fromkeys(stamps))


def _passed(saved: SavedGame | None, copy: Copy) -> list[str]:
    """The stamps that a row must remember when this copy replaces it."""
    if not saved:
        return []
    # After an edit, the copies from before it can no longer be told from the record's turns.
    before = saved.game if copy.game.edits else None
    edited = before and before.edits != copy.game.edits
    return saved.trail.split() + (stamps_by_turn(before) if before and edited else [])


def _fork_of(connection: Connection, copy: Copy, saved: SavedGame) -> str | None:
    """The id of the fork that this copy belongs to.

    That is one that already exists, or else one named for the copy's first move of its own.
    """
    stamps = (*copy.trail, copy.stamp)
    ids = {each: fork_id(saved.id, each) for each in stamps}
    fork: str | None = connection.scalar(sa.select(games.c.id).where(games.c.id.in_(ids.values())))
    if fork or saved.deleted:
        return fork
    known = {*saved.trail.split(), *(stamps_by_turn(saved.game) if saved.game else ())}
    return ids[next((each for each in stamps if each not in known), copy.stamp)]


def _insert(connection: Connection, values: dict[str, Any]) -> bool:
    insert = insert_unless_there(connection, games)
    return bool(
        connection.execute(insert.execution_options(preserve_rowcount=True), values).rowcount
    )


def _began_as_version_1(connection: Connection) -> bool:
    return bool(connection.scalar(sa.select(schema_version.c.began_as == 1)))
