"""Adding a game by hand, correcting a date, and looking back by player or by year."""

import time

import pytest

from tests.support.notation import table
from tests.support.results import family, finish, sheet
from tests.support.uploads import bring_in

YEARS = (
    "Date,Ann,Bob,Cy\n2020-12-31,200,100,\n2021-01-01,300,,150\n2021-06-01,250,260,\n,120,130,\n"
)


def add(visitor, page=None, date="2021-12-25", **totals):
    form = (page or visitor.open("/games/add")).select_one("form[action$=add]")
    return visitor.submit(form, date=date, name=[*totals, ""], total=[*totals.values(), ""])


def test_a_past_game_is_added_by_hand_once(visitor):
    form = visitor.open("/games/add")
    for _ in range(2):
        page = add(visitor, form, Ann="٢٤٥", Bob=" 198 ")
    assert (page.each("data-total"), page.says("time")) == (["245", "198"], "25 Dec 2021")
    add(visitor, form, date="", Ann="100", Bob="200")
    assert [(row["finished_utc"][:10], row["place"]) for row in sheet(visitor)] == [
        *(("2021-12-25", "1"), ("2021-12-25", "2"), ("", "2"), ("", "1"))
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "at least one name"),
        ({"Ann": "200", "Bob": ""}, "Player 2: The total is missing."),
        ({"": "200"}, "Player 1: Enter a name."),
        ({"Ann": "2000"}, "from 0 to 1650"),
        ({"Ann": "200", "ANN": "100"}, "already has this name"),
        ({"Ann": "200", "date": "3/4/2021"}, "could be two days"),
        ({"Ann": "200", "date": "2999-01-01"}, "future"),
    ],
)
def test_a_slip_in_a_past_game_is_named_and_nothing_typed_is_lost(visitor, fields, cause):
    page = add(visitor, **fields)
    assert (page.status, cause in page.alert, visitor.shelf()) == (422, True, {})
    assert set(fields.values()) <= set(page.each("value"))


def test_only_its_own_shelf_corrects_a_games_date_and_an_undo_keeps_it(visitor, device):
    link = finish(visitor, ("Ann", "66665"), ("Bob", "11112")).select_one("[data-share]")["href"]
    assert not (other := device()).open(link).select("[name=date]")
    assert (
        other.post(
            f"{link}/date", other.open("/games/add").fields() | {"date": "2019-01-01"}
        ).status
        == 404
    )
    form = visitor.open(link).select_one("[action$=date]")
    assert visitor.submit(form, date="").status == 422
    assert visitor.submit(form, date="2020-02-29").says("time") == "29 Feb 2020"
    visitor.open()
    visitor.move("undo")
    visitor.score()
    assert {row["finished_utc"][:10] for row in sheet(visitor)} == {"2020-02-29"}
    assert list(family(visitor, "/stats?year=2020")) == ["Ann", "Bob"]


def test_past_games_are_narrowed_to_one_player_under_any_of_their_names(visitor):
    bring_in(visitor, YEARS)
    in_play = visitor.shelve(table("cy", "Di"), "12345 ls")
    visitor.rename("Cy", "Cyril")
    for typed in (" CYRIL ", "Cy"):
        page = visitor.open(f"/games?player={typed}")
        assert (page.each("data-game")[0], page.each("data-state")) == (
            in_play,
            ["unfinished", "finished"],
        )
    assert "Nobody called Zed" in visitor.open("/games?player=Zed").says()


@pytest.fixture(params=["UTC", "America/Los_Angeles", "Asia/Tokyo"])
def time_zone(request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def test_records_are_narrowed_to_one_year(visitor, time_zone):
    bring_in(visitor, YEARS)
    assert visitor.open("/stats").says(".kinds [href*=year]") == "2021 2020"
    assert family(visitor)["Ann"][0] == "4"
    assert family(visitor, "/stats?year=2021")["Ann"][:4] == ["2", "1 of 2", "275.0", "300"]
    assert visitor.page.says(".best-games b") == "300 260 250 150"
    assert (list(family(visitor, "/stats?year=2020")), family(visitor, "/stats?year=1999")) == (
        ["Ann", "Bob"],
        {},
    )
    assert visitor.open("/stats?year=soon").status == 404


def test_a_persons_page_charts_their_totals_in_order(visitor):
    bring_in(visitor, YEARS)
    page = visitor.open("/stats/player?name=ann")
    assert page.select_one(".totals-chart")["aria-label"] == "Recent totals: 120, 200, 300, 250"
    heights = [float(dot["cy"]) for dot in page.select(".totals-chart circle")]
    assert sorted(heights, reverse=True) == [heights[it] for it in (0, 1, 3, 2)]
    assert "Average 217.5, best 300." in page.says()
