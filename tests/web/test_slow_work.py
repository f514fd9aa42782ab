"""Slow work leaves threads for play, and whoever waits for it is told."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from app.coach import tables
from app.game.scoring import JOKERS
from app.game.seats import Kind, Seat
from tests.support.notation import play, play_at_random, table
from tests.support.visitor import Page, Visitor

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


@pytest.fixture
def slow_solver(monkeypatch):
    """Its table comes once the event is set."""
    built, done = tables.table_for(JOKERS["none"]), threading.Event()
    monkeypatch.setattr(tables, "_tables", {})
    monkeypatch.setattr("app.coach.Table", lambda joker: done.wait(60) and built)
    yield done
    done.set()
    tables.table_for(JOKERS["none"])


def test_a_browser_sees_that_the_solver_is_working_and_then_gets_its_hint(visitor, slow_solver):
    visitor.sit_at(play(table(coach=True), "33346"))
    answer = visitor.client.get("/play/tactics/hint", headers=BROWSER)
    assert (answer.status_code, answer.headers["Refresh"]) == (202, "1")
    assert "Working it out" in Page(answer).says("h1")
    slow_solver.set()
    assert Page(visitor.client.get("/play/tactics/hint", headers=BROWSER)).each("data-move")


def test_only_some_threads_may_wait_and_play_goes_on(app, visitor, slow_solver):
    def review():
        asker = Visitor(app.test_client())
        asker.sit_at(play_at_random(table(), 1))
        return asker.open("/play/tactics/review").status

    with ThreadPoolExecutor(4) as pool:
        answers = as_completed([pool.submit(review) for _ in range(4)], timeout=60)
        assert [next(answers).result() for _ in range(2)] == [503, 503]
        visitor.start()
        assert visitor.take_turn().status == 200
        visitor.sit_at(table(Seat("Bot", Kind.PERFECT), "Ann"))
        assert (visitor.roll().status, visitor.page.hook("phase")) == (503, "pass")
        slow_solver.set()
        assert [answer.result() for answer in answers] == [200, 200]
    assert visitor.roll().hook("turn-of") == "Ann"


def test_a_download_that_is_slow_to_arrive_keeps_nobody_from_the_shelf(visitor):
    visitor.shelve(table(), "12345 ls")
    exports = [visitor.client.get("/games.csv") for _ in range(3)]
    assert (visitor.open("/stats").status, len(visitor.shelf())) == (200, 1)
    assert {export.text[:5] for export in exports} == {"\ufeffgame"}
