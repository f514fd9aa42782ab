"""What happens when something else gets in between two steps."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from app.storage import parties, saved_games
from app.storage.faults import Unavailable
from tests.support.games import ended
from tests.support.notation import play, table
from tests.support.outages import before_each, hanging, unreachable
from tests.support.party import gather, view

ROLLED = play(table(), "12345 ls", "13356")


@pytest.fixture
def twin(make_app, device):
    """Call for the same browser, served by another worker."""

    def of(visitor, **config):
        other = device(make_app(**config))
        for name in ("tactics", "tactics_owner"):
            if cookie := visitor.client.get_cookie(name):
                other.client.set_cookie(name, cookie.value)
        other.open()
        return other

    return of


@pytest.fixture
def before_the_next_write(database, monkeypatch):
    def arrange(action):
        def let_it_in(*arguments):
            monkeypatch.undo()
            action()
            return database.writers.run(*arguments)

        monkeypatch.setattr(database.writers, "run", let_it_in)

    return arrange


@pytest.mark.parametrize("move", ["score", "discard", "share"])
def test_of_two_requests_that_both_loaded_the_same_copy_one_wins(
    visitor, twin, before_the_next_write, move
):
    visitor.sit_at(ROLLED)
    before_the_next_write(partial(twin(visitor).score, "threes"))
    page = visitor.move(move, box="chance")
    assert (page.status, page.each("data-total")) == (409, ["40", "6"])
    assert list(visitor.shelf()) == [ROLLED.id]


def test_a_move_that_was_shown_before_the_shelf_could_refuse_it_is_kept(visitor, twin, database):
    visitor.sit_at(ROLLED)
    twin(visitor).score("threes")
    with unreachable(database):
        assert visitor.score("chance").each("data-total") == ["40", "18"]
    assert len(visitor.shelf()) == 2


@pytest.mark.parametrize("other_move", [True, False])
def test_a_shared_move_loses_only_to_another_move_that_got_in_first(
    visitor, device, twin, before_the_next_write, other_move
):
    invitation = gather(ROLLED, visitor)
    rival = twin(visitor) if other_move else twin(device())
    before_the_next_write(
        partial(rival.score, "threes") if other_move else partial(rival.join, invitation, seat=1)
    )
    page = visitor.score("chance")
    assert (page.status, page.each("data-total")[1]) == ((409, "6") if other_move else (200, "18"))
    assert view(rival.open()) == view(page)


def test_a_write_that_its_visitor_was_told_had_failed_does_not_happen_later(make_app, visitor):
    visitor.sit_at(ROLLED)
    database, told = (
        make_app(DATABASE_TIMEOUT=0.3).extensions["storage"].database,
        threading.Event(),
    )
    mine = database.transact(partial(saved_games.get, game_id=ROLLED.id)).owner

    def slow_delete(connection):
        saved_games.delete(connection, mine, ROLLED.id)
        told.wait(60)

    with pytest.raises(Unavailable):
        database.write(slow_delete)
    told.set()
    assert visitor.score("chance").status == 200  # Its save waits for the other to be over.
    assert list(visitor.shelf()) == [ROLLED.id]


def test_a_commit_that_outlasts_the_timeout_is_never_called_a_failure(make_app, visitor):
    visitor.sit_at(ROLLED)
    database = make_app().extensions["storage"].database
    mine = database.transact(partial(saved_games.get, game_id=ROLLED.id)).owner
    database.timeout = 1
    with before_each(database, "commit", partial(threading.Event().wait, 1.3)):
        database.write(partial(saved_games.delete, owner=mine, game_id=ROLLED.id))
    assert visitor.shelf() == {}


def test_a_full_table_joins_at_once_and_all_are_served(app, visitor, device):
    invitation, guests = gather(table(), visitor), [device() for _ in range(23)]
    pages, go = [guest.open(invitation) for guest in guests], threading.Barrier(23)

    def join(guest, page):
        go.wait()
        return guest.client.post(invitation, data=page.fields()).status_code

    with ThreadPoolExecutor(23) as pool:
        assert list(pool.map(join, guests, pages)) == [303] * 23
    assert len(visitor.open("/play/tactics/invite").select("#devices li")) == 24
    assert visitor.client.get("/healthz").json["saves"] == "ok"


def test_a_long_read_holds_up_no_move(visitor, database):
    gather(ROLLED, visitor)
    reading, moved = threading.Event(), threading.Event()

    def long_read(connection):
        rows = connection.exec_driver_sql("SELECT id FROM games UNION ALL SELECT id FROM parties")
        rows.fetchone()
        reading.set()
        return moved.wait(60)

    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(database.read, long_read, 60)
        assert reading.wait(60)
        assert visitor.score("chance").status == 200
        moved.set()
        assert read.result()


def test_once_the_database_is_known_to_hang_nobody_waits_for_it(database):
    database.read(lambda connection: None)
    asked, ask = [], partial(parties.versions, ids=["a"])
    with hanging(database):
        for _ in range(3):
            with pytest.raises(Unavailable):
                database.read(lambda connection: asked.append(1) or ask(connection), 0.2)
    assert asked == [1]
    assert database.read(ask) == {}


def test_deleting_a_result_leaves_the_rematch_that_got_in_first(
    visitor, twin, before_the_next_write
):
    gather(game := ended(), visitor)
    other = twin(visitor)
    before_the_next_write(lambda: other.move("rematch") and other.take_turn())
    visitor.delete(game.id)
    assert list(visitor.shelf().values()) == ["unfinished"]


def test_a_game_that_is_being_shared_is_not_said_to_be_deleted(
    visitor, twin, before_the_next_write
):
    visitor.sit_at(ROLLED)
    before_the_next_write(twin(visitor).share)
    assert (visitor.delete(ROLLED.id).status, list(visitor.shelf())) == (403, [ROLLED.id])


def test_records_that_time_out_do_not_make_the_database_count_as_away(database):
    done = threading.Event()
    with pytest.raises(Unavailable):
        database.read_long(lambda connection: done.wait(60), 0.05)
    assert (database.readers.silent_for, database.fault) == (0, None)
    done.set()
