"""A site with a row in every table of schema 3, as a database and as a backup."""

import gzip
import json
import shutil
import time

import pytest

from app.storage import backup
from app.storage.backends import backend_for
from app.storage.schema import subscriptions
from tests.support.dumps import FIXTURES, restore
from tests.support.party import view
from tests.support.same_dice import faces, standings
from tests.support.visitor import Visitor

FROZEN = json.loads((FIXTURES / "v3/cookies.json").read_text("utf-8"))
SITE = FROZEN["site"]


@pytest.fixture
def app(make_app, monkeypatch):
    """On the day that it was frozen, since invitations, links and challenges lapse."""
    monkeypatch.setattr(time, "time", lambda: SITE["time"])
    return make_app(SECRET_KEY=FROZEN["key"])


def with_cookies(visitor, cookies):
    for name, value in cookies.items():
        visitor.client.set_cookie(name, value)
    return visitor


@pytest.mark.parametrize("source", ["dump", "backup"])
def test_everything_opens_and_plays_on(device, database, database_url, tmp_path, later, source):
    if source == "dump":
        restore(database, version=3)
    else:
        file = tmp_path / "frozen.backup"
        file.write_bytes(gzip.decompress((FIXTURES / "v3/tactics.backup.gz").read_bytes()))
        backend = backend_for(database_url, tmp_path, 5)
        assert backup.restore(backend, tmp_path, None, file).key == FROZEN["key"]
        backend.close_connections()
    ann, zoe, tablet = (with_cookies(device(), it) for it in SITE["devices"].values())
    assert ann.client.get("/games.csv").text == SITE["csv"]
    assert tablet.shelf() == ann.shelf()
    assert "2 games came in" in ann.open("/games/import").says()
    assert [it["href"] for it in ann.open("/practice?name=Ann").select("[data-retry]")] == SITE[
        "due"
    ]
    assert ann.open("/daily").says("#streaks li") == "Ann 1"
    assert list(map(list, standings(ann, SITE["challenge"]))) == SITE["standings"]
    assert ann.page.select("#organiser")
    assert [device().open(SITE[it]).status for it in ("invitation", "link")] == [200, 200]
    assert len(database.read(lambda it: it.execute(subscriptions.select()).all())) == 1
    assert view(ann.open()) == view(zoe.open()) == SITE["shared_game"]
    assert zoe.score().hook("turn-of") == "Ann"
    zoe.open("/play/classic")
    assert faces(zoe.roll()) == SITE["second_roll"]
    later(days=31)  # Until then, the challenge's boxes are hidden from a device with no card.
    assert tablet.client.get("/games.csv").text == SITE["csv"]


def test_a_waiting_save_of_version_2_reaches_the_shelf(make_app, tmp_path):
    shutil.copytree(FIXTURES / "v3/waiting", tmp_path / "waiting")
    cookies = {name: it for name, it in SITE["waiting_device"].items() if name != "tactics"}
    visitor = with_cookies(Visitor(make_app().test_client()), cookies)
    assert "Ann 40" in visitor.open("/games").says("[data-game]")
