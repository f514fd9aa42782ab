"""Ways for a database to fail, each for the length of a `with` block."""

import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from app.storage.schema import VERSION, schema_version

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize(
    "database_url", [pytest.param("postgres", marks=pytest.mark.slow)], indirect=True
)


def is_sqlite(database):
    return database.engine.dialect.name == "sqlite"


@contextmanager
def every_connection_runs(database, statement):
    def run(connection, _record):
        connection.execute(statement)
        connection.commit()

    sa.event.listen(database.engine, "connect", run)
    database.engine.dispose()
    yield
    sa.event.remove(database.engine, "connect", run)
    database.engine.dispose()


@contextmanager
def locked(database, url, _request):
    sqlite = is_sqlite(database)
    other = sqlite3.connect(database.engine.url.database) if sqlite else psycopg.connect(url)
    with closing(other):
        other.execute(
            "BEGIN EXCLUSIVE" if sqlite else "LOCK TABLE games, parties IN EXCLUSIVE MODE"
        )
        yield


def read_only(database, _url, _request):
    setting = (
        "PRAGMA query_only = 1" if is_sqlite(database) else "SET default_transaction_read_only = on"
    )
    return every_connection_runs(database, setting)


@contextmanager
def full(database, url, _request):
    if is_sqlite(database):
        # A trigger makes each save need more room than the limit on pages leaves.
        with closing(sqlite3.connect(database.engine.url.database)) as other:
            other.executescript(
                "CREATE TABLE ballast (bytes); CREATE TRIGGER weigh BEFORE INSERT ON games"
                " BEGIN INSERT INTO ballast VALUES (zeroblob(9000)); END"
            )
        with every_connection_runs(database, "PRAGMA max_page_count = 1"):
            yield
    else:
        # PostgreSQL has no quota, so a trigger raises the error that a full disk gives.
        with psycopg.connect(url, autocommit=True) as other:
            other.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                " CREATE TRIGGER weigh BEFORE INSERT ON games EXECUTE FUNCTION no_room()"
            )
            yield
            other.execute("DROP TRIGGER weigh ON games")


@contextmanager
def away(database, _url, request):
    if is_sqlite(database):
        database.engine.dispose()
        file = Path(database.engine.url.database)
        aside = file.rename(file.with_suffix(".aside"))
        file.mkdir()
        yield
        file.rmdir()
        aside.rename(file)
    else:
        request.getfixturevalue("postgres").stop()
        try:
            yield
        finally:
            request.getfixturevalue("postgres").start()


@contextmanager
def unreachable(database, *_):
    """As `away`, but for one worker and at no cost in time."""

    def refuse():
        raise ConnectionRefusedError

    database._opened, database._open = False, refuse
    yield
    del database._open


@contextmanager
def newer(database, _url, _request):
    def set_version(version):
        with database.engine.begin() as connection:
            connection.execute(schema_version.update().values(version=version))

    set_version(VERSION + 1)
    yield
    with database.engine.begin() as connection:
        assert connection.scalar(sa.text("SELECT count(*) FROM games")) == 1
    set_version(VERSION)


@contextmanager
def before_each(database, event, action):
    """Run something in the database's own thread, as before each `commit`."""

    def run(*_):
        action()

    sa.event.listen(database.engine, event, run)
    yield
    sa.event.remove(database.engine, event, run)


@contextmanager
def hanging(database, *_):
    """No statement is answered until the block ends."""
    released = threading.Event()
    with before_each(database, "before_cursor_execute", lambda: released.wait(60)):
        try:
            yield
        finally:
            released.set()
