"""Bringing an older schema up to date, with Alembic. Each revision is named for its version."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from app.storage.schema import VERSION, schema_version


def upgrade(connection: Connection, version: int) -> None:
    """Upgrade the schema from this version, within the caller's transaction."""
    # Schema 2 does not say what it began as, but only an upgrade left Alembic's table in it.
    began_as = 1 if sa.inspect(connection).has_table("alembic_version") else version
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    # `schema_version` is the number that every release reads, so Alembic takes its own from there.
    command.stamp(config, str(version), purge=True)
    command.upgrade(config, str(VERSION))
    began = sa.func.coalesce(schema_version.c.began_as, began_as)
    connection.execute(schema_version.update().values(version=VERSION, began_as=began))
