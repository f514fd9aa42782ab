"""Which shelf a browser is in, and the links that let it into another.

A browser's id has two parts. The first is a hash of the owner cookie, and names the shelf that
it began with. Older links copied that cookie, so the second part tells such browsers apart.
"""

import hashlib
import secrets
from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app import clock
from app.storage.schema import browsers, reset_shelves, shelf_links

HOUSEHOLD = "household"
LINK_LASTS = timedelta(days=7)


class Shelves(NamedTuple):
    """The owners of a browser's two shelves, which are the same until it follows a link."""

    current: str
    own: str

    @property
    def is_a_guest(self) -> bool:
        return self.current != self.own


def hashed(secret: str) -> str:
    """The hash that is stored for a secret, so that a copy of the database opens no shelf."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def id_of(owner_token: str, browser_token: str) -> str:
    return f"{hashed(owner_token)}.{hashed(browser_token)}"


def shelf_of(connection: Connection, browser: str) -> str:
    """The owner of the shelf that this browser is in."""
    return shelves_of(connection, browser).current


def shelves_of(connection: Connection, browser: str) -> Shelves:
    """The shelf that this browser is in, and its own.

    An id with no dot is itself an owner: the household, or one that an older version stored.
    """
    if "." not in browser:
        return Shelves(browser, browser)
    query = sa.select(browsers.c.shelf, browsers.c.own_shelf).where(browsers.c.id == browser)
    if row := connection.execute(query).first():
        return Shelves(*row)
    first, spare = browser.split(".")
    shelf = spare if _was_reset(connection, first) else first
    return Shelves(shelf, shelf)


def was_signed_out(connection: Connection, browser: str) -> bool:
    """Whether another browser has signed this one out since it last made or followed a link."""
    noted = connection.scalar(sa.select(browsers.c.signed_out).where(browsers.c.id == browser))
    if noted is None:
        return is_signed_out_of(connection, browser, browser.partition(".")[0])
    return bool(noted)


def is_signed_out_of(connection: Connection, browser: str, owner: str) -> bool:
    was_reset = browser != owner and _was_reset(connection, owner)
    return was_reset and owner not in shelves_of(connection, browser)


def put(connection: Connection, browser: str, shelves: Shelves) -> None:
    connection.execute(browsers.delete().where(browsers.c.id == browser))
    connection.execute(
        browsers.insert().values(id=browser, shelf=shelves.current, own_shelf=shelves.own)
    )


def is_last_in(connection: Connection, browser: str, owner: str) -> bool:
    """Whether no other browser, and no command, could open this shelf again."""
    others = browsers.select().where(
        browsers.c.id != browser, (browsers.c.shelf == owner) | (browsers.c.own_shelf == owner)
    )
    cookie_is_void = owner != HOUSEHOLD and _was_reset(connection, owner)
    return cookie_is_void and not connection.scalar(others.exists().select())


def new_link(connection: Connection, owner: str) -> str:
    """Make a link to this shelf, and give its secret. Links that have lapsed are cleared away."""
    secret, now = secrets.token_hex(16), clock.now()
    connection.execute(shelf_links.delete().where(shelf_links.c.expires_at <= now))
    link = {"secret_hash": hashed(secret), "owner": owner, "expires_at": now + LINK_LASTS}
    connection.execute(shelf_links.insert().values(link))
    return secret


def opened_by(connection: Connection, secret: str) -> str | None:
    """The owner of the shelf that this link opens, unless it has lapsed or was withdrawn."""
    lasts = shelf_links.c.expires_at.is_(None) | (shelf_links.c.expires_at > clock.now())
    query = sa.select(shelf_links.c.owner).where(shelf_links.c.secret_hash == hashed(secret), lasts)
    owner: str | None = connection.scalar(query)
    return owner


def reset(connection: Connection, browser: str) -> None:
    """Withdraw the links to this browser's shelf, and sign every other browser out of it."""
    put(connection, browser, shelves := shelves_of(connection, browser))
    owner, others = shelves.current, browsers.c.id != browser
    connection.execute(shelf_links.delete().where(shelf_links.c.owner == owner))
    if not _was_reset(connection, owner):
        connection.execute(reset_shelves.insert().values(owner=owner))
    for other in connection.scalars(
        sa.select(browsers.c.id).where(others, browsers.c.own_shelf == owner)
    ).all():
        this = browsers.update().where(browsers.c.id == other)
        connection.execute(this.values(own_shelf=secrets.token_hex(16)))
    guests = browsers.update().where(others, browsers.c.shelf == owner)
    connection.execute(guests.values(shelf=browsers.c.own_shelf, signed_out=True))


def keep_withdrawals(now: Connection, backup: Connection) -> None:
    """Change a backup, so that restoring it lets nobody back in who has been signed out since."""
    for owner in now.scalars(reset_shelves.select()).all():
        backup.execute(shelf_links.delete().where(shelf_links.c.owner == owner))
        if not _was_reset(backup, owner):
            backup.execute(reset_shelves.insert().values(owner=owner))
        has_it = (browsers.c.shelf == owner) | (browsers.c.own_shelf == owner)
        ids = sa.select(browsers.c.id).where(has_it)
        for browser in {*backup.scalars(ids), *now.scalars(ids)}:
            put(backup, browser, shelves_of(now, browser))


def _was_reset(connection: Connection, owner: str) -> bool:
    return bool(connection.scalar(reset_shelves.select().where(reset_shelves.c.owner == owner)))
