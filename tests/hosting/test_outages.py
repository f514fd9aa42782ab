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


@contextmanager
def last_turn_scored_under_a_lock(visitor, instance):
    visitor.start()
    for _ in range(25):
        visitor.take_turn()
    visitor.roll()
    with closing(sqlite3.connect(instance / "games.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "may be lost" in visitor.score().says(".notice")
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
    with Server("--instance", tmp_path) as server:
        with last_turn_scored_under_a_lock(remote_visitor(server.connect), tmp_path):
            time.sleep(1)
        assert eventually(partial(is_finished, tmp_path))
        assert eventually(lambda: not list((tmp_path / "waiting").iterdir()))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_waiting_save_outlasts_a_restart(tmp_path, stop):
    with Server("--instance", tmp_path) as server:
        with last_turn_scored_under_a_lock(remote_visitor(server.connect), tmp_path):
            server.stop(stop)
        assert ("wait for the next start" in server.output) == (stop == signal.SIGTERM)
    assert not is_finished(tmp_path)
    with Server("--instance", tmp_path):
        assert eventually(partial(is_finished, tmp_path))


def test_gunicorn_tries_the_waiting_saves_when_it_stops(tmp_path):
    (tmp_path / "slow.py").write_text(
        "from app import create_app\nfrom app.history import outbox\n"
        "outbox.RETRY = 3600\napp = create_app()\n"
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ["--bind", f"fd://{listener.fileno()}", "--pythonpath", f"{tmp_path},{CHECKOUT}"]
        gunicorn = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options, "slow:app"],
            pass_fds=[listener.fileno()],
            env=environment(INSTANCE=tmp_path) | {"HOME": str(tmp_path)},
        )
        try:
            visitor = remote_visitor(partial(HTTPConnection, *listener.getsockname(), timeout=30))
            with last_turn_scored_under_a_lock(visitor, tmp_path):
                time.sleep(3)  # For every try that is under way to fail.
            assert not is_finished(tmp_path)
        finally:
            gunicorn.terminate()
            gunicorn.wait(30)
    assert is_finished(tmp_path)
