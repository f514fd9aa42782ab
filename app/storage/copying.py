"""Copying Tactics' tables from one database to another, whatever their kind and schema version."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import Connection, MetaData

from app.storage.schema import UTC_TIME, metadata

T = TypeVar("T")

_OURS = {*metadata.tables, "alembic_version"}
_ROWS_IN_A_PART = 2000
_REPORT_EVERY = 2  # Seconds.

log = logging.getLogger(__name__)


def names_in(connection: Connection) -> set[str]:
    """The names of the tables in this database that Tactics also uses."""
    return _OURS.intersection(sa.inspect(connection).get_table_names())


def tables_in(connection: Connection) -> MetaData:
    """Tactics' tables as this database has them, described so that SQLite can make them too."""
    tables = MetaData()

    @sa.event.listens_for(tables, "column_reflect")
    def make_generic(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        column["type"] = column["type"].as_generic()
        if isinstance(column["type"], sa.DateTime):  # A garbled one reads as None.
            column |= {"type": UTC_TIME, "nullable": True}
        if default := column["default"]:
            column["default"] = None if "nextval" in default else default.removesuffix("::text")

    tables.reflect(connection, only=list(names_in(connection)))
    return tables


def copy_rows(source: Connection, target: Connection, tables: MetaData) -> None:
    """Copy every row of these tables. The target must have them already, and empty."""
    for table in tables.sorted_tables:
        for rows in with_progress(_parts(source, table), f"Copying {table.name}", _ROWS_IN_A_PART):
            target.execute(table.insert(), rows)


def with_progress(items: Iterable[T], doing: str, each: int = 1) -> Iterator[T]:
    """Yield the items, and log how far the work has got every few seconds."""
    reported = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() > reported + _REPORT_EVERY:
            reported = time.monotonic()
            log.info("%s: %s rows so far.", doing, f"{done * each:,}")
        yield item


def _parts(source: Connection, table: sa.Table) -> Iterator[list[dict[str, Any]]]:
    """A table's rows in batches, since PostgreSQL's driver would hold it all in memory."""
    key = list(table.primary_key) or list(table.c)[:1]
    first = query = table.select().order_by(*key).limit(_ROWS_IN_A_PART)
    while rows := [dict(row) for row in source.execute(query).mappings()]:
        yield rows
        query = first.where(sa.tuple_(*key) > tuple(rows[-1][column.name] for column in key))
