import pytest

from app.game import changes
from app.game.modes import CLASSIC
from app.game.scoring import BOXES
from app.game.seats import Kind, Seat
from app.records import spreadsheet
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.results import finish, sheet
from tests.support.visitor import Visitor


def test_the_records_match_names_ignoring_case(visitor):
    finish(visitor, ("ann", "66665"), ("Bob", "11112"))
    finish(visitor, ("Bob", "11112"), ("Cy", "66665"), ("ANN", "11121"))
    finish(visitor, ("Bob", "11113"), ("Ann", "22334"))
    page = visitor.open("/stats")
    ann = page.select_one(".figures")
    assert (ann.h2.text, ann.a.text) == ("Ann", "How Ann plays")
    assert [dd.text.strip() for dd in ann.select("dd")] == [
        "3",
        "2 of 3",
        "301.3",
        "314",
        "100%",
        "3",
    ]
    assert ann.svg["aria-label"] == "Recent totals: 314, 291, 299"
    assert page.says(".rivalries li").startswith("Ann 2 – 0 1 tied Bob Cy 1 – 0 Ann")
    assert page.says(".best-games b").startswith("314 314 299")


def test_a_game_alone_is_no_win(visitor):
    finish(visitor, ("Ann", "66665"), mode=CLASSIC)
    assert "Wins" not in visitor.open("/stats").says(".figures")
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    assert "Games 2 Wins1 of 1" in visitor.open("/stats").says(".figures")
    assert "Games 1 Average" in visitor.open("/stats?mode=classic").says(".figures")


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


def test_an_average_rounds_as_in_a_spreadsheet(visitor):
    for dice in ("11112", "11112", "11112", "11113"):
        finish(visitor, ("Ann", dice), mode=CLASSIC)
    assert "Average291.3" in visitor.open("/stats").says()


def test_a_short_game_counts_for_wins_alone_and_someone_who_left_for_nothing(visitor):
    finish(visitor, ("Ann", "11112"), ("Bob", "11113"))
    game = play(table("Ann", "Bob", "Cy"), "12345 ls", "12345 ch", "66666 5k")
    visitor.sit_at(changes.leave(game, 2))
    assert not visitor.move("finish").select(".record")
    page = visitor.open("/stats")
    assert "Ann Games 2 (1 short) Wins1 of 2 Average291.0 Best291" in page.says()
    assert (page.says(".rivalries li"), page.says(".best-games b")) == ("Ann 1 – 1 Bob", "292 291")
    assert "Cy" not in page.says()
    assert "short: 1 round" in visitor.open("/games").says()
    cy = sheet(visitor)[2]
    assert [cy[it] for it in ("total", "place", "ones", "short")] == ["50", "", "", "yes"]


def test_someone_who_left_a_full_game_sets_no_record(visitor):
    finish(visitor, ("Ann", "11112"), ("Bob", "11112"))
    game = play(everyone_plays(table(), *GOOD_CARD[:-1]), "66666 ch")
    visitor.sit_at(changes.leave(game, 0))
    visitor.roll()
    assert "Ann" not in visitor.score().says(".record")
