"""Several real processes that share a key and a database."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from itertools import count

import pytest
from itsdangerous import URLSafeTimedSerializer

from app.game import record
from tests.support.party import gather, view
from tests.support.server import KEY, Server, remote_visitor

pytestmark = pytest.mark.slow


def test_two_workers_take_alternate_requests_and_one_is_killed(tmp_path, database_url):
    settings = {"SECRET_KEY": KEY, "DATABASE_URL": database_url, "PUBLIC": 1}
    with (
        Server("--instance", tmp_path / "a", **settings) as one,
        Server("--instance", tmp_path / "b", **settings) as other,
    ):
        workers, requests = [one, other], count()
        visitor = remote_visitor(lambda: workers[next(requests) % len(workers)].connect())
        visitor.start()
        for _ in range(13):
            visitor.roll()
            visitor.open()  # An odd number of requests a turn, so that both workers save.
            visitor.score()
        visitor.roll()
        workers.pop(0).stop()
        visitor.score()
        totals = visitor.finish().each("data-total")
        ((game_id, state),) = visitor.shelf().items()
        assert (state, visitor.open(f"/games/{game_id}").each("data-total")) == ("finished", totals)


def test_workers_that_start_at_once_on_an_empty_folder_agree(tmp_path, database_url):
    with ExitStack() as stack:
        starting = [
            Server("--instance", tmp_path / "new", DATABASE_URL=database_url) for _ in "abcd"
        ]
        for server in starting:
            stack.callback(server.stop)
        workers, requests = [server.ready() for server in starting], count()
        visitor = remote_visitor(lambda: workers[next(requests) % 4].connect())
        visitor.start()
        visitor.take_turn()
        assert [len(visitor.shelf()) for _ in workers] == [1] * 4
    assert [file.name for file in (tmp_path / "new").rglob("*") if file.is_file()] == ["secret_key"]
    assert not any("Traceback" in server.output for server in workers)


def test_moves_on_two_workers_at_once_have_one_winner_and_a_kill_loses_none(tmp_path, database_url):
    def start():
        return Server("--instance", tmp_path, SECRET_KEY=KEY, DATABASE_URL=database_url, PUBLIC=1)

    def race(devices, route, fields):
        pages, go = [device.open() for device in devices], threading.Barrier(2)

        def post(device, page, own):
            go.wait()
            return device.client.post(f"{device.table}/{route}", data=page.fields() | own)

        answers = pool.map(post, devices, pages, fields(pages[0]))
        assert sorted(answer.status_code for answer in answers) == [303, 409]

    with start() as one, start() as other, ThreadPoolExecutor() as pool:
        workers = [one, other]
        ann, bob = (
            [remote_visitor(lambda on=on: workers[on].connect()) for on in (0, 1)] for _ in "ab"
        )
        ann[0].start()
        gather(None, ann[0], bob[0])
        for first, twin in (ann, bob):
            twin.client.set_cookie("tactics", first.cookie)
        for player in (ann, bob) * 3:
            race(player, "roll", lambda page: [{}, {}])
            race(player, "score", lambda page: [{"box": box} for box in page.offers][:2])
        ann[0].open()
        ann[0].roll()
        before = view(ann[0].hold(4))
    with start() as again:
        workers[:] = again, again
        assert view(bob[1].open()) == before
        assert (bob[1].page.hook("round"), len(bob[1].page.select("[data-written]"))) == ("4", 6)
        assert ann[0].score().status == 200


def test_a_kill_during_saves_loses_no_finished_save(tmp_path):
    saved = []

    def play_until_killed(server, enough):
        visitor = remote_visitor(server.connect)
        with suppress(OSError, HTTPException):
            for _ in range(1000):
                visitor.start()
                visitor.take_turn()
                if (session := unsigned(visitor.cookie))["saved"] == "saved":
                    saved.append(record.read(session["game"]).id)
                    enough.release()

    for _ in range(3):
        with Server("--instance", tmp_path) as server:
            enough = threading.Semaphore(0)
            tables = [
                threading.Thread(target=play_until_killed, args=(server, enough)) for _ in "abcd"
            ]
            for table in tables:
                table.start()
            assert all(enough.acquire(timeout=30) for _ in range(10))
        for table in tables:
            table.join()
    with Server("--instance", tmp_path) as server:
        assert remote_visitor(server.connect).shelf()
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert set(saved) <= {game_id for (game_id,) in database.execute("SELECT id FROM games")}


def unsigned(cookie):
    return URLSafeTimedSerializer("").loads_unsafe(cookie)[1]
