"""shared tables of four devices, each table moving once a second, against one tactics process"""

import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.harness import Send, Table, cpu_seconds, over_http, report, server

TABLES = 50
SEATS = 4
SECONDS = 30
POLL_EVERY, IN_OWN_TURN = 0.7, 2.5  # As static/js/live.js does.


class Device(Table):
    """Polls as the script does, and notes when it first saw each version of the game."""

    def __init__(self, send: Send, seed: int) -> None:
        super().__init__(send, seats=SEATS, seed=seed)
        self.busy = threading.Lock()
        self.version = ""
        self.seen: list[tuple[int, float]] = []

    def poll(self) -> None:
        headers = {"If-None-Match": f'"{self.version}"', "Prefer": "return=minimal"}
        if self.hook("phase") == "turn":
            headers["Tactics-Same-Turn"] = "yes"
        status, answer, data = self.ask("GET", "/play/tactics", headers)
        assert status in (200, 204, 304), f"A poll gave {status}"
        self.page = data.decode() or self.page
        self.version = {name.lower(): it for name, it in answer}["etag"].strip('"')
        self.seen.append((self.number, time.perf_counter()))

    def move(self) -> None:
        before = self.page
        super().move()
        if self.page is not before:
            self.version = self.hook("version")

    @property
    def number(self) -> int:
        return int(self.version.partition(".")[2])

    @property
    def waits(self) -> bool:
        return "data-waiting" in self.page


def seated(port: int, number: int) -> list[Device]:
    """At a stage of the game that differs from table to table."""
    host, *guests = devices = [Device(over_http(port), number) for _ in range(SEATS)]
    host.move()
    host.hurry(turns=number * 46 // TABLES)
    host.post("share")
    invitation = re.search(r"/join/\w+", host.get("/play/tactics/invite"))[0]
    for seat, guest in enumerate(guests, 2):
        guest.page = guest.get(invitation)
        guest.post(invitation, seat=seat)
    for device in devices:
        device.poll()
    for _ in range(number % 7):
        next(device for device in devices if not device.waits).move()
    return devices


def next_mover(table: list[Device]) -> Device:
    """It learns of its turn by its own poll. Under a backlog those may have ended, so ask too."""
    deadline = time.perf_counter() + POLL_EVERY + 1
    while all(device.waits for device in table) and time.perf_counter() < deadline:
        time.sleep(0.01)
    if all(device.waits for device in table):
        for device in table:
            with device.busy:
                device.poll()
    for device in table:
        if not device.waits:
            return device
    raise AssertionError("No device may move.")


def run() -> None:
    with server() as (process, port):
        tables = [seated(port, number) for number in range(TABLES)]
        devices = [device for table in tables for device in table]
        for device in devices:
            device.poll()
        start, cpu = time.perf_counter() + 1, cpu_seconds(process)

        def follow(device: Device) -> None:
            due = start - random.Random(devices.index(device)).random() * POLL_EVERY
            while due < start + SECONDS + 1.5:
                time.sleep(max(due - time.perf_counter(), 0))
                with device.busy:
                    due = time.perf_counter() + POLL_EVERY
                    own_turn = device.hook("phase") == "turn" and not device.waits
                    if not own_turn or due - POLL_EVERY > device.seen[-1][1] + IN_OWN_TURN:
                        device.poll()

        def play(table: list[Device]) -> list[tuple[float, float]]:
            """For each move: how long it took, and how long until the last device showed it."""
            offset, first, moves = random.Random(tables.index(table)).random(), table[0].number, []
            for second in range(SECONDS):
                due = start + offset + second  # So that a backlog cannot hide.
                time.sleep(max(due - time.perf_counter(), 0))
                with (mover := next_mover(table)).busy:
                    mover.move()
                moves.append((first + second + 1, mover, due, time.perf_counter()))
            time.sleep(2)
            for device in table:
                with device.busy:
                    device.poll()
            assert {device.number for device in table} == {first + SECONDS}, "A move was lost."

            def shown(version: int, device: Device) -> float:
                return next(when for number, when in device.seen if number >= version)

            return [
                (done - due, max(shown(version, it) for it in table if it is not mover) - due)
                for version, mover, due, done in moves
            ]

        with ThreadPoolExecutor(len(devices) + TABLES) as pool:
            polls = [pool.submit(follow, device) for device in devices]
            played = [pool.submit(play, table) for table in tables]
        busy = (cpu_seconds(process) - cpu) / (SECONDS + 2)
    errors = [repr(each.exception()) for each in (*polls, *played) if each.exception()]
    for error in set(errors):
        print(f"  {error}")
    timings = [it for each in played if not each.exception() for it in each.result()]
    report(f"{TABLES} tables at {busy:.0%} of a core: errors and lost moves", str(len(errors)), "0")
    for what, seconds, target in zip(
        ("a move", "until the other three show it"),
        zip(*timings, strict=True),
        (100, 1000),
        strict=True,
    ):
        figures = f"{1000 * median(seconds):.0f}, {1000 * quantiles(seconds, n=100)[98]:.0f} ms"
        report(f"{what}: median, 99%", figures, str(target))
