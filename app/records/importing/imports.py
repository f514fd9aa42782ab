"""Putting a file's games on a shelf, and taking them off again."""

import secrets
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app import clock
from app.game.errors import Refused
from app.game.words import Message
from app.records import paper
from app.records.importing.comparing import compare
from app.records.importing.reading import Reading
from app.records.paper import PaperGame
from app.storage.cap import NO_ROOM, Cap
from app.storage.database import Database
from app.storage.schema import games, imports, seats

_OVERTAKEN = Message("Another import began meanwhile, so this one was stopped.")

# One transaction's worth, for which a move may have to wait.
_CARDS_IN_A_PART = 2500
_GAMES_REMOVED_AT_ONCE = 300


class Import(NamedTuple):
    id: str
    file_name: str
    made_at: datetime
    games: int


def add(database: Database, cap: Cap, owner: str, file_name: str, found: Reading) -> str | None:
    """Add a file's new games, and give the import's id if there were any.

    They are written in hidden parts and shown together, so if this raises, none is shown.
    """
    _remove_hidden(database, imports.c.owner == owner)  # Also one that another worker is making.
    import_id = secrets.token_hex(16)

    def begin(connection: Connection) -> set[str]:
        row = {"id": import_id, "owner": owner, "file_name": file_name, "made_at": clock.now()}
        connection.execute(imports.insert().values(**row, shown=False))
        return _shown(connection, owner)

    try:
        shown_before = database.write(begin)
        new = database.read_long(partial(compare, owner=owner, found=found)).new
        if new and not database.read_long(partial(cap.has_room, new_games=len(new))):
            raise Refused(NO_ROOM)
        for part in _parts(new, import_id):
            database.write(partial(_write, owner=owner, import_id=import_id, part=part))
    except Refused:
        _remove_hidden(database, imports.c.id == import_id)
        raise

    def show(connection: Connection) -> bool:
        """Show the import, unless another worker has just shown one or is removing this."""
        if _shown(connection, owner) != shown_before or _count(connection, import_id) != len(new):
            return False
        connection.execute(imports.update().where(imports.c.id == import_id).values(shown=True))
        return True

    is_shown = database.write(show) if new else False
    if is_shown:
        return import_id
    _remove_hidden(database, imports.c.id == import_id)
    if new:
        raise Refused(_OVERTAKEN)
    return None


def _parts(new: dict[str, PaperGame], import_id: str) -> Iterator[paper.NewGames]:
    """The games with their ids, in parts of one transaction each."""
    # Ids in rising order keep a part to a few pages of each index.
    ids = sorted(secrets.token_hex(16) for _ in new)
    part, cards = [], 0
    for game_id, (fingerprint, game) in zip(ids, new.items(), strict=True):
        part.append((game, {"id": game_id, "import_id": import_id, "imported_as": fingerprint}))
        cards += len(game.cards)
        if cards >= _CARDS_IN_A_PART or game_id == ids[-1]:
            yield part
            part, cards = [], 0


def _write(connection: Connection, owner: str, import_id: str, part: paper.NewGames) -> None:
    this = imports.select().where(imports.c.id == import_id, imports.c.owner == owner)
    if not connection.execute(this.with_for_update()).first():
        raise Refused(_OVERTAKEN)
    paper.add(connection, owner, part)


def _shown(connection: Connection, owner: str) -> set[str]:
    """The ids of the shelf's whole imports. The lock on all of them makes workers take turns."""
    query = imports.select().where(imports.c.owner == owner).order_by(imports.c.id)
    return {row.id for row in connection.execute(query.with_for_update()) if row.shown}


def _count(connection: Connection, import_id: str) -> int | None:
    return connection.scalar(sa.select(sa.func.count()).where(games.c.import_id == import_id))


def listed(connection: Connection, owner: str) -> list[Import]:
    """The shelf's imports that still have a game, the latest first."""
    columns = (imports.c.id, imports.c.file_name, imports.c.made_at)
    query = sa.select(*columns, sa.func.count()).join(games, games.c.import_id == imports.c.id)
    query = query.where(imports.c.owner == owner, imports.c.shown).group_by(*columns)
    return [Import(*row) for row in connection.execute(query.order_by(imports.c.made_at.desc()))]


def take_back(database: Database, owner: str, import_id: str) -> None:
    this = imports.update().where(imports.c.owner == owner, imports.c.id == import_id)
    database.write(lambda it: it.execute(this.values(shown=False)))
    _remove_hidden(database, imports.c.owner == owner)


def _remove_hidden(database: Database, which: sa.ColumnElement[bool]) -> None:
    """Delete hidden imports, in parts. What a fault leaves stays hidden until the next import."""

    def remove_a_part(connection: Connection) -> bool:
        query = sa.select(imports.c.id).where(which, ~imports.c.shown).order_by(imports.c.id)
        hidden = connection.scalars(query.with_for_update()).all()
        its_games = sa.select(games.c.id).where(games.c.import_id.in_(hidden))
        if ids := connection.scalars(its_games.limit(_GAMES_REMOVED_AT_ONCE)).all():
            connection.execute(seats.delete().where(seats.c.game_id.in_(ids)))
            connection.execute(games.delete().where(games.c.id.in_(ids)))
        else:
            connection.execute(imports.delete().where(imports.c.id.in_(hidden)))
        return bool(ids)

    while database.write(remove_a_part):
        pass
