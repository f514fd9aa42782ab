"""Whatever is wrong with the database, the game goes on and the next save that works catches up."""

import socket
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from app.history import archive, shelf
from app.history.schema import VERSION, schema_version
from tests.support.notation import table
from tests.support.visitor import Visitor

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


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
        other.execute("BEGIN EXCLUSIVE" if sqlite else "LOCK TABLE games")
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
        file = Path(database.engine.url.database)
        aside = file.rename(file.with_suffix(".aside"))
        file.mkdir()
        database.engine.dispose()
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
def newer(database, _url, _request):
    def set_version(version):
        with database.engine.begin() as connection:
            connection.execute(schema_version.update().values(version=version))

    set_version(VERSION + 1)
    yield
    with database.engine.begin() as connection:
        assert connection.scalar(sa.text("SELECT count(*) FROM games")) == 1
    set_version(VERSION)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (locked, "locked"),
        (read_only, "read-only"),
        (full, "full"),
        (away, "cannot be reached"),
        (newer, "schema version 2"),
    ],
)
def test_play_goes_on_and_catches_up(
    request, visitor, database, database_url, caplog, fault, cause
):
    before = visitor.shelve(table(), "12345 ls")
    with fault(database, database_url, request):
        during = visitor.shelve(table(), "12345 ls")
        assert visitor.page.hook("phase") == "pass"
        for path in ("/games", "/stats"):
            assert cause in visitor.open(path).alert
        assert "database of past games failed" in caplog.text
        assert cause in visitor.client.get("/healthz").json["saves"]
    after = visitor.shelve(table(), "12345 ls")
    assert list(visitor.shelf()) == [after, during, before]
    assert not visitor.page.alert


@only_sqlite
@pytest.mark.parametrize("keep", [0, 8192], ids=["all of it", "all but its start"])
def test_a_damaged_file_is_never_touched(make_app, visitor, database, keep):
    visitor.shelve(table(), "12345 ls")
    file = Path(database.engine.url.database)
    damaged = file.read_bytes()[:keep].ljust(file.stat().st_size, b"?")
    file.write_bytes(damaged)
    restarted = Visitor(make_app().test_client())
    game_id = restarted.shelve(table(), "12345 ls")
    assert restarted.take_turn().hook("phase") == "pass"
    assert "damaged" in restarted.open("/games").alert
    assert file.read_bytes() == damaged
    file.rename(file.with_suffix(".damaged"))
    assert list(restarted.shelf()) == [game_id]


@only_postgres
def test_a_server_that_never_answers_holds_up_no_game(make_app, monkeypatch, caplog):
    monkeypatch.setattr(archive, "AT_ONCE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://ann:hunter2@127.0.0.1:{silent.getsockname()[1]}/games"
        visitor = Visitor(make_app(DATABASE_URL=url).test_client())
        visitor.start()
        assert "may not be in Past games yet" in visitor.finish().says()
    assert "did not answer" in caplog.text
    assert "hunter2" not in caplog.text + visitor.open("/games").text


@only_sqlite
def test_a_save_that_hangs_holds_up_no_move(visitor, monkeypatch):
    released, save = threading.Event(), shelf.save
    monkeypatch.setattr(archive, "AT_ONCE", 0.05)
    monkeypatch.setattr(shelf, "save", lambda *a, **k: released.wait(60) and save(*a, **k))
    visitor.start()
    visitor.finish()
    released.set()
    assert list(visitor.shelf().values()) == ["finished"]


def test_resuming_while_saves_wait_does_not_rewind_the_game(visitor, database):
    game_id = visitor.shelve(table(), "12345 ls")
    with read_only(database, None, None):
        visitor.take_turn()
        visitor.roll()
        game = visitor.game
        assert "may be lost" in visitor.open("/play/tactics/new").says(".notice")
        visitor.start()
        visitor.post(f"/games/{game_id}/resume", visitor.page.fields())
        assert visitor.game == game


def test_the_results_get_their_link_once_a_waiting_save_has_caught_up(visitor, database):
    visitor.shelve(table(), "12345 ls")
    with read_only(database, None, None):
        assert not visitor.finish().select("[data-share]")
    visitor.shelf()
    assert visitor.open().says("[data-share]") == "Share"


def test_a_game_that_can_never_be_saved_blocks_no_other(visitor, monkeypatch):
    cursed, save = table(), shelf.save

    def save_others(connection, game, **others):
        return int("garbled") if game.id == cursed.id else save(connection, game, **others)

    monkeypatch.setattr(shelf, "save", save_others)
    visitor.shelve(cursed, "12345 ls")
    assert [visitor.shelve(table(), "12345 ls")] == list(visitor.shelf())
