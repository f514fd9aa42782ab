"""Bringing a spreadsheet in: the preview, all or nothing, no game twice, and taking it back."""

import csv
import gc
import io
import time
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import combinations

import pytest
import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from app import clock
from app.game import changes
from app.game.seats import Kind, Seat
from app.records import paper
from app.records.importing import imports, reading
from app.storage.faults import LOCKED, Unavailable
from app.storage.schema import UNDATED, UTC_TIME
from tests.support.notation import play, play_at_random, table
from tests.support.results import family, finish, sheet
from tests.support.uploads import bring_in, confirm, counts, preview

SCORES = "Date,Ann,Bob\n2021-12-25,245,198\n2021-12-25,245,198\n2022-01-13,180,230\n,300,100\n"


def test_nothing_is_stored_until_it_is_confirmed_and_one_tap_takes_it_back(visitor):
    played = visitor.shelve(table(), "12345 ls")
    page = preview(visitor, SCORES + "soon,1,2")
    assert (page.status, counts(page), list(visitor.shelf())) == (200, (4, 0), [played])
    assert "Line 6 “soon” is no date." in page.says()
    page = confirm(visitor, page)
    assert page.each("data-state") == ["unfinished", *["finished"] * 4]
    assert page.says("[data-game]:last-of-type h2") == "From paper No date"
    assert "4 games came in from scores.csv." in page.says(".notice")
    assert visitor.tap(".notice button").each("data-game") == [played]
    assert (sheet(visitor), counts(preview(visitor, SCORES))) == ([], (4, 0))


def test_a_file_adds_nothing_the_second_time_whatever_has_been_corrected(visitor):
    page = preview(visitor, SCORES)
    confirm(visitor, page)
    assert "already" in confirm(visitor, page).says(".notice")
    first, *_ = visitor.shelf()
    visitor.post(f"/games/{first}/date", visitor.page.fields() | {"date": "2020-01-01"})
    visitor.rename("Bob", "Rob")
    assert counts(preview(visitor, SCORES)) == (0, 4)
    assert counts(preview(visitor, SCORES.replace("Ann", "ANN") + "2021-12-25,245,198")) == (1, 4)
    assert counts(preview(visitor, visitor.client.get("/games.csv").data)) == (0, 4)


def test_a_game_played_here_is_known_in_a_files_first_or_last_year_and_by_its_id(visitor):
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    export, [game_id] = visitor.client.get("/games.csv").data, visitor.shelf()
    visitor.post(f"/games/{game_id}/date", visitor.page.fields() | {"date": "2021-06-15"})
    for other_day in ("2020-01-01", "2022-01-01"):
        scores = f"Date,Ann,Bob\n2021-06-15,314,291\n{other_day},314,291"
        assert counts(preview(visitor, scores)) == (1, 1)
    assert counts(preview(visitor, export)) == (0, 1)


def test_confirming_adds_the_file_of_that_preview_and_not_of_the_latest(visitor, device):
    page = preview(visitor, SCORES)
    preview(device(), "Date,Cy\n2021-12-25,200")
    confirm(visitor, page)
    assert list(family(visitor)) == ["Ann", "Bob"]


def test_confirming_does_not_read_the_rows_again(visitor, monkeypatch):
    page = preview(visitor, SCORES)
    monkeypatch.delattr(reading, "read")
    assert len(confirm(visitor, page).each("data-game")) == 4


def test_a_date_that_was_in_the_future_is_taken_once_it_has_come(visitor, later):
    scores = f"Date,Ann\n2021-12-25,200\n{clock.today() + timedelta(days=3)},210"
    assert counts(preview(visitor, scores)) == (1, 0)
    later(days=3)
    assert counts(preview(visitor, scores)) == (2, 0)


def test_a_garbled_total_on_the_shelf_stops_no_import(make_app, device):
    bring_in(visitor := device(app := make_app(DATABASE_URL=None)), SCORES)  # Only SQLite can.
    garble = sa.text("UPDATE seats SET total = 'x' WHERE total = 180")
    app.extensions["storage"].database.write(lambda it: it.execute(garble))
    assert counts(preview(visitor, SCORES)) == (0, 4)


@pytest.mark.parametrize("moment", [UNDATED, datetime(2021, 12, 25, 9, 5, 7, 40), None])
def test_a_time_is_written_to_sqlite_as_every_release_has_written_it(moment):
    dialect = sqlite.dialect()
    ours, usual = UTC_TIME.dialect_impl(dialect), sqlite.DATETIME()
    assert ours.bind_processor(dialect)(moment) == usual.bind_processor(dialect)(moment)


def test_a_card_with_only_a_total_counts_for_nothing_that_needs_boxes(visitor):
    bring_in(visitor, SCORES)
    assert family(visitor)["Ann"] == ["4", "3 of 4", "242.5", "300", "–", "–"]
    page = finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    assert "314 beats 300" in page.says(".record")
    assert family(visitor)["Ann"] == ["5", "4 of 5", "256.8", "314", "100%", "1"]
    assert visitor.open("/stats/player?name=Ann").says("h2").count("The last game") == 1
    game_id = list(visitor.shelf())[1]
    page = visitor.open(f"/games/{game_id}")
    assert (page.each("data-total"), page.select_one("[data-winner]")["data-player"]) == (
        ["180", "230"],
        "Bob",
    )
    for page in (visitor.open(f"/games/{game_id}/review"), visitor.resume(game_id)):
        assert (page.status, "on paper" in page.alert) == (422, True)
    assert game_id not in visitor.delete(game_id).each("data-game")


@pytest.mark.parametrize("separator", ",;")
def test_our_own_export_comes_in_whole_on_another_shelf(visitor, device, separator):
    finish(visitor, (Seat("Bot", Kind.SHARP), "11112"), ("=Zoë, “Z”", "66665"))
    short = changes.leave(play(table("Ann", "Bob", "Cy"), "12345 ls", "12345 ch", "66666 5k"), 2)
    visitor.sit_at(replace(changes.finish(short), hinted=frozenset({(0, 1)})))
    visitor.sit_at(
        play_at_random(play(table(joker="upper_first"), "22222 5k", "12345 ls", "66666 1s"), 1)
    )
    export = visitor.client.get("/games.csv", query_string={"separator": separator}).data
    assert counts(preview(visitor, export)) == (0, 3)
    bring_in(other := device(), export)

    def rows(of):
        return sorted(list(row.values())[1:] for row in sheet(of))

    assert (rows(other), family(other)) == (rows(visitor), family(visitor))


@pytest.mark.parametrize("dropped", [1, 2], ids=["second release", "first release"])
def test_an_earlier_releases_export_comes_in(visitor, device, dropped):
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    rows = csv.reader(io.StringIO(visitor.client.get("/games.csv").text))
    bring_in(other := device(), "\n".join(",".join(row[:-dropped]) for row in rows))
    assert family(other) == family(visitor)


def test_the_answer_about_day_and_month_goes_for_the_whole_file(visitor):
    page = preview(visitor, "Date,Ann\n03/04/2021,200\n05/06/2021,210\n")
    assert (page.says("[name=order]"), page.select("[data-confirm]")) == (
        "3 April 2021 4 March 2021",
        [],
    )
    visitor.tap("[value=month_first]")
    confirm(visitor)
    assert [row["finished_utc"][:10] for row in sheet(visitor)] == ["2021-05-06", "2021-03-04"]


@pytest.mark.parametrize("reads_again", [False, True])
def test_the_preview_can_be_told_what_it_misread(visitor, reads_again):
    page = preview(visitor, "Date,Ann,Bob,Pot\n2021-12-25,245,198,300\n,200,210,50")
    ticks = {it["name"]: it["value"] for it in page.select("input[form=confirm]")}
    assert ticks["ticked_leave_out"] == "Pot"
    visitor.submit(page.select_one("#confirm"), **ticks, **{"again": "y"} if reads_again else {})
    if reads_again:
        assert "Pot" not in visitor.page.says(".people")
        confirm(visitor)
    assert {(row["finished_utc"][:10], row["player"]) for row in sheet(visitor)} == {
        ("2021-12-25", "Ann"),
        ("2021-12-25", "Bob"),
    }


ANSWERS = {"order": "month_first", "ticked_fill_dates": "y", "ticked_leave_out": "Pot"}


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_file_that_has_grown_adds_only_its_new_game_whatever_is_answered(device, count, is_first):
    def bring_in_with(visitor, scores, answers):
        page = preview(visitor, scores)
        fields = page.fields() | {"rows": page.select_one("[name=rows]")["value"]}
        usual = {"order": "day_first", "has_ticks": "y", "confirm": "y"}
        visitor.post("/games/import", fields | usual | answers)
        return len(visitor.shelf())

    scores = "Date,Ann,Bob,Pot\n03/04/2021,245,198,300\n,200,210,50\n"
    for unusual in map(dict, combinations(ANSWERS.items(), count)):
        first, second = (unusual, {}) if is_first else ({}, unusual)
        assert bring_in_with(visitor := device(), scores, first) == 2
        assert bring_in_with(visitor, scores, second) == 2, unusual
        assert bring_in_with(visitor, scores + "05/06/2021,245,198,300", second) == 3, unusual


def test_a_game_with_a_new_player_is_new_though_the_others_have_a_total_from_that_day(visitor):
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    bring_in(visitor, SCORES)
    assert counts(preview(visitor, f"Date,Ann,Bob,Cy\n{clock.today()},314,291,100")) == (1, 0)


def test_a_game_whose_date_was_filled_in_later_is_known(visitor):
    bring_in(visitor, "Date,Ann,Bob\n2021-12-25,245,198\n,200,210\n,150,")
    mended = "Date,Ann,Bob\n2021-12-25,245,198\n2021-12-26,200,210\n"
    assert counts(preview(visitor, mended)) == (0, 2)
    assert counts(preview(visitor, mended + "2021-12-27,200,210\n2021-12-28,150,")) == (2, 2)
    assert counts(preview(visitor, mended + ",200,210")) == (1, 2)


def test_two_workers_that_import_one_file_at_once_add_it_once(
    visitor, make_app, device, database_url, monkeypatch
):
    other = device(make_app(DATABASE_URL=database_url))
    page, remove, compare = preview(visitor, SCORES), imports._remove_hidden, imports.compare
    visitor.shelve(table(), "12345 ls")
    for name in ("tactics_owner", "tactics_browser"):
        other.client.set_cookie(name, visitor.client.get_cookie(name).value)
    other_page = preview(other, SCORES)

    def overtaken(*arguments, **options):
        found = compare(*arguments, **options)
        monkeypatch.setattr(imports, "compare", compare)
        monkeypatch.setattr(imports, "_remove_hidden", lambda *_: None)  # It has looked already.
        confirm(other, other_page)
        monkeypatch.setattr(imports, "_remove_hidden", remove)
        return found

    monkeypatch.setattr(imports, "compare", overtaken)
    assert "Another import" in confirm(visitor, page).alert
    assert len(visitor.shelf()) == 1 + 4


def test_a_game_dated_31_december_counts_for_that_year_in_new_zealand(visitor, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZDT-13")
        time.tzset()
        bring_in(visitor, "Date,Ann\n2021-12-31,245\n2023-01-01,200")
        counted = [len(family(visitor, f"/stats?year={it}")) for it in (2021, 2022, 2023)]
        offered = visitor.page.says("[href*=year]:not([href*=mode]):not([href$=stats])")
    time.tzset()
    assert (counted, "2021" in offered, "2022" in offered) == ([1, 0, 1], True, False)


def test_nobody_sees_a_part_of_an_import_and_a_fault_leaves_none(visitor, device, monkeypatch):
    monkeypatch.setattr(imports, "_CARDS_IN_A_PART", 2)
    page, add, calls = preview(visitor, SCORES), paper.add, []

    def fails_at_the_third(*arguments):
        calls.append(add(*arguments))
        if len(calls) == 3:
            raise Unavailable(LOCKED)

    monkeypatch.setattr(paper, "add", fails_at_the_third)
    assert confirm(visitor, page).status == 503
    assert (visitor.shelf(), sheet(visitor), family(visitor)) == ({}, [], {})
    assert not visitor.open("/stats").select("[href*=year]")
    assert counts(preview(visitor, SCORES)) == (4, 0)
    assert len(confirm(visitor).each("data-game")) == 4


def test_an_import_that_would_pass_the_cap_adds_nothing(make_app, device):
    visitor = device(make_app(MAX_GAMES=3))
    assert ("no room" in bring_in(visitor, SCORES).alert, visitor.shelf()) == (True, {})


def test_another_shelf_cannot_take_an_import_back(visitor, device):
    action = bring_in(visitor, SCORES).select_one(".notice form")["action"]
    (other := device()).post(action, other.open("/games/import").fields())
    assert len(visitor.shelf()) == 4


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [("Eggs,6", 422, "headings"), ("x" * 5_000_000, 422, "4 MB"), ("x" * 9_000_000, 413, "4 MB")],
    ids=["no scores", "large", "huge"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(visitor, data, status, cause):
    page = preview(visitor, data)
    assert (page.status, cause in page.alert, visitor.shelf()) == (status, True, {})
    assert gc.isenabled()


def test_a_forged_confirmation_is_refused_and_players_text_stays_text(visitor):
    page = preview(visitor, "Date,<b>Ann</b>\n2021-12-25,200\n<i>x</i>,1", name="<u>.csv")
    assert not page.select("main :is(b > b, bdi > b, i, u)")
    form = page.select_one("[data-confirm]")
    assert visitor.submit(form, rows=form.select_one("[name=rows]")["value"][:-2]).status == 422
    assert confirm(visitor, page).says("[data-game] bdi") == "<b>Ann</b>"
