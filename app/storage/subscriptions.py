"""The devices that have turned alerts on, and the key that signs those alerts."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.storage.backends import insert_or_replace, insert_unless_there
from app.storage.schema import members, push_key, subscriptions


class Subscription(NamedTuple):
    """A row of `subscriptions`."""

    ticket: str
    endpoint: str
    p256dh: str
    auth: str
    host: str
    language: str


def of_devices(connection: Connection, tickets: Iterable[str]) -> dict[str, Subscription]:
    query = sa.select(*subscriptions.c[Subscription._fields])
    rows = connection.execute(query.where(subscriptions.c.ticket.in_(tickets)))
    return {row.ticket: Subscription(*row) for row in rows}


def put(connection: Connection, subscription: Subscription) -> bool:
    """Store a subscription. Gives False, and stores nothing, if the device is in no shared game."""
    if not connection.scalar(members.select().where(members.c.ticket == subscription.ticket)):
        return False
    connection.execute(insert_or_replace(connection, subscriptions, subscription._asdict()))
    return True


def drop(connection: Connection, ticket: str, endpoint: str | None = None) -> None:
    """Delete a device's subscription. With `endpoint`, only if it is still that one."""
    query = subscriptions.delete().where(subscriptions.c.ticket == ticket)
    connection.execute(query.where(subscriptions.c.endpoint == endpoint) if endpoint else query)


def drop_those_with_no_game(connection: Connection) -> None:
    plays = sa.exists().where(members.c.ticket == subscriptions.c.ticket)
    connection.execute(subscriptions.delete().where(~plays))


def note_known(connection: Connection, party_id: str, ticket: str, alert_id: str) -> bool:
    """Note that a device knows of this alert. Gives True the first time, in one worker only."""
    this = members.update().where(members.c.party == party_id, members.c.ticket == ticket)
    unknown = this.where(members.c.knows_of.is_distinct_from(alert_id))
    return bool(connection.execute(unknown.values(knows_of=alert_id)).rowcount)


def key(connection: Connection) -> str | None:
    found: str | None = connection.scalar(sa.select(push_key.c.private_key))
    return found


def keep_key(connection: Connection, new: str) -> str:
    """Store the new key unless there is one already, and give the one that counts."""
    connection.execute(insert_unless_there(connection, push_key), {"id": 1, "private_key": new})
    return str(key(connection))
