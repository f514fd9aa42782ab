"""Merged names. A merge is a note on a shelf, and is applied whenever its results are read.

So it changes no game, covers later games too, and can be taken back. In a game where a merge would
give two seats one name, the two are different people, and both keep the names that they had.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.errors import BadInput
from app.game.game import Game
from app.game.names import name_key
from app.storage import shelf
from app.storage.results import player_key
from app.storage.schema import merges, seats


class Merge(NamedTuple):
    id: int
    old_name: str
    new_name: str


@dataclass(frozen=True)
class MergedNames:
    """The merges of one shelf, oldest first."""

    owner: str
    merges: tuple[Merge, ...]
    hides_an_import: bool  # Whether one is being written or taken back just now.

    @classmethod
    def of(cls, connection: Connection, owner: str) -> "MergedNames":
        query = sa.select(merges.c.id, merges.c.old_name, merges.c.new_name)
        rows = connection.execute(query.where(merges.c.owner == owner).order_by(merges.c.id))
        return cls(
            owner, tuple(Merge(*row) for row in rows), shelf.hides_an_import(connection, owner)
        )

    def counts_as(self, name: str) -> str:
        return self._new_names.get(name_key(name), name)

    def spellings(self, name: str) -> set[str]:
        """The `name_key` of every name that counts as this one."""
        key = name_key(name)
        return {it for it in (key, *self._new_names) if name_key(self.counts_as(it)) == key}

    def applied_to(self, game: Game) -> Game:
        """A finished game under its players' merged names. One in play is left as it is."""
        if not (self.merges and game.over):
            return game
        names = [self.counts_as(seat.name) for seat in game.seats]
        count = Counter(map(name_key, names))
        renamed = (
            seat._replace(name=name) if count[name_key(name)] == 1 else seat
            for seat, name in zip(game.seats, names, strict=True)
        )
        return replace(game, seats=tuple(renamed))

    @cached_property
    def seats(self) -> sa.Subquery:
        """The shelf's rows of `seats` with `applied_to` done in SQL, and `stored_player` added."""
        merged: dict[str, sa.ColumnElement[str]] = {}
        if self._new_names:
            names = {it: name for old, name in self._new_names.items() for it in player_keys(old)}
            players = {old: f"{_kind(old)} {name_key(name)}" for old, name in names.items()}
            applies = seats.c.player.in_(names) & ~self._has_namesake(names)
            merged = {
                column: sa.case(
                    (applies, sa.case(new, value=seats.c.player)), else_=seats.c[column]
                )
                for column, new in {"player": players, "name": names}.items()
            }
        columns = (merged.get(column.name, column).label(column.name) for column in seats.c)
        query = sa.select(*columns, seats.c.player.label("stored_player"))
        if self.hides_an_import:
            query = query.where(seats.c.game_id.not_in(shelf.hidden_games(self.owner)))
        return query.where(seats.c.owner == self.owner).subquery("results")

    def played_by(self, *players: str) -> sa.ColumnElement[bool]:
        """The condition that a row of `seats` is these players', written to use the index."""
        spellings = {it for key in players for it in self.spellings(key.partition(" ")[2])}
        stored = [key for key in player_keys(*spellings) if _kind(key) in map(_kind, players)]
        rows = self.seats.c
        return rows.stored_player.in_({*stored, *players}) & rows.player.in_(players)

    def _has_namesake(self, names: dict[str, str]) -> sa.Exists:
        """Whether another seat of a row's game ends up with the same name."""
        new_keys = {old: name_key(name) for old, name in names.items()}
        unchanged = {key: name_key(name) for name in names.values() for key in player_keys(name)}
        other = seats.alias("other")
        return sa.exists().where(
            other.c.owner == self.owner,
            other.c.game_id == seats.c.game_id,
            other.c.seat != seats.c.seat,
            sa.case(unchanged | new_keys, value=other.c.player)
            == sa.case(new_keys, value=seats.c.player),
        )

    @cached_property
    def _new_names(self) -> dict[str, str]:
        """By the `name_key` of each name that a merge changes, what it ends up as."""
        found: dict[str, str] = {}
        for merge in self.merges:
            old = name_key(merge.old_name)
            renamed_before = [key for key, name in found.items() if name_key(name) == old]
            found = {old: merge.new_name} | found | dict.fromkeys(renamed_before, merge.new_name)
        return found


def player_keys(*names: str) -> list[str]:
    """The keys of these names, both for a person and for the computer."""
    return [player_key(name, computer=computer) for name in names for computer in (False, True)]


def check(connection: Connection, owner: str, old: str, new: str) -> None:
    """Raises BadInput if no game on the shelf has the old name, or one has both."""
    names = MergedNames.of(connection, owner)
    games_of = [
        sa.select(names.seats.c.game_id).where(names.played_by(*player_keys(name)))
        for name in (old, new)
    ]
    in_play = [
        {name_key(names.counts_as(seat.name)) for seat in game.seats}
        for game in shelf.unfinished(connection, owner).values()
    ]

    def sat_together(*people: str) -> bool:
        finished = sa.intersect(*games_of) if people[1:] else games_of[0]
        keys = set(map(name_key, people))
        return any(keys <= it for it in in_play) or bool(connection.scalar(finished.limit(1)))

    if not sat_together(old):
        raise BadInput("Nobody called %(name)s has played in these games.", name=old)
    if name_key(old) != name_key(new) and sat_together(old, new):
        raise BadInput(
            "%(old)s and %(new)s sat in the same game, so they cannot be one player.",
            old=old,
            new=new,
        )


def add(connection: Connection, owner: str, old: str, new: str) -> None:
    connection.execute(merges.insert().values(owner=owner, old_name=old, new_name=new))


def take_back(connection: Connection, owner: str, merge_id: int) -> None:
    connection.execute(merges.delete().where(merges.c.owner == owner, merges.c.id == merge_id))


def keep_from_spreading(connection: Connection, owner: str, to: str) -> None:
    """Before a shelf joins another, take back its merges that would rename someone there."""
    there = MergedNames.of(connection, to)
    for merge in MergedNames.of(connection, owner).merges:
        players = player_keys(there.counts_as(merge.old_name))
        if connection.scalar(sa.select(there.seats.c.seat).where(there.played_by(*players))):
            take_back(connection, owner, merge.id)


def _kind(player: str) -> str:
    return player.partition(" ")[0]
