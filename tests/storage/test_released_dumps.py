"""Every later version must open these. Add fixtures for a new schema; never change the old."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.game import record
from app.game.names import name_key
from app.storage import migrations
from app.storage.faults import Unavailable
from app.storage.schema import games, metadata, seats
from app.storage.stamps import stamps_by_turn
from tests.support.dumps import FINISHED, FIXTURES, UNFINISHED, restore
from tests.support.notation import play, table
from tests.support.party import view
from tests.support.results import family, finish
from tests.support.visitor import signer


def test_a_frozen_dump_opens_whole_and_plays_on(visitor, database):
    restore(database)
    database.transact(
        lambda connection: None
    )  # The upgrade, which a busy test machine may be slow at.
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    assert visitor.open(f"/games/{FINISHED}").each("data-total") == ["291", "314"]
    assert len(visitor.client.get("/games.csv").text.splitlines()) == 3
    assert visitor.open(f"/games/{FINISHED}/review").each("data-review") == ["Ann", "Zoë 🎲"]
    assert "Zoë 🎲 1 – 0 Ann" in visitor.open("/stats").says()
    assert visitor.shelf() == {UNFINISHED: "unfinished", FINISHED: "finished"}
    assert visitor.tap("[action$=resume] button").each("data-total") == ["19", "0"]
    visitor.finish()
    assert visitor.shelf()[UNFINISHED] == "finished"


@pytest.fixture
def frozen_party(make_app, device, database):
    """Call for the host, the guest and the watcher of version 2's shared game, and its notes."""

    def restored(change=lambda dump: dump):
        restore(database, change, version=2)
        cookies = json.loads((FIXTURES / "v2/cookies.json").read_text("utf-8"))
        app, frozen = make_app(SECRET_KEY=cookies["key"]), cookies["parties"][database.engine.name]
        devices = [device(app) for _ in range(3)]
        for each, role in zip(devices, ("host", "guest", "watcher"), strict=True):
            for name, value in frozen[role].items():
                each.client.set_cookie(name, value)
        return *devices, frozen

    return restored


def test_a_frozen_shared_game_opens_on_each_device_and_plays_on(frozen_party, device):
    host, guest, watcher, frozen = frozen_party()
    for each in (host, guest, watcher):
        assert view(each.open()) == frozen["shows"]
    assert [host.move("roll").status, watcher.move("roll").status] == [403, 403]
    at_then = ".".join(guest.page.fields()["at"].split(".")[:2])  # As in a form left open.
    assert guest.move("score", box="chance", at=at_then).hook("turn-of") == "Cy"
    assert list(guest.shelf().values()) == list(host.shelf().values()) == ["unfinished", "finished"]
    assert "Zoë 🎲" in guest.open("/stats").says()
    assert [len(it.open("/").select("[data-open]")) for it in (host, guest, watcher)] == [1, 1, 0]
    assert device(host.client.application).open(frozen["invitation"]).status == 200


def test_each_result_of_version_2_keeps_its_link_and_its_date(frozen_party, database):
    *players, _, _ = frozen_party()
    with database.engine.connect() as connection:
        query = "SELECT id, CAST(saved_at AS TEXT) FROM games WHERE finished"
        dates = dict(connection.exec_driver_sql(query).all())
    for each in players:
        (game_id,) = each.shelf()
        assert each.page.time["datetime"][:19] == dates.pop(game_id)[:19].replace(" ", "T")
        assert each.open(f"/games/{game_id}").each("data-total")[:2] == ["40", "50"]
    assert not dates


def test_a_party_that_was_damaged_under_version_2_leaves_its_copies_to_resume(frozen_party):
    host, *_ = frozen_party(lambda dump: dump.replace('"devices"', '"damage"'))
    assert host.resume(next(iter(host.shelf()))).hook("phase") == "pass"


def test_a_copy_that_a_leaver_played_on_under_version_2_is_kept_when_they_return(
    frozen_party, database
):
    _, guest, _, frozen = frozen_party()
    guest.open()
    guest.score()
    copy, _ = guest.shelf()
    guest.move("depart", guest.open())
    apart = record.write(play(table("Ann", "Zoë"), "66666 5k").with_id(copy))
    own = games.update().where(games.c.id == copy).values(record=apart, party=None)
    database.transact(lambda connection: connection.execute(own))
    guest.join(frozen["invitation"], seat=2)
    assert (len(guest.shelf()), "Ann 50" in guest.page.says()) == (3, True)


def test_the_waiting_saves_of_version_1_reach_the_shelf(make_app, device, tmp_path):
    shutil.copytree(FIXTURES / "v2/waiting", tmp_path / "waiting")
    visitor = device(make_app(HOUSEHOLD=True))
    assert list(visitor.shelf().values()) == ["unfinished", "finished"]
    assert visitor.page.each("datetime") == [
        "2026-12-25T18:00:00+00:00",
        "2026-12-24T18:00:00+00:00",
    ]
    assert visitor.tap("[action$=resume] button").each("data-face") == list("13356")
    assert not list((tmp_path / "waiting").iterdir())


def test_the_stamps_in_a_row_of_version_2_are_still_those_of_its_game(database):
    restore(database, version=2)
    rows = database.read(lambda it: it.execute(games.select().where(games.c.finished)).all())
    row = next(row for row in rows if row.trail)
    shared_at = replace(
        game := record.read(row.record), turns=game.turns[:2], edits=0, agreed_rounds=0
    )
    assert set(stamps_by_turn(shared_at)) == set(row.trail.split())


def test_a_cookie_of_version_1_goes_on_with_its_copy_on_the_shelf(app, visitor, database):
    restore(database)
    database.transact(lambda connection: None)
    text = f"1 {UNFINISHED} 4 tactics none 0\nhuman Ann\thuman Bob\n\n1--56 33346 3k\n12345\n"
    visitor.client.set_cookie("tactics", signer(app).dumps({"game": text, "saved": None}))
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    assert not visitor.open().select(".notice")
    assert visitor.score("large_straight").status == 200
    assert list(visitor.shelf()) == [UNFINISHED, FINISHED]
    assert "Ann 19 BBob 40" in visitor.page.says("[data-state=unfinished]")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_workers_that_upgrade_at_once_reach_the_schema_of_a_new_database(
    make_app, database, version
):
    restore(database, lambda dump: dump.replace("'person ann'", "'person ann❤\ufe0f'"), version)
    workers = [make_app().extensions["storage"].database for _ in range(3)]

    def differences(worker):
        while True:
            with suppress(Unavailable):  # Locked, while another upgrades.
                return worker.transact(
                    lambda it: compare_metadata(MigrationContext.configure(it), metadata)
                )

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(differences, workers, timeout=60)) == [[]] * 3
    players = database.transact(lambda it: it.scalars(sa.select(seats.c.player)).all())
    assert "person " + name_key("Ann❤\ufe0f") in players or version > 1


def test_an_upgrade_that_fails_half_way_changes_nothing(database, monkeypatch):
    restore(database)
    upgrade = migrations.upgrade
    monkeypatch.setattr(migrations, "upgrade", lambda *arguments: upgrade(*arguments) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        database.transact(lambda connection: None)
    inspector = sa.inspect(database.engine)
    assert sorted(inspector.get_table_names()) == ["games", "schema_version", "seats"]
    assert "trail" not in [column["name"] for column in inspector.get_columns("games")]


def with_cookie_of_version_1(app, visitor, game_id, turns):
    text = f"1 {game_id} 2 tactics none 0\nhuman Ann\thuman Bob\n\n{turns}\n\n"
    visitor.client.set_cookie("tactics", signer(app).dumps({"game": text, "saved": "saved"}))
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    return visitor.open()


@pytest.mark.parametrize("began_as", [1, 2, 3])
def test_a_game_that_version_1_deleted_stays_deleted(app, visitor, database, began_as):
    if began_as < 3:
        restore(database, version=began_as)
    database.transact(lambda connection: None)
    with_cookie_of_version_1(app, visitor, "c" * 32, "12345 ls")
    visitor.take_turn()
    assert ("c" * 32 in visitor.shelf()) == (began_as > 1)


def test_a_device_that_fell_behind_under_version_1_makes_no_second_game(app, visitor, database):
    restore(database, lambda dump: dump.replace("33346 3k", "33346 3k,12345 ls"))
    database.transact(lambda connection: None)
    with_cookie_of_version_1(app, visitor, UNFINISHED, "1--56 33346 3k,12345 ls")
    visitor.take_turn()
    visitor.move("undo")
    page = with_cookie_of_version_1(app, visitor, UNFINISHED, "1--56 33346 3k")
    assert "carried on somewhere else" in page.says(".notice")
    assert len(visitor.shelf()) == 2


@pytest.mark.parametrize("alone", [False, True])
def test_a_game_that_was_played_alone_under_version_1_is_no_contest(database, alone):
    restore(database)
    with database.engine.begin() as connection:
        connection.exec_driver_sql(f"DELETE FROM seats WHERE seat = 2 AND {alone}")
    assert database.transact(lambda it: set(it.scalars(sa.select(seats.c.alone)))) == {alone}


@pytest.mark.parametrize("other", ["Zoë 🎲", "D'Arcy"])
def test_a_stored_curly_apostrophe_counts_as_a_straight_one(visitor, database, other):
    def renamed(dump):
        for old, new in {"Ann": "D’Arcy", "Zoë 🎲": other.replace("'", "''")}.items():
            dump = dump.replace(old, new).replace(f"person {old.lower()}", f"person {new.lower()}")
        return dump

    restore(database, renamed)
    database.transact(lambda connection: None)
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    assert visitor.open(f"/games/{FINISHED}").each("data-player") == ["D’Arcy", other]
    finish(visitor, ("d'arcy", "66665"), ("D", "11112"))
    assert family(visitor)["d'arcy"][0] == ("3" if other == "D'Arcy" else "2")
