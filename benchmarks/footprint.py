"""start-up time and resident memory of the tactics command"""

import time
from statistics import median

import psutil

from app.game.scoring import JOKERS
from benchmarks.harness import NAMES, Table, over_http, report, server


def start_up() -> float:
    start = time.perf_counter()
    with server() as (_, port):
        Table(over_http(port))
        return time.perf_counter() - start


def megabytes(process: psutil.Process) -> str:
    return f"{process.memory_info().rss / 1e6:.0f} MB"


def run() -> None:
    report(
        "command to first page, median of 5", f"{median(start_up() for _ in range(5)):.2f} s", "1"
    )
    with server() as (process, port):
        table = Table(over_http(port), seats=2)
        for games in range(1, 2001):
            table.move()
            table.hurry(turns=26)
            if games in (200, 2000):
                report(f"after {games:,} two-seat games", megabytes(process), "120, and flat")
        for joker in JOKERS:
            table.post("start", **table.lobby, coach="y", joker=joker)
            table.post("roll")
            table.get("/play/tactics/hint")
        table.post("start", name=NAMES)
        table.hurry(turns=78)
        table.get("/play/tactics/review")
        report("with all four solver tables, after a review", megabytes(process), "300")
