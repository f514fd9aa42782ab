"""What happens when something else gets in between two steps."""

import threading
from functools import partial

import pytest

from app.history import shelf
from app.history.database import Unavailable
from app.history.lineage import stamp
from app.history.shelf import Copy, Outcome, Save
from tests.support.notation import play, table

START = play(table(), "12345 ls")


def save_of(game, **options):
    return Save(game, Copy.of(game, "household"), (stamp(START),), **options)


def put(database, game, **options):
    return database.run(partial(shelf.put, save=save_of(game, **options)))


def games_on(database):
    copies, _ = database.run(partial(shelf.page, owner="household", number=1))
    return {copy.game().turns for copy in copies}


@pytest.fixture
def database(database):
    put(database, START)
    return database


def test_of_two_workers_that_both_read_the_same_copy_one_wins(database, monkeypatch):
    first, second = play(START, "12345 ch"), play(START, "12345 ss")
    values = shelf._values

    def let_the_other_in(*arguments):
        monkeypatch.setattr(shelf, "_values", values)
        put(database, first)
        return values(*arguments)

    monkeypatch.setattr(shelf, "_values", let_the_other_in)
    assert put(database, second, refusable=True).outcome == Outcome.BEHIND
    assert games_on(database) == {first.turns}


def test_putting_away_a_turn_with_fewer_rolls_takes_back_none(database):
    further = play(START, "12345 23456")
    for game in (further, play(START, "12345")):
        put(database, game)
    assert database.run(partial(shelf.find, game_id=START.id)).game() == further


def test_a_move_that_was_shown_before_the_shelf_refused_it_is_kept(app, database, monkeypatch):
    first, second = play(START, "12345 ch"), play(START, "12345 ss")
    put(database, first)
    shown, slow = threading.Event(), shelf.put
    monkeypatch.setattr(shelf, "put", lambda *a, **k: shown.wait(60) and slow(*a, **k))
    outbox = app.extensions["archive"].outbox
    assert outbox.send(save_of(second, refusable=True), 0.2).outcome == Outcome.WAITING
    shown.set()
    assert outbox.catch_up(30)
    assert games_on(database) == {first.turns, second.turns}


def test_a_delete_that_its_visitor_was_told_had_failed_does_not_happen_later(app, database):
    told = threading.Event()

    def slow_delete(connection):
        told.wait(60)
        return shelf.delete(connection, "household", START.id)

    with pytest.raises(Unavailable):
        app.extensions["archive"].ask(slow_delete, 0.2)
    told.set()
    for asker in [thread for thread in threading.enumerate() if thread.name == "asker"]:
        asker.join(30)
    assert games_on(database) == {START.turns}
