"""Whatever is wrong with the database, the game goes on and the next save that works catches up."""

import socket
import sqlite3
from pathlib import Path

import pytest
import sqlalchemy as sa

from app.records import stats
from app.settings import BadSetting
from app.storage import saved_games
from app.storage.schema import VERSION
from tests.support.games import nearly_over
from tests.support.notation import table
from tests.support.outages import (
    away,
    full,
    hanging,
    is_sqlite,
    locked,
    newer,
    only_postgres,
    only_sqlite,
    read_only,
)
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
def test_play_goes_on_and_catches_up(request, make_app, device, database_url, caplog, fault, cause):
    app = make_app(DATABASE_TIMEOUT=1 if fault is locked else 20)
    visitor, database = device(app), app.extensions["storage"].database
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
    database.close()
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
def test_a_server_that_never_answers_holds_up_no_game(make_app, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://ann:hunter2@127.0.0.1:{silent.getsockname()[1]}/games"
        visitor = Visitor(
            make_app(DATABASE_URL=url, PLAY_TIMEOUT=0.05, DATABASE_TIMEOUT=1).test_client()
        )
        visitor.start()
        assert "Past games" in visitor.finish().says(".notice")
    assert "did not answer" in caplog.text
    assert "hunter2" not in caplog.text + visitor.open("/games").text


def test_a_database_that_hangs_holds_up_no_move_and_the_health_check_tells(make_app, device):
    app = make_app(PLAY_TIMEOUT=0.05)
    visitor, database = device(app), app.extensions["storage"].database
    database.read(lambda connection: None)
    with hanging(database):
        visitor.sit_at(nearly_over())
        assert "not in Past games yet" in visitor.finish().says(".notice")
        assert visitor.open("/").status == 200
        assert visitor.client.get("/healthz").json["saves"] == "ok"
        database.timeout, patient = 0.01, database.timeout
        assert "not answering" in visitor.client.get("/healthz").json["saves"]
        database.timeout = patient
    assert list(visitor.shelf().values()) == ["finished"]


def test_resuming_while_saves_wait_does_not_rewind_the_game(visitor, database):
    game_id = visitor.shelve(table(), "12345 ls")
    with read_only(database, None, None):
        visitor.take_turn()
        visitor.roll()
        game = visitor.game
        assert "moves to Past games" in visitor.open("/play/tactics/new").says(".notice")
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
    cursed, save = table(), saved_games.save

    def save_others(connection, copy, cap, **options):
        return (
            int("garbled") if copy.game.id == cursed.id else save(connection, copy, cap, **options)
        )

    monkeypatch.setattr(saved_games, "save", save_others)
    visitor.shelve(cursed, "12345 ls")
    assert [visitor.shelve(table(), "12345 ls")] == list(visitor.shelf())


def test_a_fault_in_our_own_code_is_a_500_with_its_traceback(visitor, monkeypatch, caplog):
    monkeypatch.setattr(stats, "stats", lambda *_, **__: None + 1)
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
    database.transact(lambda connection: connection.exec_driver_sql(spoil))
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
    options = database.transact(lambda it: it.connection.driver_connection.info.get_parameters())
    silence = int(options["keepalives_interval"]) * int(options["keepalives_count"])
    assert int(options["keepalives_idle"]) + silence <= 8


def statements_of(database, action):
    sent = []

    def note(_connection, _cursor, statement, *_):
        sent.append(statement)

    sa.event.listen(database.engine, "before_cursor_execute", note)
    action()
    sa.event.remove(database.engine, "before_cursor_execute", note)
    return sent


def test_a_roll_takes_one_round_trip_and_the_last_score_few(visitor, database):
    visitor.sit_at(nearly_over())
    visitor.take_turn()

    def post(move, **fields):
        answer = visitor.client.post(f"/play/tactics/{move}", data=visitor.page.fields() | fields)
        assert answer.status_code == 303

    assert len(statements_of(database, lambda: post("roll"))) == (not is_sqlite(database))
    box = next(iter(visitor.open().offers))
    assert len(statements_of(database, lambda: post("score", box=box))) <= 7


@only_sqlite
def test_a_retry_does_not_check_the_whole_file_again(app, visitor, database):
    visitor.shelve(table(), "12345 ls")
    with read_only(database, None, None):
        visitor.take_turn()
        sent = statements_of(database, app.extensions["storage"].outbox.flush)
    assert sent
    assert not [it for it in sent if "quick_check" in it]


@only_sqlite
def test_a_large_file_is_not_checked_whole_at_the_start(make_app, database):
    ballast = "CREATE TABLE ballast AS SELECT zeroblob(11000000)"
    database.transact(lambda connection: connection.exec_driver_sql(ballast))
    restarted = make_app().extensions["storage"].database
    sent = statements_of(restarted, lambda: restarted.read(lambda connection: None))
    assert sent
    assert not [it for it in sent if "quick_check" in it]


@only_sqlite
def test_the_file_alone_is_whole_while_the_server_runs(
    make_app, device, visitor, database, tmp_path
):
    game_id = visitor.shelve(table(), "12345 ls")
    (copy := tmp_path / "copy").write_bytes(Path(database.engine.url.database).read_bytes())
    reader = device(make_app(DATABASE_URL=f"sqlite:///{copy}"))
    reader.client.set_cookie("tactics_owner", visitor.client.get_cookie("tactics_owner").value)
    assert list(reader.shelf()) == [game_id]


@only_sqlite
def test_a_file_that_is_moved_away_gets_no_more_saves(visitor, database):
    visitor.shelve(table(), "12345 ls")
    file = Path(database.engine.url.database)
    aside = file.rename(file.with_suffix(".aside"))
    before = aside.read_bytes()
    visitor.take_turn()
    assert (len(visitor.shelf()), file.exists(), aside.read_bytes()) == (1, True, before)


@only_sqlite
def test_a_sqlite_that_is_too_old_stops_the_start_with_one_line(make_app, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 29, 0))
    with pytest.raises(BadSetting, match=r"needs 3\.30 or later"):
        make_app()


@only_postgres
def test_the_first_request_after_postgresql_restarts_is_served(visitor, postgres):
    game_id = visitor.shelve(table(), "12345 ls")
    postgres.stop()
    postgres.start()
    assert list(visitor.shelf()) == [game_id]


def test_a_result_that_waits_only_in_memory_is_not_promised(home, household, outage):
    ann, _ = household
    (home.config["INSTANCE"] / "waiting").write_text("Not a folder.")
    with outage():
        ann.sit_at(nearly_over())
        assert "may be lost" in ann.finish().says(".notice")
