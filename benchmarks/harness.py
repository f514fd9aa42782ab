"""What the benchmarks share: a table that plays, two ways to reach a server, and the report."""

import http.client
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlencode

import psutil
from flask import Flask
from werkzeug.test import EnvironBuilder

from app import create_app

NAMES = ["Ann", "Bob", "Cy", "Grandma", "Zoë", "Uncle Theo"]
TACTICS = ("-m", "app", "--port", "0", "--instance")
TIMEOUT = 60  # Seconds, after which any wait fails, so that every benchmark ends.

Answer = tuple[int, list[tuple[str, str]], bytes]
Send = Callable[[str, str, dict[str, str], bytes], Answer]


def report(what: str, figure: str, target: str = "") -> None:
    print(f"  {what:<52}{figure:>22}" + (f"   target: {target}" if target else ""), flush=True)


def median_ms(work: Callable[[], object], times: int = 15) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - start)

    return median(once() for _ in range(times))


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


@contextmanager
def household_app() -> Iterator[Flask]:
    with tempfile.TemporaryDirectory() as instance:
        yield create_app({"INSTANCE": instance, "HOUSEHOLD": True})


@contextmanager
def server(
    arguments: tuple[str, ...] = TACTICS, instance: str | None = None
) -> Iterator[tuple[psutil.Process, int]]:
    """A server in a process of its own, on loopback, and its port."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, *arguments, instance or empty]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                port = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1]
                yield psutil.Process(process.pid), int(port)
            finally:
                process.kill()


def over_http(port: int) -> Send:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)

    def send(method: str, path: str, headers: dict[str, str], body: bytes) -> Answer:
        connection.request(method, path, body or None, headers)
        response = connection.getresponse()
        return response.status, response.getheaders(), response.read()

    return send


class InProcess:
    """Calls a WSGI app directly, and counts the CPU time of those calls alone."""

    def __init__(self, app: Flask) -> None:
        self.app = app
        self.cpu = 0.0

    def __call__(self, method: str, path: str, headers: dict[str, str], body: bytes) -> Answer:
        environ = EnvironBuilder(path, method=method, headers=headers, data=body).get_environ()
        head = []
        start = time.process_time()
        data = b"".join(
            self.app(environ, lambda *status_and_headers: head.extend(status_and_headers))
        )
        self.cpu += time.process_time() - start
        return int(head[0][:3]), head[1], data


class Table:
    """Plays through the forms, game after game. A turn is three rolls, three holds and a score."""

    mode = "tactics"

    def __init__(
        self, send: Send, seats: int = 6, seed: int = 0, *, script: bool = True, **options: str
    ) -> None:
        self.send = send
        self.script = script
        self.lobby = {"name": NAMES[:seats], **options}
        self.random = random.Random(seed)
        self.cookies: dict[str, str] = {}
        self.holds = 0
        self.page = self.get("/play/tactics")

    def get(self, path: str) -> str:
        return self._request("GET", path, b"", 200)

    def hook(self, name: str) -> str | None:
        found = re.search(f'data-{name}="([^"]*)"', self.page)
        return found and found[1]

    def move(self) -> None:
        """The next move, sent as a browser would send it. Fails if the move was lost."""
        rolls = self.hook("rolls")
        if rolls is None:
            self.holds = 0
            self.post("start", **self.lobby)
        elif rolls == "3":
            self._score()
        elif self.holds < {"0": 0, "1": 2, "2": 3}[rolls]:
            self.holds += 1
            self.post("hold", keep="".join(self.random.sample("12345", self.holds)))
            return
        else:
            self.post("roll")  # It names no holds, so it shows whether they were saved.
            assert self.page.count('aria-pressed="true" aria-label') == self.holds
        assert self.hook("rolls") != rolls

    def hurry(self, turns: int) -> None:
        """Play so many turns at one roll each."""
        for _ in range(turns):
            self.post("roll")
            self._score()

    def _score(self) -> None:
        boxes = re.findall(r'value="(\w+)"[^>]* data-points="(\d+)"', self.page)
        self.post("score", box=max(boxes, key=lambda box: int(box[1]))[0])
        self.holds = 0

    def post(self, move: str, **fields: object) -> str:
        """Gives the address that the answer leads to, if it is a redirect."""
        hidden = dict(re.findall(r'name="(csrf_token|at)"[^>]* value="([^"]*)"', self.page))
        path = move if move.startswith("/") else f"/play/{self.mode}/{move}"
        body = urlencode(hidden | fields, True).encode()
        if self.script and move not in ("hold", "share", path):
            headers = {"Prefer": "return=representation"}
            if move == "roll" and self.hook("phase") == "turn":
                headers["Tactics-Same-Turn"] = "yes"
            self.page = self._request("POST", path, body, 200, **headers)
            return ""
        status, headers, _ = self.ask("POST", path, {}, body)
        assert status == 303, f"POST {path} gave {status}"
        if not self.script:  # The script shows a hold by itself.
            self.page = self.get(dict(headers)["Location"])
        return dict(headers)["Location"]

    def _request(self, method: str, path: str, body: bytes, expected: int, **headers: str) -> str:
        status, _, data = self.ask(method, path, headers, body)
        assert status == expected, f"{method} {path} gave {status}"
        return data.decode()

    def ask(self, method: str, path: str, headers: dict[str, str], body: bytes = b"") -> Answer:
        headers["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        if body:
            headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
        status, answer, data = self.send(method, path, headers, body)
        for name, value in answer:
            if name == "Set-Cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        return status, answer, data
