"""Parties in the database. Each change is one compare-and-swap on the party's version."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy import Connection, Row

from app import clock
from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.party.devices import Device
from app.party.party import Party
from app.party.rights import Role
from app.storage import browsers, saved_games, subscriptions
from app.storage.cap import Cap
from app.storage.copies import Copy, SavedGame
from app.storage.saved_games import NO_RECORD, ON_THE_SHELF, Receipt
from app.storage.schema import games, members, parties
from app.storage.stamps import fork_id, plays_on_from, stamp, stamps_by_turn

# These fields of a Party have columns of their own. All others but the game are in the JSON.
_COLUMNS = ("id", "code", "version", "moved_at", "final_at", "expires_at")

_NOW = sa.bindparam("now", callable_=clock.now, type_=parties.c.expires_at.type)
_UNEXPIRED = parties.select().where(parties.c.expires_at.is_(None) | (parties.c.expires_at > _NOW))
_BY_ID = _UNEXPIRED.where(parties.c.id == sa.bindparam("party"))
_IDS_OF_DEVICE = sa.union(
    sa.select(members.c.party).where(members.c.ticket == sa.bindparam("ticket")),
    sa.select(sa.cast(sa.bindparam("or_id"), sa.Text)),
)
_NOT_FINAL = parties.c.final_at.is_(None) | (parties.c.final_at > _NOW)
_OF_DEVICE = _UNEXPIRED.where(
    parties.c.id.in_(_IDS_OF_DEVICE), _NOT_FINAL | (parties.c.id == sa.bindparam("or_id"))
).order_by(parties.c.moved_at.desc())
_OTHERS_IN_PLAY = (
    _UNEXPIRED.join(members)
    .where(members.c.ticket == sa.bindparam("ticket"), parties.c.final_at.is_(None))
    .where(parties.c.id != sa.bindparam("party"))
    .order_by(parties.c.moved_at)
)
_SWAP = parties.update().where(
    parties.c.id == sa.bindparam("party"), parties.c.version == sa.bindparam("was")
)


def id_on_shelf(party: Party, owner: str) -> str:
    """The game's id on this shelf. Each has its own, so that a delete affects no other."""
    return party.game.id if owner == party.founder else fork_id(party.game.id, owner)


def get(connection: Connection, party_id: str) -> Party | None:
    """The party, unless it has expired. Raises BadRecord if its row is damaged."""
    row = connection.execute(_BY_ID, {"party": party_id}).first()
    return _read(row) if row else None


def with_code(connection: Connection, code: str) -> Party | None:
    row = connection.execute(_UNEXPIRED.where(parties.c.code == code)).first()
    party = _read_if_sound(row) if row else None
    return party if party and party.invitation else None


def of_device(connection: Connection, ticket: str, or_id: str | None) -> list[Party | None]:
    """The parties in which this device plays, until they are final, and the one with that id.

    The one with the latest move comes first, and a damaged one is None.
    """
    rows = connection.execute(_OF_DEVICE, {"ticket": ticket, "or_id": or_id})
    return list(map(_read_if_sound, rows))


def next_for(connection: Connection, ticket: str, after: str) -> Party | None:
    """Of this device's other parties, the one that has waited longest for its move."""
    rows = connection.execute(_OTHERS_IN_PLAY, {"ticket": ticket, "party": after}).all()
    for party in filter(None, map(_read_if_sound, rows)):
        if (device := party.device(ticket)) and party.waits_for(device):
            return party
    return None


def listed_as(connection: Connection, owner: str, game_id: str) -> str | None:
    """The id of the party whose game has this id on this shelf."""
    query = _UNEXPIRED.join(members).where(members.c.owner == owner, members.c.game_id == game_id)
    found: str | None = connection.scalar(query.with_only_columns(parties.c.id))
    return found


def versions(connection: Connection, ids: Iterable[str]) -> dict[str, int]:
    query = sa.select(parties.c.id, parties.c.version).where(parties.c.id.in_(list(ids)))
    return {row.id: row.version for row in connection.execute(query)}


def start(
    connection: Connection, copy: Copy, host: Device, cap: Cap, *, apart: bool = False
) -> tuple[Receipt, Party | None]:
    """Move a device's own game to a new party. There is one only if the game could be saved."""
    _remove(connection, parties.c.expires_at <= clock.now())
    receipt = saved_games.save(connection, copy, cap)
    if receipt.outcome not in ON_THE_SHELF:
        return receipt, None
    party = Party.start(copy.game.with_id(receipt.game_id), host, apart=apart)
    connection.execute(parties.insert(), _values(party))
    _list_members(connection, party)
    # By these stamps, a session that still has the game is known to be behind, whatever follows.
    passed = " " + saved_games.joined(stamps_by_turn(party.game))
    its_row = games.update().where(games.c.id == party.game.id)
    connection.execute(its_row.values(party=party.id, trail=games.c.trail + passed))
    _update_shelves(connection, party, party.owners, cap)
    return receipt, party


def swap(connection: Connection, before: Party, after: Party, cap: Cap) -> bool:
    """Store a changed party, and update the shelves and members that depend on it.

    Gives False, with nothing written, if someone else has changed the party since `before`.
    """
    unchanged = {"party": before.id, "was": before.version}
    if not connection.execute(_SWAP, _values(after) | unchanged).rowcount:
        return False
    if after.is_empty:
        if not before.game.over:  # The host was the last to go, and keeps the game.
            owner = before.host.owner
            _hand_over(connection, before.game.with_id(id_on_shelf(before, owner)), owner)
        _remove(connection, parties.c.id == before.id)
        return True
    if _members(after) != _members(before):
        _list_members(connection, after)
        subscriptions.drop_those_with_no_game(connection)
    same_game = after.game.id == before.game.id
    result_changed = (before.game.over or after.game.over) and after.game != before.game
    owners = after.owners - before.owners
    if same_game and result_changed:
        owners = after.owners | _given_the_result(connection, after)
    _update_shelves(connection, after, owners, cap)
    return True


def follow_browsers(
    connection: Connection, shelves: Iterable[str], asker: Device, cap: Cap
) -> None:
    """Once browsers have left these shelves, send their results to those that they are in now."""
    # Watchers are not among the members, so the devices' JSON is searched.
    query = _UNEXPIRED.where(sa.or_(*map(parties.c.company.contains, shelves))).with_for_update()
    for before in filter(None, map(_read_if_sound, connection.execute(query).all())):
        after = before
        for device in before.devices:
            browser = asker.browser if device.ticket == asker.ticket else device.browser
            goes_to = device.next_owner or device.owner
            if (shelf := browsers.shelf_of(connection, browser or goes_to)) != goes_to:
                saved = saved_games.get(connection, id_on_shelf(before, device.owner))
                has_result = bool(saved and saved.finished)
                moved = replace(device, browser=browser)
                after = after.change_shelf(moved, shelf, has_result=has_result)
        if after is not before:
            swap(connection, before, after, cap)


def salvage(connection: Connection, party_id: str) -> None:
    """End a party whose row is damaged. If its game can be read, each player's shelf gets that."""
    this = parties.c.id == party_id
    text = connection.scalar(sa.select(parties.c.record).where(this).with_for_update())
    shelves = sa.select(members.c.game_id, members.c.owner).where(members.c.party == party_id)
    game = record.read_or_none(text)
    if game and not game.over:  # A result is there already.
        for game_id, owner in connection.execute(shelves.distinct()).all():
            _hand_over(connection, game.with_id(game_id), owner)
    _remove(connection, this)


def _update_shelves(connection: Connection, party: Party, owners: set[str], cap: Cap) -> None:
    """Give these shelves the result if the game is over, and otherwise only a marker."""
    for owner in sorted(owners):
        game = party.game.with_id(id_on_shelf(party, owner))
        if saved := saved_games.get(connection, game.id, lock=True):
            _keep_if_played_apart(connection, saved, game)
        if game.over and (saved or cap.has_room(connection)):
            saved_games.write(connection, Copy(game, owner), saved, party.id)
        elif saved:
            saved_games.update(connection, saved, NO_RECORD | {"party": party.id})


def _given_the_result(connection: Connection, party: Party) -> set[str]:
    """The shelves that have had this result. An amendment reaches those who left too."""
    query = sa.select(games.c.id, games.c.owner).where(games.c.party == party.id)
    rows = connection.execute(query.where(games.c.ended_at.is_not(None)))
    return {row.owner for row in rows if row.id == id_on_shelf(party, row.owner)}


def _keep_if_played_apart(connection: Connection, saved: SavedGame, game: Game) -> None:
    """Keep, as a second game, a copy that someone who left played on under schema 2."""
    if not saved.party and saved.game and not plays_on_from(game, saved.game):
        apart = saved.game.with_id(fork_id(game.id, stamp(saved.game)))
        saved_games.write(connection, Copy(apart, saved.owner, made_at=saved.saved_at), None)


def _hand_over(connection: Connection, game: Game, owner: str) -> None:
    """Make a party's game an ordinary one on this shelf."""
    saved_games.write(
        connection, Copy(game, owner), saved_games.get(connection, game.id, lock=True)
    )


def _remove(connection: Connection, which: sa.ColumnElement[bool]) -> None:
    """Delete these parties. Their results stay, and their unfinished games count as deleted."""
    ids = sa.select(parties.c.id).where(which)
    markers = games.update().where(games.c.party.in_(ids), ~games.c.finished)
    connection.execute(markers.values(deleted=True, party=None, trail=""))
    if connection.execute(members.delete().where(members.c.party.in_(ids))).rowcount:
        subscriptions.drop_those_with_no_game(connection)
    connection.execute(parties.delete().where(which))


def _members(party: Party) -> list[dict[str, str]]:
    return [
        {
            "party": party.id,
            "ticket": device.ticket,
            "owner": device.owner,
            "game_id": id_on_shelf(party, device.owner),
        }
        for device in party.devices
        if device.role != Role.WATCHER or device.arriving
    ]


def _list_members(connection: Connection, party: Party) -> None:
    of_party = members.c.party == party.id
    query = sa.select(members.c.ticket, members.c.knows_of).where(of_party)
    known = dict(connection.execute(query).all())
    connection.execute(members.delete().where(of_party))
    rows = [{**row, "knows_of": known.get(row["ticket"])} for row in _members(party)]
    connection.execute(members.insert(), rows)


def _values(party: Party) -> dict[str, Any]:
    fields = dict(vars(party))
    columns = {name: fields.pop(name) for name in _COLUMNS}
    text = record.write(fields.pop("game"))
    return columns | {"record": text, "company": msgspec.json.encode(fields).decode()}


def _read(row: Row[Any]) -> Party:
    columns = {name: getattr(row, name) for name in _COLUMNS}
    try:
        company = msgspec.json.decode(str(row.company), type=dict)
        party = msgspec.convert(company | columns | {"game": record.read(str(row.record))}, Party)
    except (msgspec.MsgspecError, BadRecord):
        party = None
    if not party or not any(device.role == Role.HOST for device in party.devices):
        raise BadRecord(record.UNREADABLE)
    return party


def _read_if_sound(row: Row[Any]) -> Party | None:
    try:
        return _read(row)
    except BadRecord:
        return None
