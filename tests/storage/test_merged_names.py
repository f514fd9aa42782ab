"""A merge of two names is a note on one shelf."""

import pytest

from app.game.seats import Kind, Seat
from app.storage.schema import games, parties, seats
from tests.support.games import nearly_over
from tests.support.notation import play, table
from tests.support.party import gather, play_out
from tests.support.results import finish, sheet


def players(visitor):
    """As the CSV has them, which Past games, each result's link and Records must agree with."""
    names = [row["player"] for row in sheet(visitor)]
    finished = [game for game, state in visitor.shelf().items() if state == "finished"]
    assert visitor.page.says("[data-state=finished] bdi").split() == names
    assert [
        it for game in finished for it in visitor.open(f"/games/{game}").each("data-player")
    ] == names
    assert set(visitor.open("/stats").says(".family th bdi").split()) == set(names)
    return " ".join(names)


def test_two_spellings_are_merged_on_this_shelf_and_no_game_changes(visitor, device, database):
    finish(stranger := device(), ("Zoe", "11112"), ("Bob", "11113"))
    finish(visitor, ("Zoë", "11112"), ("Bob", "11113"))
    finish(visitor, ("Zoe", "66665"), ("Bob", "11113"))

    def rows(connection):
        return [connection.execute(each.select()).all() for each in (games, seats, parties)]

    before = database.read(rows)
    assert visitor.rename(" ZOE ", "Zoë").says(".rivalries li") == "Bob 1 – 1 Zoë"
    assert (players(visitor), players(stranger)) == ("Zoë Bob Zoë Bob", "Zoe Bob")
    assert "The last 2 games" in visitor.open("/stats/player?name=zoë").says()
    assert database.read(rows) == before


def test_a_merge_covers_later_games_and_their_records_and_can_be_taken_back(visitor, device):
    finish(visitor, ("Benjamin", "11112"), ("Ann", "66665"))
    visitor.rename("Benjamin", "Ben")
    finish(visitor, ("Ben", "33335"), ("Ann", "11112"))
    assert "302 beats 291" in visitor.page.says(".record")
    assert not finish(visitor, ("benjamin", "33334"), ("Ann", "11112")).select(".record")
    assert players(visitor) == "Ben Ann Ben Ann Ben Ann"
    undo, stranger = visitor.page.select_one(".merge")["action"], device()
    stranger.post(undo, stranger.open().fields())
    assert visitor.open("/stats").says(".merge p") == "Benjamin counts as Ben."
    assert not visitor.tap(".merge button").select(".merge")
    assert [row["player"] for row in sheet(visitor)][::2] == ["benjamin", "Ben", "Benjamin"]


@pytest.mark.parametrize(
    ("merges", "expected"),
    [
        ("Ann>Anne Anne>Annie", "Annie Bob"),
        ("Ann>Anne Anne>Ann", "Ann Bob"),
        ("ann>ANN", "ANN Bob"),
        ("Ann>X Bob>Ann X>Bob", "Bob Ann"),
    ],
)
def test_merges_apply_one_after_another(visitor, merges, expected):
    finish(visitor, ("Ann", "11112"), ("Bob", "11113"))
    for merge in merges.split():
        assert visitor.rename(*merge.split(">")).status == 200
    assert players(visitor) == expected


@pytest.mark.parametrize("kind", [Kind.HUMAN, Kind.SHARP])
def test_two_who_later_sit_in_one_game_stay_two_in_it(visitor, kind):
    finish(visitor, ("Benjamin", "11112"), ("Ann", "11113"))
    visitor.rename("Benjamin", "Ben")
    finish(visitor, (Seat("Benjamin", kind), "11112"), ("Ben", "11113"))
    assert players(visitor) == "Benjamin Ben Ben Ann"


def test_a_merge_leaves_a_turn_in_play_alone_and_all_of_it_counts(household):
    phone, tablet = household
    phone.sit_at(play(nearly_over("Benjamin", "Ann"), "13356"))
    assert tablet.rename("Benjamin", "Ben").status == 200
    assert phone.score().status == 200
    phone.finish()
    phone.move("rematch")
    phone.finish()
    assert players(tablet) == "Ben Ann Ben Ann"


def test_nobody_renames_a_seat_of_a_live_game_from_records(home, household, device):
    host, guest = household
    (watcher := device(home)).join(gather(play(table(), "12345 ls"), host, guest))
    version = host.open().hook("version")
    assert watcher.rename("Ann", "Mud").status == 200
    assert (host.open().each("data-player"), host.page.hook("version")) == (["Ann", "Bob"], version)


def test_a_guests_merge_lasts_on_their_own_shelf_only(visitor, device):
    gather(nearly_over(), visitor, guest := device())
    guest.rename("Ann", "Mum")
    play_out(visitor, guest)
    assert (players(guest), players(visitor)) == ("Mum Bob", "Ann Bob")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Ann", "bob", "same game"),
        ("Di", "Ed", "same game"),
        ("Eve", "Ann", "Nobody called Eve"),
        ("Ann", "", "Enter a name"),
    ],
)
def test_a_rename_that_cannot_be_made_changes_nothing(visitor, old, new, cause):
    finish(visitor, ("Ann", "11112"), ("Bob", "11113"))
    visitor.shelve(table("Di", "Ed"), "12345 ls")
    rows = sheet(visitor)
    page = visitor.rename(old, new)
    assert (page.status, page.select_one("[name=old]")["value"]) == (422, old)
    assert (cause in page.alert, sheet(visitor), page.select(".merge")) == (True, rows, [])
