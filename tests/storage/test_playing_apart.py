"""Starting a game for people who are far away, and coming back to it."""

import socket
from urllib.parse import quote, urlsplit

import pytest

from app.game import changes
from app.web import links
from tests.support.notation import play, table
from tests.support.party import gather, ticket_of
from tests.support.visitor import Page, Visitor


def invitation_on(page):
    return urlsplit(page.select_one("a[data-invite]")["href"]).path


def test_home_leads_to_a_lobby_that_starts_a_shared_game_and_replaces_none(visitor, device):
    own = visitor.start("Cy", "Di").address
    lobby = visitor.open(visitor.open("/").select_one("a[href*=apart]")["href"])
    assert "replace" not in lobby.says()
    page = visitor.tap("#start", name=["Ann", "Mum"])
    assert page.select_one("button[data-copy]")["data-copy"].endswith(invitation_on(page))
    assert visitor.open().says(".band h1") == "Your turn, Ann"
    assert "Yet to join: Mum" in visitor.take_turn().says(".band")
    assert len(visitor.open("/").select("a[data-open][data-your-turn]")) == 1
    assert (mum := device()).join(invitation_on(page), seat=2).hook("your-turn") == ""
    assert mum.take_turn().status == 200
    assert visitor.open(own).each("data-player") == ["Cy", "Di"]


def test_a_host_who_changes_browsers_still_waits_for_the_guest(visitor, device):
    invitation = invitation_on(visitor.start("Ann", "Mum", share="y"))
    new = device()
    assert [it["value"] for it in new.open(invitation).select(".seat")] == ["2"]
    new.join(invitation, seat=1, take_over="y")
    assert "Yet to join: Mum" in new.take_turn().says(".band")
    assert visitor.open().says(".seatless") == "You are watching. Play as Ann"
    assert device().join(invitation, seat=2).hook("your-turn") == ""


def test_a_seat_that_was_lost_is_not_offered_in_the_rematch(visitor, device):
    invitation = gather(changes.finish(play(table(), "12345 ls")), visitor, old := device())
    (new := device()).join(invitation, seat=2, take_over="y")
    new.take_turn()
    new.move("rematch")
    assert not old.open().select(".seatless")


def test_a_link_keeps_a_public_name_that_begins_like_the_machines(make_app, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "dice")
    monkeypatch.setattr(socket, "getfqdn", None)  # It can hang, and must not be asked.
    monkeypatch.setattr(links, "home_addresses", lambda: ["192.168.1.5"])
    app = make_app(LISTENS_ON="0.0.0.0")
    for name, expected in {"dice.example": "dice.example", "dice.local": "192.168.1.5"}.items():
        with app.test_request_context(base_url=f"http://{name}"):
            assert links.for_other_phones("/join").address == f"http://{expected}/join"


def test_a_refused_lobby_still_starts_a_shared_game(visitor):
    lobby = visitor.start("Ann", "ann", share="y")
    assert invitation_on(visitor.submit(lobby.select_one("#lobby"), name=["Ann", "Mum"]))


def test_the_link_previews_as_an_invitation_and_fetching_that_changes_nothing(visitor, device):
    page = visitor.start("Ann", '"Mum"', share="y")
    preview = device().open(invitation_on(page))
    said = {it["property"]: it["content"] for it in preview.select("meta[property]")}
    assert said["og:title"] == "You are invited to a game of Tactics"
    assert 'Ann and "Mum"' in said["og:description"]
    assert device().open(said["og:image"]).response.mimetype == "image/png"
    assert visitor.open().hook("version") == page.hook("version")


@pytest.mark.parametrize("wrapped", ["{}/", "{}).", "{}%20see%20you", "{}?fbclid=x1", "{}/join"])
def test_a_link_opens_however_it_was_wrapped(visitor, device, wrapped):
    link = wrapped.format(gather(table(), visitor))
    pasted = f"https://l.invalid/?u={quote(f'https://dice.invalid{link}', safe='')}&h=1"
    for path in (link, f"/join/?code={quote(link)}", f"/join?code={quote(pasted)}"):
        assert device().open(path).says("h1") == "Who are you?"


def test_a_seat_moves_to_another_browser_and_can_be_taken_back_alone(visitor, device):
    invitation = gather(table("Ann", "Cleo", "Di"), visitor, old := device(), di := device())
    di.move("take-over", device=ticket_of(di, "Cleo"))
    device().join(invitation)
    rows = [it.text for it in visitor.open("/play/tactics/invite").select("#devices li")]
    assert ("Used to play as Cleo" in rows[1], "Watcher 2" in rows[3]) == (True, True)
    assert "Play as Cleo" in old.open().says(".seatless")
    old.tap(".seatless button")
    assert [it.open("/play/tactics/invite").says(".own-seat bdi") for it in (old, di)] == [
        "Cleo",
        "Di",
    ]
    (real := device()).join(invitation, seat=2, take_over="y")
    assert real.open("/play/tactics/invite").says(".own-seat bdi") == "Cleo"
    assert "Play as Cleo" in old.open().says(".seatless")


def test_nobody_who_waits_to_join_is_dropped_in_silence(visitor, device):
    invitation = gather(play(table(), "13356"), visitor)
    (sam := device()).join(invitation, name="Sam", latecomer="y")
    assert "Another Sam" in device().join(invitation, name="sam", latecomer="y").alert
    visitor.move("seats", name=["Ann", "Sam"], kind=["human"] * 2)
    visitor.open()
    visitor.score()
    assert "Sam could not join" in sam.open().says(".news")


def test_home_says_whose_turn_it_is_the_scores_and_how_long_ago(visitor, device, later):
    gather(play(table(), "12345 ls"), visitor, device())
    later(hours=3, minutes=5)
    assert "Ann 40 · Bob 0 Waiting for Bob · 3 hours ago" in visitor.open("/").says("[data-open]")
    gather(play(table("Cy", "Di"), "12345 ch"), device(), visitor)
    first = visitor.open("/").says("[data-open][data-your-turn]")
    assert "Cy 15 · Di 0 Your turn · just now" in first


def test_a_game_says_what_the_others_did_since_ones_own_turn(visitor, device):
    game = play(table("Ann", "Bob", "Cy"), "12345 ls", "33321 3s", "23456 1s")
    gather(game, visitor, bob := device(), device())
    assert (
        visitor.page.says(".since span, .outcome")
        == "Bob scored 9 in Threes. Cy scratched Ones: 0 points."
    )
    assert not bob.page.select(".since")  # The page shows the last turn anyway.
    assert not visitor.take_turn().select(".since")


def test_a_missed_turn_names_the_bonus_that_it_earned(visitor, device):
    first_round = ("12345 ls", "22222 5k", "12345 ls")
    game = play(table("Ann", "Bob", "Cy"), *first_round, "12345 ch", "33333 1s", "12345 ch")
    gather(game, visitor, device(), device())
    assert visitor.page.says(".since span") == "Bob scratched Ones: 0 points. Five of a kind! +100"
    assert not visitor.page.select("[data-moment]")


def test_after_a_turn_one_tap_leads_to_the_game_that_has_waited_longest(visitor, device, later):
    short = changes.finish(play(table("Ed", "Flo"), "12345 ls"))
    for game in (play(table(), "12345 ls"), table("Cy", "Di"), short, play(table(), "12345 ch")):
        gather(game, device(), visitor)
        later(minutes=1)
    for expected in (["40", "0"], ["40", "0"]):
        page = visitor.open(visitor.take_turn().select_one(".next-game")["href"])
        assert (page.hook("your-turn"), page.each("data-total")) == ("", expected)
    assert (visitor.take_turn().hook("phase"), visitor.page.select(".next-game")) == ("over", [])


def test_a_reminder_opens_the_game_on_the_phone_that_has_the_seat(visitor, device):
    gather(table(), visitor, bob := device())
    link = visitor.take_turn().select_one("[data-remind]")["data-remind"]
    assert bob.open(link).hook("your-turn") == ""
    assert device().open(link).says("h1") == "Who are you?"


def test_under_plain_tactics_the_invitation_has_no_qr_code(household):
    page = household[0].start(share="y")
    assert ("--lan" in page.says(), page.select(".qr, .code")) == (True, [])


def test_the_invitation_has_the_address_that_it_was_opened_at(home):
    client = home.test_client(use_cookies=False)
    (host := Visitor(home.test_client())).start(share="y")
    headers = {"Host": "my_pi:5000", "Cookie": f"tactics={host.cookie}"}
    page = Page(client.get("/play/tactics/invite", headers=headers))
    assert page.select_one("[data-invite]")["href"].startswith("http://my_pi:5000/join/")
    assert page.select(".qr")


def test_the_list_of_devices_says_which_is_which(visitor, device):
    invitation = gather(table("Ann", "Cleo"), visitor, cleo := device())
    (watcher := device()).join(invitation)
    assert [it.open("/play/tactics/invite").says("#devices h3") for it in (visitor, cleo)] == [
        "This device is the host Another device Watcher 1",
        "The host’s device This device Watcher 1",
    ]
    assert "You are watcher 1." in watcher.open().says()
