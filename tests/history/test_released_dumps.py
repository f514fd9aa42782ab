"""Every later version must open these. Add fixtures for a new schema; never change the old."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.game.names import name_key
from app.history import migrations
from app.history.database import Unavailable
from app.history.schema import metadata, seats
from tests.support.party import view
from tests.support.visitor import signer

FINISHED, UNFINISHED = "a" * 32, "b" * 32


def restore(database, change=lambda dump: dump, version=1):
    dialect = database.engine.dialect.name
    dump = (Path(__file__).parents[1] / f"fixtures/v{version}/{dialect}.sql").read_text("utf-8")
    with closing(database.engine.raw_connection()) as raw:
        getattr(raw, "executescript" if dialect == "sqlite" else "execute")(change(dump))
        raw.commit()


def test_a_frozen_dump_opens_whole_and_plays_on(visitor, database):
    restore(database)
    database.run(lambda connection: None)  # The upgrade, which a busy test machine may be slow at.
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    assert visitor.open(f"/games/{FINISHED}").each("data-total") == ["291", "314"]
    assert len(visitor.client.get("/games.csv").text.splitlines()) == 3
    assert visitor.open(f"/games/{FINISHED}/review").each("data-review") == ["Ann", "Zoë 🎲"]
    assert "Zoë 🎲 1 – 0 Ann" in visitor.open("/stats").says()
    assert visitor.shelf() == {UNFINISHED: "unfinished", FINISHED: "finished"}
    assert visitor.tap("[action$=resume] button").each("data-total") == ["19", "0"]
    visitor.finish()
    assert visitor.shelf()[UNFINISHED] == "finished"


def test_a_frozen_shared_game_opens_on_each_device_and_plays_on(make_app, device, database):
    restore(database, version=2)
    cookies = json.loads(
        (Path(__file__).parents[1] / "fixtures/v2/cookies.json").read_text("utf-8")
    )
    app, frozen = make_app(SECRET_KEY=cookies["key"]), cookies["parties"][database.engine.name]
    host, guest, watcher = devices = [device(app) for _ in range(3)]
    for each, role in zip(devices, ("host", "guest", "watcher"), strict=True):
        for name, value in frozen[role].items():
            each.client.set_cookie(name, value)
        assert view(each.open()) == frozen["shows"]
    assert [host.move("roll").status, watcher.move("roll").status] == [403, 403]
    assert guest.score().hook("turn-of") == "Cy"
    assert list(guest.shelf().values()) == list(host.shelf().values()) == ["unfinished", "finished"]
    assert "Zoë 🎲" in guest.open("/stats").says()
    assert device(app).open(frozen["invitation"]).status == 200


def test_a_cookie_of_version_1_goes_on_with_its_copy_on_the_shelf(app, visitor, database):
    restore(database)
    database.run(lambda connection: None)
    text = f"1 {UNFINISHED} 4 tactics none 0\nhuman Ann\thuman Bob\n\n1--56 33346 3k\n12345\n"
    visitor.client.set_cookie("tactics", signer(app).dumps({"game": text, "saved": None}))
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    assert not visitor.open().select(".notice")
    assert visitor.score("large_straight").status == 200
    assert list(visitor.shelf()) == [UNFINISHED, FINISHED]
    assert "Ann 19 BBob 40" in visitor.page.says("[data-state=unfinished]")


def test_workers_that_upgrade_at_once_reach_the_schema_of_a_new_database(make_app, database):
    restore(database, lambda dump: dump.replace("'person ann'", "'person ann❤\ufe0f'"))
    workers = [make_app().extensions["archive"].database for _ in range(3)]

    def differences(worker):
        while True:
            with suppress(Unavailable):  # Locked, while another upgrades.
                return worker.run(
                    lambda it: compare_metadata(MigrationContext.configure(it), metadata)
                )

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(differences, workers, timeout=60)) == [[]] * 3
    players = database.run(lambda it: it.scalars(sa.select(seats.c.player)).all())
    assert "person " + name_key("Ann❤\ufe0f") in players


def test_an_upgrade_that_fails_half_way_changes_nothing(database, monkeypatch):
    restore(database)
    upgrade = migrations.upgrade
    monkeypatch.setattr(migrations, "upgrade", lambda *arguments: upgrade(*arguments) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        database.run(lambda connection: None)
    inspector = sa.inspect(database.engine)
    assert sorted(inspector.get_table_names()) == ["games", "schema_version", "seats"]
    assert "trail" not in [column["name"] for column in inspector.get_columns("games")]


def with_cookie_of_version_1(app, visitor, game_id, turns):
    text = f"1 {game_id} 2 tactics none 0\nhuman Ann\thuman Bob\n\n{turns}\n\n"
    visitor.client.set_cookie("tactics", signer(app).dumps({"game": text, "saved": "saved"}))
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    return visitor.open()


@pytest.mark.parametrize("upgraded", [True, False])
def test_a_game_that_version_1_deleted_stays_deleted(app, visitor, database, upgraded):
    if upgraded:
        restore(database)
    database.run(lambda connection: None)
    with_cookie_of_version_1(app, visitor, "c" * 32, "12345 ls")
    visitor.take_turn()
    assert ("c" * 32 in visitor.shelf()) != upgraded


def test_a_device_that_fell_behind_under_version_1_makes_no_second_game(app, visitor, database):
    restore(database, lambda dump: dump.replace("33346 3k", "33346 3k,12345 ls"))
    database.run(lambda connection: None)
    with_cookie_of_version_1(app, visitor, UNFINISHED, "1--56 33346 3k,12345 ls")
    visitor.take_turn()
    visitor.move("undo")
    page = with_cookie_of_version_1(app, visitor, UNFINISHED, "1--56 33346 3k")
    assert "Catch up" in page.says("[data-behind]")
    assert len(visitor.shelf()) == 2


@pytest.mark.parametrize("alone", [False, True])
def test_a_game_that_was_played_alone_under_version_1_is_no_contest(database, alone):
    restore(database)
    with database.engine.begin() as connection:
        connection.exec_driver_sql(f"DELETE FROM seats WHERE seat = 2 AND {alone}")
    assert database.run(lambda it: set(it.scalars(sa.select(seats.c.alone)))) == {alone}
