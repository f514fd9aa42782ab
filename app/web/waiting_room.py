"""Slow work, kept from the tables: one job runs at a time, and only so many threads may wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flask import Flask, current_app, request

from app.coach.tables import is_built
from app.game.scoring import Joker

_A_GLANCE = 0.4  # Seconds, after which a browser is shown that the work is under way.


class StillWorking(Exception):
    """Ask again in a moment."""


class Full(StillWorking):
    """Another waiting thread would be one too few for play."""


@dataclass
class Room:
    places: threading.Semaphore
    desk: threading.Lock = field(default_factory=threading.Lock)

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self.places.acquire(blocking=False):
            raise Full
        try:
            yield
        finally:
            self.places.release()


def init_app(app: Flask) -> None:
    app.extensions["room"] = Room(threading.Semaphore(max(app.config["THREADS"] * 2 // 3, 1)))


def room() -> Room:
    found: Room = current_app.extensions["room"]
    return found


def await_solver(joker: Joker) -> None:
    if not is_built(joker, 0):
        with room().place():
            if not is_built(joker, _patience()):
                raise StillWorking


@contextmanager
def in_turn() -> Iterator[None]:
    desk = room().desk
    with room().place():
        if not desk.acquire(timeout=_patience() or -1):
            raise StillWorking
        try:
            yield
        finally:
            desk.release()


def _patience() -> float | None:
    """A browser that is opening a page can be told to come back. A move or a program just waits."""
    opening_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    return _A_GLANCE if opening_a_page else None
