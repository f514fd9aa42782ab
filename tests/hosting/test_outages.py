"""Real processes, whose waiting saves reach the shelf with nobody asking."""

import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection

import pytest

from tests.support.server import CHECKOUT, Server, environment, remote_visitor

pytestmark = pytest.mark.slow
BRISK = {"SAVE_RETRY": 0.2, "DATABASE_TIMEOUT": 1}


@contextmanager
def last_turn_scored_under_a_lock(visitor, instance):
    visitor.start()
    visitor.hurry(25)
    visitor.roll()
    with closing(sqlite3.connect(instance / "games.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "Past games" in visitor.score().says(".notice")
        visitor.move("rematch")
        yield


def is_finished(instance):
    with closing(sqlite3.connect(instance / "games.sqlite3")) as database:
        return database.execute("SELECT finished FROM games").fetchall() == [(1,)]


def eventually(condition):
    for _ in range(300):
        if condition():
            return True
        time.sleep(0.1)
    return False


def test_a_waiting_save_is_tried_again_unprompted(tmp_path):
    with Server("--instance", tmp_path, **BRISK) as server:
        with last_turn_scored_under_a_lock(remote_visitor(server.connect), tmp_path):
            assert eventually(
                lambda: "locked" in remote_visitor(server.connect).open("/healthz").text
            )
        assert eventually(partial(is_finished, tmp_path))
        assert eventually(lambda: not list((tmp_path / "waiting").iterdir()))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_waiting_save_outlasts_a_restart(tmp_path, stop):
    with Server("--instance", tmp_path, **BRISK) as server:
        with last_turn_scored_under_a_lock(remote_visitor(server.connect), tmp_path):
            server.stop(stop)
        assert ("wait for the next start" in server.output) == (stop == signal.SIGTERM)
    assert not is_finished(tmp_path)
    with Server("--instance", tmp_path, **BRISK):
        assert eventually(partial(is_finished, tmp_path))


def test_gunicorn_tries_the_waiting_saves_when_it_stops(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ["--bind", f"fd://{listener.fileno()}", "--pythonpath", CHECKOUT]
        gunicorn = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options, "app:create_app()"],
            pass_fds=[listener.fileno()],
            env=environment(INSTANCE=tmp_path, SAVE_RETRY=3600, DATABASE_TIMEOUT=1)
            | {"HOME": str(tmp_path)},
        )
        try:
            visitor = remote_visitor(partial(HTTPConnection, *listener.getsockname(), timeout=30))
            with last_turn_scored_under_a_lock(visitor, tmp_path):
                assert eventually(lambda: "locked" in visitor.client.get("/healthz").text)
                time.sleep(1)  # For any other try that is under way to fail.
            assert not is_finished(tmp_path)
        finally:
            gunicorn.terminate()
            gunicorn.wait(30)
    assert is_finished(tmp_path)


def test_the_command_stops_while_the_database_hangs(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://127.0.0.1:{silent.getsockname()[1]}/games?connect_timeout=600"
        with Server("--instance", tmp_path, DATABASE_URL=url, **BRISK) as server:
            visitor = remote_visitor(server.connect)
            visitor.start()
            assert visitor.take_turn().hook("turn-of") == "Bob"
            assert server.stop(signal.SIGTERM) == 0
    assert len(list((tmp_path / "waiting").iterdir())) == 1
