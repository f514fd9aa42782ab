"""Which version of the schema a database has, and bringing it up to date."""

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.words import Message
from app.storage.faults import Unavailable
from app.storage.schema import VERSION, metadata, schema_version

OLDER = range(1, VERSION)

_READ_VERSION = sa.select(schema_version.c.version)


def version_of(connection: Connection) -> int | None:
    """The database's schema version, or None if its tables have not been made."""
    made = schema_version.name in sa.inspect(connection).get_table_names()
    return connection.scalar(_READ_VERSION) if made else None


def check_version(connection: Connection) -> None:
    if (found := connection.scalar(_READ_VERSION)) != VERSION:
        raise Unavailable(
            Message(
                "The database has schema version %(found)s, and this program knows version"
                " %(known)s. It has been left untouched: a newer Tactics will open it.",
                found=found,
                known=VERSION,
            )
        )


def bring_up_to_date(connection: Connection) -> None:
    if (version := version_of(connection)) is None:
        metadata.create_all(connection, checkfirst=False)
        connection.execute(schema_version.insert().values(version=VERSION, began_as=VERSION))
    elif version in OLDER:
        from app.storage import migrations  # Here, since Alembic takes a fifth of a second to load.

        migrations.upgrade(connection, version)
