import csv
import io
from itertools import combinations

import pytest

from app.game import changes
from app.game.modes import CLASSIC
from app.game.scoring import BOXES
from app.game.seats import Kind, Seat
from app.records import spreadsheet, stats
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.results import family, finish, sheet
from tests.support.visitor import Visitor


def test_the_records_match_names_ignoring_case(visitor):
    finish(visitor, ("ann", "66665"), ("Bob", "11112"))
    finish(visitor, ("Bob", "11112"), ("Cy", "66665"), ("ANN", "11121"))
    finish(visitor, ("Bob", "11113"), ("Ann", "22334"))
    page = visitor.open("/stats")
    assert family(visitor)["Ann"] == ["3", "2 of 3", "301.3", "314", "100%", "3"]
    assert page.says(".rivalries li").startswith("Ann 2 – 0 1 tied Bob Cy 1 – 0 Ann")
    assert page.says(".best-games b").startswith("314 314 299")


def test_a_game_alone_is_no_win(visitor):
    finish(visitor, ("Ann", "66665"), mode=CLASSIC)
    assert family(visitor)["Ann"][:2] == ["1", "–"]
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    assert family(visitor)["Ann"][:2] == ["2", "1 of 1"]
    assert family(visitor, "/stats?mode=classic")["Ann"][:2] == ["1", "–"]


def test_a_computer_is_marked_and_holds_no_record(visitor):
    finish(visitor, ("Ann", "11112"), ("Bob", "11113"))
    page = finish(visitor, (Seat("Ann", Kind.SHARP), "66665"), ("Bob", "11112"))
    assert not page.select(".record")
    page = visitor.open("/stats")
    assert sorted(family(visitor)) == ["Ann", "Ann computer", "Bob"]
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


def test_the_spreadsheet_is_read_in_parts_that_miss_and_repeat_no_game(visitor, monkeypatch):
    monkeypatch.setattr(spreadsheet, "_GAMES_IN_A_PART", 2)
    for name in "ABCDE":
        finish(visitor, (name, "66665"), mode=CLASSIC)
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
    assert family(visitor)["Ann"][2] == "291.3"


def test_a_short_game_counts_for_wins_alone_and_someone_who_left_for_nothing(visitor):
    finish(visitor, ("Ann", "11112"), ("Bob", "11113"))
    game = play(table("Ann", "Bob", "Cy"), "12345 ls", "12345 ch", "66666 5k")
    visitor.sit_at(changes.leave(game, 2))
    assert not visitor.move("finish").select(".record")
    page = visitor.open("/stats")
    assert family(visitor)["Ann (1 short game)"][:4] == ["2", "1 of 2", "291.0", "291"]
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


def test_a_game_alone_is_set_beside_that_players_average_and_best(visitor, device):
    def alone(chance):
        page = finish(visitor, ("Ann", chance), mode=CLASSIC)
        assert not page.select(".cup, .confetti, .place")
        return page.says(".compared")

    assert alone("11112") == "Now you have a score to beat."
    finish(visitor, ("ann", "66665"), ("Bob", "66666"))
    said = "That is 3 below your average of 303. Your best before this game was 314."
    assert alone("23433") == said
    link = visitor.page.select_one("[data-share]")["href"]
    assert "12 above your average of 302" in alone("66665")
    assert (visitor.open(link).says(".compared"), device().open(link).says(".compared")) == (
        said,
        "",
    )


def test_every_pair_is_found_whichever_pages_its_players_are_on(visitor, monkeypatch):
    monkeypatch.setattr(stats, "PLAYERS_ON_A_PAGE", 6)
    tables = ["ABCDEF", "ABCDEF", "AGHIJK"]
    for names in tables:
        finish(visitor, *((name, "11112") for name in names))
    met = {frozenset(pair) for names in tables for pair in combinations(names, 2)}
    for number in (1, 2):
        page = visitor.open(f"/stats?page={number}")
        here = {name.text for name in page.select(".family th bdi")}
        pairs = [
            frozenset(it.text for it in row.select("bdi")) for row in page.select(".rivalries li")
        ]
        assert sorted(pairs, key=sorted) == sorted((it for it in met if it & here), key=sorted)


def test_an_apostrophe_as_a_phone_types_it_makes_no_second_player(visitor):
    finish(visitor, ("D'Arcy", "66665"), ("Bob", "11112"))
    finish(visitor, ("D’Arcy", "66665"), ("Bob", "11112"))
    assert visitor.open("/stats").says(".rivalries li") == "D’Arcy 2 – 0 Bob"


def test_a_stored_game_that_seats_both_spellings_plays_on_and_opens(visitor):
    both = table("D'Arcy", "D’Arcy", "Bob")
    visitor.sit_at(changes.leave(everyone_plays(both, "12345 ls"), 1))
    assert not visitor.move("join", name="D’Arcy").select("[data-left]")
    for names in (["D'Arcy", "D’Arcy", "Rob"], ["D'Arcy", "Darcy", "Rob"]):
        assert visitor.move("seats", name=names).each("data-player") == names
    link = finish(visitor, ("D'Arcy", "66665"), ("D’Arcy", "11112")).select_one("[data-share]")
    assert not visitor.rename("D’Arcy", "Dee").select(".rivalries")
    exported = [row["player"] for row in sheet(visitor)]
    assert exported == visitor.open(link["href"]).each("data-player") == ["D'Arcy", "D’Arcy"]


def test_a_fault_in_mid_download_is_an_error_and_never_a_shorter_file(visitor, monkeypatch):
    monkeypatch.setattr(spreadsheet, "_GAMES_IN_A_PART", 1)
    for name in "ABC":
        finish(visitor, (name, "66665"), mode=CLASSIC)
    whole = visitor.client.get("/games.csv")
    assert whole.content_length == len(whole.data)
    read_part = spreadsheet._part

    def fail_later(connection, after, **others):
        return (
            connection.exec_driver_sql("no SQL")
            if after
            else read_part(connection, after=after, **others)
        )

    monkeypatch.setattr(spreadsheet, "_part", fail_later)
    assert visitor.open("/games.csv").status == 503


@pytest.mark.parametrize(
    ("language", "separator"), [("en", ","), ("zh", ","), ("de", ";"), ("fr", ";")]
)
def test_the_download_suits_the_pages_language(visitor, language, separator):
    finish(visitor, ("a,=1", "66665"), ("b;=1", "11112"))
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    text = visitor.client.get(visitor.open("/games").select_one("[download]")["href"]).text
    names = [row["player"] for row in csv.DictReader(io.StringIO(text), delimiter=separator)]
    assert names == (["a,=1", "b;'=1"] if separator == "," else ["a,'=1", "b;=1"])
    assert visitor.open("/games.csv?separator=x").status == 422
