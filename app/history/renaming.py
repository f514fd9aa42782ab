"""Renaming a player in every game of a shelf, which also merges two spellings of one person."""

from functools import partial

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game import record
from app.game.changes import seat_named
from app.game.errors import BadInput
from app.game.game import Game
from app.game.names import name_key
from app.game.party import Party
from app.history import parties
from app.history.lineage import stamp, stamps_on_the_way_to
from app.history.schema import games, seats
from app.history.shelf import Copy

_KINDS = ("person", "computer")


def rename(connection: Connection, owner: str, old: str, new: str) -> None:
    """Raises BadInput if no game has the old name, or one has both."""
    keys = {f"{kind} {name_key(old)}": f"{kind} {name_key(new)}" for kind in _KINDS}
    theirs = sa.select(seats.c.game_id).where(seats.c.owner == owner, seats.c.player.in_(keys))
    mine = games.update().where(games.c.owner == owner, ~games.c.deleted)
    # Writing first locks these rows, so that no save comes between reading one and changing it.
    candidates = mine.where(~games.c.finished | games.c.id.in_(theirs)).values(id=games.c.id)
    changes = []
    for row in connection.execute(candidates.returning(games)).all():
        game = Copy(row.id, owner, row.saved_at, row.record).game()
        if game and (changed := renamed(game, old, new)) is not game:
            values = {"revision": changed.revision, "record": record.write(changed)}
            passed = {stamp(game)} if game.over else stamps_on_the_way_to(game)
            trail = " ".join({*row.trail.split(), *passed})
            changes.append(values | {"game": game.id, "trail": trail})
    if not changes:
        raise BadInput("Nobody called %(name)s has played in these games.", name=old)
    connection.execute(games.update().where(games.c.id == sa.bindparam("game")), changes)
    for was, key in keys.items():
        rows = seats.update().where(seats.c.owner == owner, seats.c.player == was)
        connection.execute(rows.values(player=key, name=new))
    for party in parties.on_shelf(connection, owner):
        # A result that is on other shelves too stays as it is there.
        if party.host.owner == owner and (party.owners == {owner} or not party.game.over):
            parties.change(connection, party.id, partial(_renamed_in, old=old, new=new))


def _renamed_in(party: Party, old: str, new: str) -> Party:
    game = renamed(party.game, old, new)
    return party if game is party.game else party.moved(game, party.host)


def renamed(game: Game, old: str, new: str) -> Game:
    """The game itself, if nobody in it has the old name."""
    if (seat := seat_named(game, old)) is None:
        return game
    if seat_named(game, new) not in (None, seat):
        raise BadInput(
            "%(old)s and %(new)s sat in the same game, so they cannot be one player.",
            old=old,
            new=new,
        )
    players = list(game.seats)
    players[seat] = players[seat]._replace(name=new)
    return game.edited(seats=tuple(players))
