"""Parties in the database. Each change is one compare-and-swap on the party's version."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from app.game import record
from app.game.game import Game
from app.game.party import Party
from app.game.party_state import Device, News
from app.game.rights import Role
from app.game.scoring import Box
from app.history import shelf
from app.history.lineage import branch_id, stamp, stamps_on_the_way_to
from app.history.schema import games, parties
from app.history.shelf import Outcome, Receipt, Save

_BY_ID = sa.select(parties).where(parties.c.id == sa.bindparam("party"))
_UNCHANGED = (parties.c.id == sa.bindparam("party")) & (parties.c.version == sa.bindparam("was"))
_SWAP = parties.update().where(_UNCHANGED)
_MIRRORED = sa.select(parties).join(games, games.c.party == parties.c.id)


def copy_for(party: Party, owner: str) -> Game:
    """Each shelf has the game under an id of its own, so that deleting it there ends there."""
    game = party.game
    return game if owner == party.founder else replace(game, id=branch_id(game.id, owner))


def find(connection: Connection, party_id: str) -> Party | None:
    return _read(connection.execute(_BY_ID, {"party": party_id}).first())


def inviting(connection: Connection, code: str) -> Party | None:
    return _read(connection.execute(sa.select(parties).where(parties.c.code == code)).first())


def playing(connection: Connection, game_id: str) -> str | None:
    """The id of the party whose game this copy mirrors."""
    found: str | None = connection.scalar(sa.select(games.c.party).where(games.c.id == game_id))
    return found


def copies_on_shelf(connection: Connection, owner: str) -> set[str]:
    """The ids of those that mirror a party's game."""
    query = sa.select(games.c.id).where(games.c.party.is_not(None), games.c.owner == owner)
    return set(connection.scalars(query))


def on_shelf(connection: Connection, owner: str) -> list[Party]:
    rows = connection.execute(_MIRRORED.where(games.c.owner == owner))
    return list(filter(None, map(_read, rows)))


def versions(connection: Connection, ids: Iterable[str]) -> dict[str, int]:
    query = sa.select(parties.c.id, parties.c.version).where(parties.c.id.in_(list(ids)))
    return {row.id: row.version for row in connection.execute(query)}


def start(connection: Connection, save: Save, host: Device, cap: int | None) -> Receipt:
    """Save a game and open it to other devices. Only if that went well is there a `party`."""
    while (receipt := shelf.put(connection, save, cap)).outcome in shelf.ON_THE_SHELF:
        party = Party.start(replace(save.game, id=receipt.game_id), host)
        # A cookie that still has an earlier copy is then known to be behind, whatever follows.
        trail = games.c.trail + " " + " ".join(stamps_on_the_way_to(party.game))
        unclaimed = games.update().where(games.c.id == party.game.id, games.c.party.is_(None))
        if connection.execute(unclaimed.values(party=party.id, trail=trail)).rowcount:
            connection.execute(parties.insert(), _values(party) | {"id": party.id})
            return Receipt(Outcome.SAVED, party.game.id, party=party.id)
    return receipt


def swap(connection: Connection, before: Party, after: Party, cap: int | None = None) -> bool:
    """False, with nothing written, if the party is no longer as it was before."""
    unchanged = {"party": before.id, "was": before.version}
    if not connection.execute(_SWAP, _values(after) | unchanged).rowcount:
        return False
    if after.is_empty:
        end(connection, after.id)
        return True
    rematch = after.game.id != before.game.id
    if gone := before.owners if rematch else before.owners - after.owners:
        _release(connection, (games.c.party == before.id) & games.c.owner.in_(gone))
    for owner in after.owners - before.owners:
        shelf.set_aside(connection, copy_for(after, owner))
    went_on = rematch or stamp(after.game) != stamp(before.game)
    for owner in sorted(after.owners if went_on else after.owners - before.owners):
        shelf.mirror(connection, copy_for(after, owner), owner, after.id, cap)
    return True


def change(
    connection: Connection, party_id: str, how: Callable[[Party], Party], cap: int | None = None
) -> Party | None:
    """The party as changed, or None if it has ended."""
    while before := find(connection, party_id):
        if (after := how(before)) is before or swap(connection, before, after, cap):
            return after
    return None


def withdraw(connection: Connection, owner: str, game_id: str) -> None:
    """Take a shelf's devices out of the party, if any, that plays this game of theirs."""

    def leave(party: Party) -> Party:
        if copy_for(party, owner).id != game_id:
            return party
        return party.leave(*(device for device in party.devices if device.owner == owner))

    if party_id := playing(connection, game_id):
        change(connection, party_id, leave)


def dissolve(connection: Connection, party_id: str, *, keep: bool) -> Party | None:
    """End a party, and `keep` the host's copy up to date or delete it. Gives it as it last was."""
    while party := find(connection, party_id):
        if swap(connection, party, party.leave(*party.devices)):
            owner = party.host.owner
            if keep:
                shelf.mirror(connection, copy_for(party, owner), owner, None, None)
            else:
                shelf.delete(connection, owner, copy_for(party, owner).id)
            break
    return party


def end(connection: Connection, party_id: str) -> None:
    """Each shelf keeps its copy, as a game of its own."""
    connection.execute(parties.delete().where(parties.c.id == party_id))
    _release(connection, games.c.party == party_id)


def _release(connection: Connection, copies: sa.ColumnElement[bool]) -> None:
    connection.execute(games.update().where(copies).values(party=None))


def _values(party: Party) -> dict[str, Any]:
    company = {
        "founder": party.founder,
        "devices": [it._asdict() | {"seats": sorted(it.seats)} for it in party.devices],
        "recent": party.recent,
        "told": party.told,
        "amended": party.amended,
        "barred": party.barred,
        "last_totals": party.last_totals,
    }
    return {
        "code": party.code,
        "version": party.version,
        "record": record.write(party.game),
        "company": json.dumps(company),
    }


def _read(row: Row[Any] | None) -> Party | None:
    """A damaged party counts as ended. Its copies can still be resumed."""
    if not row:
        return None
    try:
        game, company = record.read(str(row.record)), json.loads(row.company)
    except ValueError:
        return None
    devices = tuple(
        Device(**it | {"role": Role(it["role"]), "seats": frozenset(it["seats"])})
        for it in company["devices"]
    )
    told, amended = company["told"], company["amended"]
    return Party(
        row.id,
        game,
        company["founder"],
        devices,
        row.code,
        row.version,
        tuple(company["recent"]),
        told and News(told[0], tuple(told[1]), tuple(told[2]), told[3]),
        amended and (amended[0], Box(amended[1])),
        tuple(company["barred"]),
        tuple((name, total) for name, total in company["last_totals"]),
    )
