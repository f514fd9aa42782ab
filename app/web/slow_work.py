"""Slow work, kept from the players: one job runs at a time, and only so many threads may wait."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flask import Flask, current_app, request

from app import coach
from app.game.game import Game
from app.game.scoring import Joker

_PAGE_TIMEOUT = 0.4  # Seconds, after which a browser is shown that the work is under way.


class StillWorking(Exception):
    """The work is not done yet, and the browser should ask again in a moment."""


class Full(StillWorking):
    """So many requests are waiting for slow work that another would leave no thread for play."""


@dataclass
class Queue:
    places: threading.Semaphore
    running: threading.Lock = field(default_factory=threading.Lock)

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self.places.acquire(blocking=False):
            raise Full
        try:
            yield
        finally:
            self.places.release()


def init_app(app: Flask) -> None:
    app.extensions["slow_work"] = Queue(threading.Semaphore(max(app.config["THREADS"] * 2 // 3, 1)))


def queue() -> Queue:
    found: Queue = current_app.extensions["slow_work"]
    return found


def is_busy() -> bool:
    return queue().running.locked()


def prepare_solver(game: Game) -> None:
    """Start building the solver's table, if this game may want it."""
    if game.coach or any(seat.is_computer for seat in game.seats):
        coach.build_ahead(game.joker)


def await_solver(joker: Joker) -> None:
    if not coach.is_built(joker, 0):
        with queue().place():
            if not coach.is_built(joker, _timeout()):
                raise StillWorking


@contextmanager
def in_turn() -> Iterator[None]:
    """Run a slow job once no other is running. Raises StillWorking if that takes too long."""
    running = queue().running
    with queue().place():
        if not running.acquire(timeout=_timeout() or -1):
            raise StillWorking
        try:
            yield
        finally:
            running.release()


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """For a job that builds up a million objects, which each collection would walk in vain."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _timeout() -> float | None:
    """How long to wait for slow work. Only a browser opening a page can be told to come back."""
    opening_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    return _PAGE_TIMEOUT if opening_a_page else None
