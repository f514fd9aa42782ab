"""tactics backup, restore and shelf-link."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from app.cli.command import main
from app.storage import backup_file
from app.storage.schema import games
from tests.support import dumps
from tests.support.links import follow, link_of, post
from tests.support.notation import play, table
from tests.support.outages import only_sqlite
from tests.support.party import gather
from tests.support.quick import quick_for_the_first
from tests.support.results import family, finish
from tests.support.server import KEY
from tests.support.uploads import bring_in


@pytest.fixture
def tactics(tmp_path, database_url, monkeypatch, capsys):
    """Call for the command's output. If it fails, that is its one line."""
    (tmp_path / "secret_key").write_text(KEY)

    def run(*arguments, instance=tmp_path, url=database_url, fails=False):
        with monkeypatch.context() as patch:
            patch.setenv("TACTICS_DATABASE_URL", url)
            patch.setattr(
                "sys.argv", ["tactics", *map(str, arguments), "--instance", str(instance)]
            )
            if not fails:
                main()
                return capsys.readouterr().out
            with pytest.raises(SystemExit) as stopped:
                main()
        assert "\n" not in stopped.value.code
        return stopped.value.code

    return run


@pytest.fixture
def file(tmp_path):
    (tmp_path / "safe").mkdir()
    return tmp_path / "safe/scores.backup"


@pytest.fixture
def phone(household):
    """It has a finished game, one from paper, a merged name, and a shared game in play."""
    phone, guest = household
    finish(phone, ("Ann", "66665"), ("Bob", "11112"))
    bring_in(phone, "Date,Ann,Bobby\n2021-12-25,200,210")
    phone.rename("Bobby", "Bob")
    gather(play(table("Cy", "Di"), "12345 ls"), phone, guest)
    return phone


def stop(phone):
    phone.client.application.extensions["storage"].database._backend.close_connections()


def all_of(phone):
    return phone.shelf(), family(phone), phone.client.get("/games.csv").data


@pytest.mark.parametrize("target", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def test_a_backup_restores_every_game_and_the_key_into_either_database(
    tactics, file, phone, tmp_path, make_app, device, request, target
):
    push_key = phone.client.post("/alerts/key", data=phone.page.fields()).json
    assert "Backed up 3 games" in tactics("backup", file)
    assert (stat.S_IMODE(file.stat().st_mode), list(file.parent.iterdir())) == (0o600, [file])
    new = tmp_path / "new"
    url = "" if target == "sqlite" else request.getfixturevalue("postgres").new_database()
    assert "Restored 3 games" in tactics("restore", file, instance=new, url=url)
    assert (
        (new / "secret_key").read_text(),
        stat.S_IMODE((new / "secret_key").stat().st_mode),
    ) == (KEY, 0o600)
    moved = device(make_app(INSTANCE=new, DATABASE_URL=url, HOUSEHOLD=True))
    moved.client.set_cookie("tactics", phone.cookie)
    assert (all_of(moved), moved.open().each("data-player")) == (all_of(phone), ["Cy", "Di"])
    assert moved.client.post("/alerts/key", data=moved.page.fields()).json == push_key
    assert moved.rename("Ann", "Anne").status == 200


def test_a_restore_first_saves_what_it_replaces_and_refuses_beside_a_server(tactics, file, phone):
    tactics("backup", file)
    before = all_of(phone)
    phone.shelve(table("Ed", "Flo"), "12345 ls")
    phone.client.delete_cookie("tactics")
    after = all_of(phone)
    assert "Stop it first" in tactics("restore", file, fails=True)
    assert all_of(phone) == after
    stop(phone)
    replaced = tactics("restore", file).splitlines()[0].rpartition(" ")[2]
    assert all_of(phone) == before
    stop(phone)
    tactics("restore", replaced)
    assert all_of(phone) == after


def changed(statement):
    def change(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(statement)

    return change


SPOILED = {
    "no file": lambda file: file.unlink(),
    "is empty": lambda file: file.write_bytes(b""),
    "not a backup that": lambda file: file.write_text("Date,Ann\n" * 99),
    "not a backup": changed("PRAGMA application_id = 0"),
    "is damaged": lambda file: file.write_bytes(file.read_bytes()[:-5000]),
    "damaged.": lambda file: file.write_bytes(
        file.read_bytes().replace(b"human Ann", b"human Anx")
    ),
    "newer version": changed("UPDATE schema_version SET version = 99"),
    "newer version of": changed("UPDATE backup SET format = 99"),
}


@pytest.mark.parametrize("cause", quick_for_the_first(5, SPOILED))
def test_a_bad_file_is_refused_with_nothing_changed(tactics, file, phone, tmp_path, cause):
    tactics("backup", file)
    SPOILED[cause](file)
    before = all_of(phone)
    stop(phone)
    for instance in (tmp_path, tmp_path / "new"):
        assert cause in tactics("restore", file, instance=instance, fails=True)
    assert all_of(phone) == before
    assert not any((tmp_path / it).exists() for it in ("new", "backups"))


def test_a_good_backup_is_never_overwritten_by_a_bad_one(
    tactics, file, phone, home, tmp_path, monkeypatch
):
    tactics("backup", file)
    good = file.read_bytes()
    assert "no games at" in tactics("backup", file, instance=tmp_path / "typo", url="", fails=True)
    database = home.extensions["storage"].database
    database.transact(
        lambda it: it.execute(
            games.update().values(record=games.c.record + "?").where(games.c.finished)
        )
    )
    assert "has damaged games" in tactics("backup", file, fails=True)
    assert "2 games cannot be read" in tactics("backup", file.with_name("other"))
    for game_id in phone.shelf():
        phone.delete(game_id)
    assert "has no games" in tactics("backup", file, fails=True)
    monkeypatch.setattr(backup_file, "copy_rows", lambda *_: open("/dev/full", "wb", 0).write(b"x"))  # noqa: SIM115, PTH123
    assert "No space left" in tactics("backup", file, fails=True)
    assert (file.read_bytes(), len(list(file.parent.iterdir()))) == (good, 2)
    assert not (tmp_path / "typo").exists()


def test_a_backup_overwrites_nothing_but_a_backup(tactics, phone, tmp_path):
    assert "not a backup" in tactics("backup", tmp_path / "secret_key", fails=True)
    assert "No such file" in tactics("backup", tmp_path / "nowhere/file", fails=True)
    assert (tmp_path / "secret_key").read_text() == KEY


def test_a_backup_follows_a_link_to_another_disk(tactics, file, phone, tmp_path):
    (link := tmp_path / "link").symlink_to(file)
    tactics("backup", link)
    assert (link.is_symlink(), backup_file.is_backup(file)) == (True, True)


@only_sqlite
def test_a_damaged_index_cannot_pass_for_fewer_games(tactics, file, phone, tmp_path):
    stop(phone)
    with closing(sqlite3.connect(database := tmp_path / "games.sqlite3")) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_games_1'"
        (page,) = connection.execute(query).fetchone()
    data = bytearray(database.read_bytes())
    data[(page - 1) * 4096 + 4] -= 1  # The page's count of cells.
    database.write_bytes(data)
    assert "damaged" in tactics("backup", file, fails=True)


def test_a_restore_drops_nothing_that_it_has_not_saved(tactics, file, phone, tmp_path):
    tactics("backup", file)
    for name in ("other", "keyed", "unversioned"):
        (tmp_path / name).mkdir()
    changed("CREATE TABLE members (name)")(tmp_path / "other/games.sqlite3")
    assert "did not make" in tactics(
        "restore", file, instance=tmp_path / "other", url="", fails=True
    )
    (tmp_path / "keyed/secret_key").write_text("another")
    tactics("restore", file, instance=tmp_path / "keyed", url="")
    assert next(tmp_path.glob("keyed/backups/*/secret_key")).read_text() == "another"
    tactics("restore", file, instance=tmp_path / "unversioned", url="")
    changed("DELETE FROM schema_version")(tmp_path / "unversioned/games.sqlite3")
    tactics("restore", file, instance=tmp_path / "unversioned", url="")
    assert list(tmp_path.glob("unversioned/backups/*/games.sqlite3"))


def test_a_restore_lets_nobody_back_in_who_was_signed_out(tactics, file, visitor, device):
    ours = visitor.shelve(table(), "12345 ls")
    follow(out := device(), link := link_of(visitor))
    tactics("backup", file)
    post(visitor, "reset")
    stop(visitor)
    tactics("restore", file)
    assert (list(visitor.shelf()), out.shelf(), out.open(link).status) == ([ours], {}, 404)


def test_a_link_that_cannot_be_made_upgrades_nothing(tactics, database):
    dumps.restore(database)
    assert "no household games" in tactics("shelf-link", fails=True)
    with database.engine.connect() as connection:
        assert connection.scalar(sa.text("SELECT version FROM schema_version")) < 3


@pytest.mark.slow
def test_backups_during_play_all_work(tactics, file, phone, household):
    player = household[1]
    player.start(*"ABCDEF")
    with ThreadPoolExecutor(1) as pool:
        playing, made = pool.submit(player.hurry, 40), 0
        while not (playing.done() and made > 2):
            made += "Backed up" in tactics("backup", file)
    assert (playing.result().status, "Backed up 4 games" in tactics("backup", file)) == (200, True)


def test_a_save_that_is_waiting_is_in_the_backup(
    tactics, file, phone, outage, tmp_path, make_app, device
):
    with outage():
        waiting = phone.shelve(table("Ed", "Flo"), "12345 ls")
    assert "Backed up 4 games" in tactics("backup", file)
    tactics("restore", file, instance=tmp_path / "new", url="")
    assert (
        waiting
        in device(make_app(INSTANCE=tmp_path / "new", DATABASE_URL="", HOUSEHOLD=True)).shelf()
    )


@only_sqlite
def test_a_damaged_database_is_set_aside_whole(tactics, file, phone, tmp_path):
    tactics("backup", file)
    before = all_of(phone)
    stop(phone)
    (tmp_path / "games.sqlite3").write_bytes(b"ruined" * 999)
    assert "database failed" in tactics("backup", file, fails=True)
    tactics("restore", file)
    assert next(tmp_path.glob("backups/*/games.sqlite3")).read_bytes() == b"ruined" * 999
    assert all_of(phone) == before


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_schema_is_backed_up_before_its_upgrade_and_restores_after_it(
    tactics, file, visitor, database, tmp_path, version
):
    dumps.restore(database, version=version)
    count = tactics("backup", file).split()[2]
    with database.engine.connect() as connection:
        assert connection.scalar(sa.text("SELECT version FROM schema_version")) == version
    visitor.client.set_cookie("tactics_owner", "0123456789abcdef" * 2)
    before = all_of(visitor)
    for each in (file, tmp_path / f"backups/before-upgrade-from-schema-{version}.backup"):
        stop(visitor)
        assert f"Restored {count} games" in tactics("restore", each)
        assert all_of(visitor) == before
    assert visitor.shelve(table(), "12345 ls") in visitor.shelf()


def test_no_upgrade_is_made_without_its_backup(visitor, database, tmp_path):
    dumps.restore(database)
    (tmp_path / "backups").touch()
    assert "backup before it cannot be written" in visitor.open("/games").alert
    (tmp_path / "backups").unlink()
    assert visitor.open(f"/games/{dumps.FINISHED}").status == 200


def test_a_link_opens_the_households_shelf_on_a_public_server(tactics, phone, visitor, tmp_path):
    assert "no household games" in tactics(
        "shelf-link", instance=tmp_path / "typo", url="", fails=True
    )
    assert "\n/dice/games/link/" in tactics("shelf-link", "--url-prefix", "/dice")
    assert visitor.shelf() == {}
    visitor.open(tactics("shelf-link").split()[-1])
    visitor.tap("main form button")
    assert all_of(visitor) == all_of(phone)
    visitor.open("/games/link")
    assert len(visitor.tap("[action$=reset] button").each("data-game")) == len(phone.shelf()) == 3


def test_a_shared_game_is_not_stranded_by_a_move_to_a_public_server(
    tactics, household, visitor, later
):
    gather(game := play(table(), "12345 ls"), *household)
    visitor.open(tactics("shelf-link").split()[-1])
    visitor.tap("main form button")
    assert visitor.resume(game.id).status == 403
    later(days=1)
    assert visitor.resume(game.id).each("data-player") == ["Ann", "Bob"]
