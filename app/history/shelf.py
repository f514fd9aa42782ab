"""Saving, listing and deleting games. A shelf is all the games of one owner.

Copies of a game are never ranked. A save names the copies that it continues, and replaces the
shelf's only if that is one of them.
"""

from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, Row
from sqlalchemy.dialects import postgresql, sqlite

from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.history import results
from app.history.lineage import branch_id, plays_on_from, stamp, stamps_on_the_way_to
from app.history.schema import games, was_upgraded

PAGE_SIZE = 20


class Outcome(StrEnum):
    SAVED = "saved"
    BEHIND = "behind"  # The shelf's copy has gone on without this one.
    BRANCHED = "branched"  # Both went on, so this one is now a game of its own.
    DELETED = "deleted"
    AT_CAP = "at_cap"
    WAITING = "waiting"


ON_THE_SHELF = (Outcome.SAVED, Outcome.BRANCHED)


class Copy(NamedTuple):
    """A game as a shelf holds it."""

    id: str
    owner: str
    saved_at: datetime
    record: str

    @classmethod
    def of(cls, game: Game, owner: str) -> "Copy":
        return cls(game.id, owner, datetime.now(UTC).replace(tzinfo=None), record.write(game))

    def game(self) -> Game | None:
        """None if the record is damaged, or from a newer version."""
        try:
            return record.read(str(self.record))  # SQLite lets any cell hold bytes.
        except BadRecord:
            return None


class Save(NamedTuple):
    game: Game
    copy: Copy
    continues: tuple[str, ...] = ()  # The stamps of the copies that led to it, oldest first.
    refusable: bool = False  # Its move has not been shown yet, so it may still be turned down.
    with_rolls: bool = True  # Whether a turn in play is reason enough to write.
    by_revision: bool = False  # From a game's only writer, whose revisions say what continues what.
    once_stored: bool = False  # By version 1, whose deletes left no marker.


class Receipt(NamedTuple):
    outcome: Outcome
    game_id: str  # Differs from the game's own once that has branched.
    other: Game | None = None  # The shelf's copy, where that has gone another way.
    party: str | None = None  # The id of the party that now plays that copy.


_COPIES = sa.select(games.c.id, games.c.owner, games.c.saved_at, games.c.record).where(
    games.c.deleted == sa.false()
)
_ROW = sa.select(games).where(games.c.id == sa.bindparam("game"))
_SWAP = games.update().where(
    games.c.id == sa.bindparam("game"),
    games.c.record == sa.bindparam("was"),
    games.c.party.is_(None),
)


def put(connection: Connection, save: Save, cap: int | None = None) -> Receipt:
    """Compare and swap. No scored turn is lost by it, and doing it twice changes nothing."""
    while not (receipt := _try(connection, save, cap)):
        pass  # Another worker wrote in between, so look again.
    return receipt


def save(connection: Connection, game: Game, copy: Copy, cap: int | None = None) -> Outcome:
    """`put` for a program that is a game's only writer, and saves it as its revision rises."""
    return put(connection, Save(game, copy, by_revision=True), cap).outcome


def mirror(
    connection: Connection, game: Game, owner: str, party: str | None, cap: int | None
) -> None:
    """Write a party's game over its copy. Only the one who swapped the party's row may."""
    copy = Copy.of(game, owner)
    values = _values(Save(game, copy), "") | {"owner": owner, "party": party, "deleted": False}
    del values["trail"]
    if connection.execute(games.update().where(games.c.id == game.id), values).rowcount:
        results.remove(connection, game.id)
    elif _is_full(connection, cap):
        return
    else:
        connection.execute(games.insert(), values | {"id": game.id})
    if game.over:
        results.add(connection, game, owner, copy.saved_at)


def set_aside(connection: Connection, game: Game) -> None:
    """If this game's copy has gone another way, keep that as a game of its own."""
    copy = find(connection, game.id)
    if copy and (stored := copy.game()) and not plays_on_from(game, stored):
        stored = replace(stored, id=branch_id(game.id, stamp(stored)))
        put(connection, Save(stored, copy._replace(id=stored.id, record=record.write(stored))))


def find(connection: Connection, game_id: str) -> Copy | None:
    row = connection.execute(_COPIES.where(games.c.id == game_id)).first()
    return Copy(*row) if row else None


def page(connection: Connection, owner: str, number: int) -> tuple[list[Copy], bool]:
    """That page of the shelf, newest first, and whether another follows."""
    query = (
        _COPIES.where(games.c.owner == owner)
        .order_by(games.c.saved_at.desc(), games.c.id.desc())
        .offset((number - 1) * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)
    )
    copies = [Copy(*row) for row in connection.execute(query)]
    return copies[:PAGE_SIZE], len(copies) > PAGE_SIZE


def delete(connection: Connection, owner: str, game_id: str) -> bool:
    """Whether the game was on this shelf. Its row stays, with no names, so it cannot return.

    `Archive.delete` also takes the shelf's devices out of a party that plays it.
    """
    mine = games.update().where(games.c.id == game_id, games.c.owner == owner, ~games.c.deleted)
    emptied = connection.execute(mine.values(deleted=True, finished=False, record="", trail=""))
    if emptied.rowcount:
        results.remove(connection, game_id)
    return bool(emptied.rowcount)


def was_deleted(connection: Connection, owner: str, game_id: str) -> bool:
    row = connection.execute(_ROW, {"game": game_id}).first()
    return bool(row and row.deleted and row.owner == owner)


def _try(connection: Connection, save: Save, cap: int | None) -> Receipt | None:
    game = save.game
    if not (row := connection.execute(_ROW, {"game": game.id}).first()):
        return _insert(connection, save, cap)
    if not (stored := Copy(row.id, row.owner, row.saved_at, row.record).game()):
        # A record that cannot be read is left alone, and the game is kept beside it.
        parted_at = None if row.deleted else (*save.continues, stamp(game))[0]
        gone = Receipt(Outcome.DELETED, game.id)
        return _branch(connection, save, cap, row.owner, parted_at, None) or gone
    ours, theirs = stamp(game), stamp(stored)
    if row.party:
        return _part(connection, save, cap, row, stored)
    if ours == theirs:
        news = save.with_rolls and game.revision >= stored.revision and game != stored
        return _swap(connection, save, row) if news else Receipt(Outcome.SAVED, game.id)
    if theirs in save.continues or plays_on_from(game, stored):
        # After an edit, the copies before it can no longer be told from the record.
        passed = stamps_on_the_way_to(stored) if game.edits != stored.edits else {theirs}
        return _swap(connection, save._replace(continues=(*sorted(passed), *save.continues)), row)
    if save.by_revision:
        if game.revision > stored.revision and (game.edits > stored.edits or not stored.over):
            return _swap(connection, save, row)
        return Receipt(Outcome.BEHIND, game.id, stored)
    return _part(connection, save, cap, row, stored)


def _part(
    connection: Connection, save: Save, cap: int | None, row: Row[Any], stored: Game
) -> Receipt | None:
    """The shelf's copy stays. A save with moves of its own becomes a game of its own."""
    game, ours = save.game, stamp(save.game)
    known = {*row.trail.split(), *stamps_on_the_way_to(stored)}
    own = [each for each in (*save.continues, ours) if each not in known]
    if ours in known or (save.refusable and own == [ours]):
        return Receipt(Outcome.BEHIND, game.id, stored, row.party)
    return _branch(connection, save, cap, row.owner, own[0], stored)


def _branch(
    connection: Connection,
    save: Save,
    cap: int | None,
    owner: str,
    parted_at: str | None,
    other: Game | None,
) -> Receipt | None:
    """Save to the branch that this game already has, or else to a new one from `parted_at`."""
    game = save.game
    ids = [branch_id(game.id, each) for each in (*save.continues, stamp(game))]
    branch = connection.scalar(sa.select(games.c.id).where(games.c.id.in_(ids)))
    if not (branch := branch or (parted_at and branch_id(game.id, parted_at))):
        return None
    game = replace(game, id=branch)
    copy = Copy(branch, owner, save.copy.saved_at, record.write(game))
    receipt = put(connection, save._replace(game=game, copy=copy), cap)
    if receipt.outcome == Outcome.SAVED:
        return Receipt(Outcome.BRANCHED, branch, other)
    return receipt


def _insert(connection: Connection, save: Save, cap: int | None) -> Receipt | None:
    game, copy = save.game, save.copy
    if _is_full(connection, cap):
        return Receipt(Outcome.AT_CAP, game.id)
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    insert = dialect.insert(games).on_conflict_do_nothing().returning(games.c.id)
    if not connection.scalar(insert, _values(save, "") | {"id": game.id, "owner": copy.owner}):
        return None
    if save.once_stored and was_upgraded(connection):
        delete(connection, copy.owner, game.id)
        return Receipt(Outcome.DELETED, game.id)
    if game.over:
        results.add(connection, game, copy.owner, copy.saved_at)
    return Receipt(Outcome.SAVED, game.id)


def _is_full(connection: Connection, cap: int | None) -> bool:
    stored_games = sa.select(sa.func.count()).where(~games.c.deleted)
    return bool(cap and connection.execute(stored_games).scalar_one() >= cap)


def _swap(connection: Connection, save: Save, row: Row[Any]) -> Receipt | None:
    game = save.game
    values = _values(save, row.trail) | {"game": game.id, "was": row.record}
    if not connection.execute(_SWAP, values).rowcount:
        return None
    if row.finished:
        results.remove(connection, game.id)
    if game.over:
        results.add(connection, game, row.owner, save.copy.saved_at)
    return Receipt(Outcome.SAVED, game.id)


def _values(save: Save, trail: str) -> dict[str, Any]:
    return {
        "revision": save.game.revision,
        "finished": save.game.over,
        "saved_at": save.copy.saved_at,
        "record": save.copy.record,
        "trail": " ".join(dict.fromkeys([*trail.split(), *save.continues])),
    }
