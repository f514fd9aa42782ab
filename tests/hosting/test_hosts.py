"""The names under which a household's shelf opens."""

import socket
from contextlib import closing

import pytest

from app import hosts
from tests.support.notation import GOOD_CARD, everyone_plays, play_at_random, table
from tests.support.server import Server


@pytest.fixture
def app(make_app, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda: "Den.example.net")
    hosts._own_names.cache_clear()
    return make_app(HOUSEHOLD=True, TRUSTED_HOSTS=" Dice.Example.org, https://würfel.example:8443/")


@pytest.mark.parametrize(
    "host",
    [
        *("127.0.0.1:5000", "192.168.1.7", "[::1]:5000", "localhost", "pi", "PI.local.:5000"),
        *(
            "my_pi.lan",
            "pi.home.arpa",
            "den.example.net",
            "dice.example.org",
            "xn--wrfel-kva.example",
        ),
    ],
)
def test_the_shelf_opens_under_a_name_from_home(app, host):
    assert app.test_client().get("/games", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["evil.example", "pi.local.evil.example", "a.dice.example.org", "127.0.0.1.example"]
)
def test_under_any_other_name_every_page_of_the_shelf_is_refused(app, visitor, host):
    game = everyone_plays(table(), *GOOD_CARD)
    visitor.sit_at(game)
    for path in ("", ".csv", "/names", f"/{game.id}", f"/{game.id}/review"):
        for address in (f"/games{path}", "/stats"):
            answer = app.test_client().get(address, headers={"Host": host})
            assert (answer.status_code, "TACTICS_TRUSTED_HOSTS" in answer.text) == (400, True)


def test_under_any_other_name_play_goes_on_but_deletes_nothing(app, visitor):
    game_id = visitor.shelve(table(), "12345 ls")
    app.config["SERVER_NAME"] = "evil.example"  # Where the test client sends its requests.
    visitor.start()
    assert not visitor.finish().select("[data-share]")
    fields = visitor.page.fields()
    for action in ("resume", "delete"):
        assert visitor.post(f"/games/{game_id}/{action}", fields).status == 400
    app.config["SERVER_NAME"] = None
    assert game_id in visitor.shelf()


def test_a_browsers_own_shelf_opens_under_any_name(make_app):
    assert make_app().test_client().get("/games", headers={"Host": "a.example"}).status_code == 200


@pytest.mark.parametrize(("proxy", "status"), [("127.0.0.1", 200), ("127.0.0.2", 400)])
@pytest.mark.slow
def test_only_the_trusted_proxy_can_vouch_for_a_name(tmp_path, proxy, status):
    headers = {"Host": "dice.example.org", "X-Forwarded-Host": "dice.example.org"}
    with (
        Server("--instance", tmp_path, "--trusted-proxy", proxy) as server,
        closing(server.connect()) as connection,
    ):
        connection.request("GET", "/games", headers=headers)
        assert connection.getresponse().status == status


def test_under_any_other_name_the_results_tell_of_no_record(app, visitor):
    visitor.sit_at(play_at_random(table(), 1))
    good = everyone_plays(table(), *GOOD_CARD)
    assert visitor.sit_at(good).select(".record")
    app.config["SERVER_NAME"] = "evil.example"
    assert not visitor.sit_at(good).select(".record")


def test_a_list_of_trusted_hosts_means_the_same_as_the_setting(make_app):
    client = make_app(HOUSEHOLD=True, TRUSTED_HOSTS=["dice.example.org"]).test_client()
    asked = [("/games", "dice.example.org"), ("/games", "other.example"), ("/", "other.example")]
    statuses = [client.get(path, headers={"Host": host}).status_code for path, host in asked]
    assert statuses == [200, 400, 200]
