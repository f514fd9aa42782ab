"""Bringing an older schema up to date, with Alembic. Each revision is named for its version."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from app.history.schema import VERSION, schema_version


def upgrade(connection: Connection, version: int) -> None:
    """Within the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    # `schema_version` is the number that every release reads, so Alembic takes its own from there.
    command.stamp(config, str(version), purge=True)
    command.upgrade(config, str(VERSION))
    connection.execute(schema_version.update().values(version=VERSION))
