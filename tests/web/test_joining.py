"""Invitations, their addresses, and the ways to a seat."""

import pytest

from app.game.modes import CLASSIC
from app.web import links
from tests.support.notation import play, play_at_random, table
from tests.support.party import gather, ticket_of, view

THREE = table("Ann", "Bob", "Cy")


@pytest.mark.parametrize("game", [THREE, play(THREE, "1--56 33346"), play_at_random(THREE, 1)])
def test_one_entry_of_the_menu_shares_a_game_at_any_point(visitor, device, game):
    before = view(visitor.sit_at(game))
    page = visitor.tap(".menu form button")
    assert page.response.request.path == "/play/tactics/invite"
    assert page.select_one(".scan svg path")
    link = page.select_one("a[data-invite]")["href"]
    assert link == "http://localhost/join/" + page.says(".code").replace("-", "")
    assert view(visitor.open()) == view(device().join(link, seat=2)) == before


def test_sharing_twice_gives_the_same_invitation_even_if_the_answer_was_lost(visitor, device):
    page, twin = visitor.sit_at(THREE), device()
    twin.client.set_cookie("tactics", visitor.cookie)
    twin.page = page
    assert visitor.share() == visitor.share() == twin.share()
    assert twin.open().hook("waiting") is None


def test_a_code_typed_at_home_leads_to_the_seats_in_the_games_own_mode(visitor, device):
    visitor.sit_at(table(mode=CLASSIC))
    code, guest = visitor.share().removeprefix("/join/").lower(), device()
    action = guest.open("/").select_one("form:has([name=code])")["action"]
    for path in (f"{action}?code={code[:4]} {code[4:]}", f"/join/{code[:6]}-{code[6:]}"):
        assert guest.open(path).says(".seats bdi") == "Ann Bob"
    assert guest.tap(".seat[value='2']").response.request.path == "/play/classic"
    assert guest.open("/play/tactics").hook("phase") == "lobby"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/join/ABCDEFGHJKMN", "No game has this code"),
        ("/join?code=abcd-efg", "this has 7"),
        ("/join?code=", "this has 0"),
        ("/join/%00é", "this has 1"),
    ],
)
def test_an_unknown_code_can_be_typed_again(visitor, path, cause):
    page = visitor.open(path)
    assert (page.status, bool(page.select("[name=code]"))) == (404, True)
    assert cause in page.alert


def test_a_seat_that_another_guest_has_gives_409_and_changes_nothing(visitor, device):
    invitation, late = gather(THREE, visitor, device()), device()
    late.start("Di", "Ed")
    cookie = late.cookie
    page = late.join(invitation, seat=2)
    assert (page.status, late.cookie) == (409, cookie)
    assert "Bob already plays on another device" in page.alert
    assert len(visitor.open("/play/tactics/invite").select("#devices li")) == 2
    assert late.tap(".confirmed button").says(".news") == "Another device has taken over for Bob."


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seat": "4"}, "Nobody is playing"),
        ({"seat": "x"}, "Nobody is playing"),
        ({"name": " ann "}, "already playing"),
        ({"name": "x" * 21}, "21 characters"),
        ({"name": "", "latecomer": "y"}, "Enter a name"),
    ],
)
def test_a_bad_way_in_names_its_cause_and_keeps_the_typing(visitor, device, fields, cause):
    page = device().join(gather(THREE, visitor), **fields)
    assert (page.status, cause in page.alert) == (422, True)
    assert page.select_one("#name")["value"] == fields.get("name", "")


def test_a_latecomer_joins_once_however_often_they_tap_and_catches_up(visitor, device):
    invitation, late = gather(play(table(), "12345 ls", "12345 ls"), visitor), device()
    for _ in range(2):
        page = late.join(invitation, name="<i>Cy")
    assert (page.status, page.each("data-player")) == (200, ["Ann", "Bob", "<i>Cy"])
    assert "Your turn, <i>Cy" in page.says()
    assert visitor.open().hook("waiting") == ""


def test_a_latecomer_who_comes_in_mid_turn_watches_until_it_is_scored(visitor, device):
    invitation, late = gather(play(table(), "12345"), visitor), device()
    late.open(invitation)
    assert "Cy joins as soon as" in late.tap("[name=latecomer]", name="Cy").says(".news")
    assert visitor.score().each("data-player") == ["Ann", "Bob", "Cy"]
    assert not late.open().select(".watch, .news")


def test_only_a_device_with_several_people_is_asked_to_pass(visitor, device):
    guest = device()
    invitation = gather(THREE, visitor, guest)
    assert "Pass the device to Ann" in visitor.page.says()
    visitor.take_turn()
    assert "Your turn, Bob" in guest.open().says()
    assert "Pass the device to Bob" in guest.join(invitation, seat=3).says()
    guest.open("/play/tactics/invite")
    guest.tap("[action$=give-back] [value='2']")
    assert "Pass the device to Bob" in visitor.open().says()


def test_the_hosts_last_seat_or_a_turn_in_play_takes_a_confirmation_and_is_told(visitor, device):
    invitation, guest = gather(play(THREE, "12345"), visitor), device()
    assert guest.open(invitation).says("button.seat bdi") == "Bob Cy"
    guest.join(invitation, seat=2)
    assert not visitor.open().select(".news")
    assert "already have a seat" in guest.open(invitation).says()
    guest.join(invitation, seat=1)
    assert "taken over for Ann" in visitor.open().says(".news")
    assert device().open(invitation).says("button.seat bdi") == ""


def test_the_table_is_told_who_finishes_early(visitor, device):
    gather(play(THREE, "12345 ls"), visitor, guest := device())
    guest.move("finish")
    assert visitor.open().says(".news") == "The device of Bob asked to finish early."
    assert not visitor.move("play-on").select(".news")


def test_a_closed_invitation_admits_nobody_and_opens_again_under_a_new_code(visitor, device):
    guest, late = device(), device()
    invitation = gather(THREE, visitor, guest)
    fields = late.open(invitation).fields()
    assert not visitor.move("close").select("[data-invite]")
    assert late.open(invitation).status == late.post(invitation, fields).status == 404
    assert guest.move("share").status == 403
    assert guest.open().hook("phase") == "pass"
    assert visitor.share() != invitation


def test_a_removed_guest_is_told_and_cannot_walk_back_in(visitor, device):
    guest = device()
    invitation = gather(THREE, visitor, guest)
    visitor.move("remove", device=ticket_of(visitor, "Bob"))
    assert "removed a device, and now plays for Bob" in visitor.open().says(".news")
    assert "no longer in that game" in guest.open().says()
    assert guest.open(invitation).status == 404
    assert guest.start("Di", "Ed").hook("turn-of") == "Di"


def test_the_news_that_a_guest_has_left_ends_when_they_are_back(visitor, device):
    invitation = gather(THREE, visitor, bob := device())
    bob.move("depart")
    assert not bob.join(invitation, seat=2).select(".news")


def test_a_guest_leaves_and_the_host_goes_back_to_one_device_in_mid_turn(visitor, device):
    bob, cy = device(), device()
    gather(THREE, visitor, bob, cy)
    assert bob.move("depart").response.request.path == "/"
    assert "the host now plays for Bob" in visitor.open().says(".news")
    visitor.roll()
    before = view(visitor.hold(2))
    page = visitor.move("unshare")
    assert (view(page), page.hook("follows")) == (before, None)
    assert cy.open().hook("phase") == "lobby"
    assert visitor.score().hook("turn-of") == "Bob"
    assert len(visitor.shelf()) == 1


@pytest.mark.parametrize(
    ("listens_on", "opened", "address", "says"),
    [
        ("0.0.0.0", "127.0.0.1:5000", "192.168.1.9:5000", ""),
        ("0.0.0.0", "localhost:5000", "192.168.1.9:5000", ""),
        ("0.0.0.0", "10.0.0.7:5000", "10.0.0.7:5000", ""),
        ("127.0.0.1", "127.0.0.1:5000", "127.0.0.1:5000", "tactics --lan"),
        (None, "[::1]:5000", "[::1]:5000", "tactics --lan"),
        (None, "dice.example", "dice.example", ""),
    ],
)
def test_the_invitation_holds_an_address_that_phones_can_reach_or_says_why_not(
    make_app, device, monkeypatch, listens_on, opened, address, says
):
    monkeypatch.setattr(links, "home_addresses", lambda: ["192.168.1.9", "172.17.0.1"])
    host = device(make_app(LISTENS_ON=listens_on, SERVER_NAME=opened))
    host.start()
    page = host.move("share")
    assert page.select_one("[data-invite]")["href"].startswith(f"http://{address}/join/")
    assert says in page.says(".notice")
    assert bool(says) == bool(page.select(".notice"))


def test_a_machine_on_no_network_says_so(make_app, device, monkeypatch):
    monkeypatch.setattr(links, "home_addresses", list)
    host = device(make_app(LISTENS_ON="0.0.0.0"))
    host.start()
    assert "on no home network" in host.move("share").says(".notice")
