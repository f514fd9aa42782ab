"""Whatever is wrong with the database, the game goes on and the next save that works catches up."""

import socket
import threading
from pathlib import Path

import pytest

from app.history import outbox, shelf, stats
from app.history.schema import VERSION
from app.web.store import saving
from tests.support.notation import table
from tests.support.outages import away, full, locked, newer, only_postgres, only_sqlite, read_only
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (locked, "locked"),
        (read_only, "read-only"),
        (full, "full"),
        (away, "cannot be reached"),
        (newer, f"schema version {VERSION + 1}"),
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
    monkeypatch.setattr(saving, "AT_ONCE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://ann:hunter2@127.0.0.1:{silent.getsockname()[1]}/games"
        visitor = Visitor(make_app(DATABASE_URL=url).test_client())
        visitor.start()
        assert "may not be in Past games yet" in visitor.finish().says()
    assert "did not answer" in caplog.text
    assert "hunter2" not in caplog.text + visitor.open("/games").text


@only_sqlite
def test_a_save_that_hangs_holds_up_no_move(visitor, monkeypatch):
    released, put = threading.Event(), shelf.put
    monkeypatch.setattr(saving, "AT_ONCE", 0.05)
    monkeypatch.setattr(shelf, "put", lambda *a, **k: released.wait(60) and put(*a, **k))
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
    cursed, put = table(), shelf.put

    def put_others(connection, save, cap):
        return int("garbled") if save.game.id == cursed.id else put(connection, save, cap)

    monkeypatch.setattr(shelf, "put", put_others)
    visitor.shelve(cursed, "12345 ls")
    assert [visitor.shelve(table(), "12345 ls")] == list(visitor.shelf())


def test_a_fault_in_our_own_code_is_a_500_with_its_traceback(visitor, monkeypatch, caplog):
    monkeypatch.setattr(stats, "stats", lambda *_: None + 1)
    page = visitor.open("/stats")
    assert (page.status, "damaged" in page.says()) == (500, False)
    assert "TypeError" in caplog.text


@only_sqlite
@pytest.mark.parametrize(
    ("garble", "unread"),
    [("record = x'ff00'", 1), ("record = CAST(x'ff' AS TEXT)", 1), ("saved_at = 'soon'", 0)],
)
def test_one_garbled_cell_spoils_no_other_game(visitor, database, garble, unread):
    garbled, sound = (visitor.shelve(table(), "12345 ls") for _ in range(2))
    spoil = f"UPDATE games SET {garble} WHERE id = '{garbled}'"
    database.run(lambda connection: connection.exec_driver_sql(spoil))
    assert set(visitor.shelf()) == {garbled, sound}
    assert visitor.page.says().count("cannot be read") == unread


@only_postgres
@pytest.mark.parametrize(("encoding", "alert"), [("SQL_ASCII", ""), ("LATIN1", "encoding")])
def test_postgresql_in_another_encoding_works_or_names_the_cause(
    make_app, postgres, encoding, alert
):
    visitor = Visitor(make_app(DATABASE_URL=postgres.new_database(encoding)).test_client())
    visitor.shelve(table("Zoë", "🎲"), "12345 ls")
    plain = visitor.shelve(table("Zoë", "Bob"), "12345 ls")
    assert plain in visitor.shelf()
    assert alert in visitor.page.alert
    assert ("🎲" in visitor.page.says()) == (not alert)


@only_postgres
def test_a_link_to_postgresql_is_probed_so_that_a_dropped_one_is_noticed(database):
    options = database.run(lambda it: it.connection.driver_connection.info.get_parameters())
    silence = int(options["keepalives_interval"]) * int(options["keepalives_count"])
    assert int(options["keepalives_idle"]) + silence <= 8


@only_sqlite
def test_the_health_check_tells_of_a_save_that_hangs(visitor, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(outbox, "_SILENT", 0.01)
    monkeypatch.setattr(saving, "AT_ONCE", 0.05)
    monkeypatch.setattr(shelf, "put", lambda *_, **__: released.wait(60) and 1 / 0)
    visitor.shelve(table(), "12345 ls")
    assert "not answering" in visitor.client.get("/healthz").json["saves"]
    released.set()
