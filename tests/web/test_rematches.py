"""The night's tally, through changes of chair, games thrown away and people who come back."""

import time
from dataclasses import replace

import pytest

from app.game import changes
from app.game.modes import CLASSIC
from app.game.seats import Kind, Seat
from tests.support.notation import play, play_at_random, table
from tests.support.party import gather


@pytest.fixture
def rematch():
    return replace(table("Ann", "Bob", "Cy", joker="free"), earlier_wins=(2, 0, 1))


def tally(page):
    return {it["data-player"]: int(it["data-wins"]) for it in page.select("[data-wins]")}


def test_a_phone_follows_its_player_to_another_chair(device, rematch):
    host, bob = device(), device()
    gather(rematch, host, bob)
    assert tally(host.move("seats", name=["Bob", "Ann", "Cy"])) == {"Bob": 0, "Ann": 2, "Cy": 1}
    assert (host.page.hook("waiting"), bob.open().hook("waiting")) == ("", None)


@pytest.mark.parametrize("way", ["discard", "shared", "past games", "another device"])
def test_only_the_game_goes_when_a_rematch_is_thrown_away(make_app, device, rematch, way):
    home = make_app(HOUSEHOLD=True)
    phone, other = device(home), device(home)
    phone.shelve(rematch, "12345 ls")
    if way == "shared":
        gather(None, phone, other)
    if way in ("discard", "shared"):
        phone.move("discard")
    else:
        (phone if way == "past games" else other).delete(rematch.id)
    lobby = phone.open()
    assert [field["value"] for field in lobby.select("#rows [name=name]")] == ["Ann", "Bob", "Cy"]
    assert lobby.select_one("[name=joker][checked]")["value"] == "free"
    assert lobby.says(".tally p") == "Ann 2 Bob 0 Cy 1"
    assert tally(phone.move("start", name=["cy", "Di", "Ann"])) == {"cy": 1, "Di": 0, "Ann": 2}
    assert not tally(phone.start("Ann", "Cy"))


@pytest.mark.parametrize("text", ["", "%", "////", "bm8gZ2FtZQ"])
def test_a_damaged_memory_of_the_table_is_an_empty_lobby(visitor, text):
    visitor.client.set_cookie("tactics_table", text)
    assert [field["value"] for field in visitor.open().select("#rows [name=name]")] == ["", ""]


def test_the_results_let_someone_back_for_the_rematch_and_say_what_reopens(visitor, rematch):
    over = changes.finish(changes.leave(play(rematch, "12345 ls", "12345 ch"), 2))
    visitor.sit_at(over)
    page = visitor.tap("[action$=join] button")
    assert (page.hook("phase"), tally(page)) == ("over", {"Ann": 3, "Bob": 0, "Cy": 1})
    assert "Back for the rematch: Cy." in page.says()
    assert "Reopen this game" in page.says("[action$=reopen]")
    assert not visitor.move("rematch").select("[data-left]")
    visitor.sit_at(over.with_id(table().id))
    assert visitor.tap("[action$=reopen] button").hook("turn-of") == "Cy"


def test_the_results_tell_the_box_of_a_computers_last_turn(visitor):
    visitor.sit_at(play_at_random(table("Ann", Seat("Bot", Kind.CASUAL)), 1, 25))
    page = visitor.roll()
    assert (page.hook("phase"), page.says(".side > .scored .outcome")[:4]) == ("over", "Bot ")


def test_the_lobby_says_who_has_no_seat_in_this_mode(visitor):
    visitor.sit_at(table(*"ABCDEFGH", mode=CLASSIC))
    said = "Tactics seats at most 6 players. Left out from the last game: G and H."
    assert said in visitor.open("/play/tactics/new").says(".notice")


def test_a_person_who_swaps_names_with_a_computer_stays_a_person(visitor):
    seats = [Seat("Bob"), Seat("Hal", Kind.SHARP), Seat("Rex", Kind.CASUAL)]
    visitor.sit_at(replace(table(*seats), earlier_wins=(1, 2, 4)))
    form = visitor.open("/play/tactics/players").select_one("form[action$=seats]")
    assert tally(visitor.submit(form, name=["Rex", "Bob", "Hal"])) == {"Bob": 1, "Hal": 2, "Rex": 4}
    assert visitor.game.seats == (seats[2], seats[0], seats[1])


@pytest.mark.parametrize("meanwhile", ["a night passes", "another game goes on"])
def test_a_table_that_was_thrown_away_is_forgotten(device, rematch, monkeypatch, meanwhile):
    host, bob = device(), device()
    gather(rematch, host, bob)
    shared = host.page
    own = host.start("Ann", "Zed")
    assert host.move("discard", shared).select(".tally")
    if meanwhile == "a night passes":
        tomorrow = time.time() + 13 * 3600
        monkeypatch.setattr(time, "time", lambda: tomorrow)
    else:
        host.move("roll", own)
    assert not tally(host.start("Ann", "Bob"))
