import csv
import io

import pytest

from app.game.modes import CLASSIC
from app.game.scoring import BOXES
from app.game.seats import Kind, Seat
from app.history import spreadsheet
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.visitor import Visitor


def finish(visitor, *chances, **options):
    """Shelve a game of (player, dice in Chance), in which everyone has 285 besides."""
    game = everyone_plays(table(*(player for player, _ in chances), **options), *GOOD_CARD[:-1])
    *turns, last = (f"{dice} ch" for _, dice in chances)
    visitor.shelve(play(game, *turns), last)
    return visitor.page


def test_the_records_match_names_ignoring_case(visitor):
    finish(visitor, ("ann", "66665"), ("Bob", "11112"))
    finish(visitor, ("Bob", "11112"), ("Cy", "66665"), ("ANN", "11121"))
    finish(visitor, ("Bob", "11113"), ("Ann", "22334"))
    page = visitor.open("/stats")
    ann = page.select_one(".figures")
    assert ann.h2.text == "Ann"
    assert [dd.text for dd in ann.select("dd")] == ["3", "2", "301.3", "314", "100%", "3"]
    assert ann.svg["aria-label"] == "Recent totals: 314, 291, 299"
    assert page.says(".rivalries li").startswith("Ann 2 – 0 1 tied Bob Cy 1 – 0 Ann")
    assert page.says(".best-games b").startswith("314 314 299")


def test_a_game_alone_is_no_win(visitor):
    finish(visitor, ("Ann", "66665"), mode=CLASSIC)
    assert "Games1 Wins0" in visitor.open("/stats").says(".figures")


def test_a_computer_is_marked_and_holds_no_record(visitor):
    finish(visitor, ("Ann", "11112"), ("Bob", "11113"))
    page = finish(visitor, (Seat("Ann", Kind.SHARP), "66665"), ("Bob", "11112"))
    assert not page.select(".record")
    page = visitor.open("/stats")
    assert sorted(tag.text for tag in page.select(".figures h2")) == ["Ann", "Ann computer", "Bob"]
    assert "314" not in page.says(".best-games")


def test_the_results_say_when_a_record_has_just_fallen(visitor):
    assert not finish(visitor, ("Ann", "33334"), ("Bob", "11112")).select(".record")
    assert finish(visitor, ("Ann", "33335"), ("Bob", "11113")).says(".record") == (
        "Ann set a new household record: 302 beats 301. Bob set a new personal best: 292 beats 291."
    )
    assert not finish(visitor, ("Ann", "33335"), ("Bob", "11112")).select(".record")


def sheet(visitor):
    data = visitor.client.get("/games.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_spreadsheet_has_a_row_for_each_seat_of_each_finished_game(visitor):
    finish(visitor, ('Zoë, "Z"', "66665"), ("李", "11112"))
    visitor.shelve(table(), "12345 ls")
    rows = sheet(visitor)
    assert [(row["player"], row["total"]) for row in rows] == [('Zoë, "Z"', "314"), ("李", "291")]
    for row in rows:
        assert sum(int(row[column]) for column in (*BOXES, "upper_bonus")) == int(row["total"])


@pytest.mark.parametrize("start", ["", "Ann;"])
def test_no_name_can_act_as_a_formula(visitor, start):
    formulas = ["=1+1", "+1", "-1", "@SUM(1)", "＝1"]
    finish(visitor, *((start + formula, "11112") for formula in formulas))
    assert [row["player"] for row in sheet(visitor)] == [f"{start}'{each}" for each in formulas]


def test_the_spreadsheet_and_the_records_hold_only_the_visitors_own_games(app, visitor):
    stranger = Visitor(app.test_client())
    finish(stranger, ("Cy", "66666"), ("Di", "11112"))
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    assert [row["player"] for row in sheet(visitor)] == ["Ann", "Bob"]
    assert "Cy" not in visitor.open("/stats").says()
    assert visitor.client.get("/games/names").json == ["Ann", "Bob"]


def test_the_spreadsheet_streams_in_parts_that_miss_and_repeat_no_game(visitor, monkeypatch):
    monkeypatch.setattr(spreadsheet, "_GAMES_IN_A_PART", 2)
    for name in "ABCDE":
        finish(visitor, (name, "66665"), mode=CLASSIC)
    with visitor.client.get("/games.csv") as response:
        assert len(list(response.iter_encoded())) == 3
    assert [row["player"] for row in sheet(visitor)] == list("EDCBA")


def test_past_games_the_records_and_the_spreadsheet_follow_an_undo_of_the_last_box(visitor):
    game = everyone_plays(table(), *GOOD_CARD[:-2])
    game_id = visitor.shelve(play(game, "66666 5k", "11122 ch", "11122 ch"), "66666 5k")
    assert visitor.tap("[data-undo] button").hook("phase") == "turn"
    assert (visitor.shelf(), sheet(visitor)) == ({game_id: "unfinished"}, [])
    assert "No records yet" in visitor.open("/stats").says()
    visitor.open()
    visitor.roll()
    totals = visitor.score().each("data-total")
    assert [row["total"] for row in sheet(visitor)] == totals
