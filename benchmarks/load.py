"""six-seat tables that each move once a second against one tactics process on loopback"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.harness import Table, over_http, report, server

SECONDS = 30
LIMIT_MS = 100


def crowd(tables: int) -> tuple[float, float, int]:
    """The median and 99th percentile of a move in ms, and the tables that met an error."""
    with server() as (_, port):
        seated, send = [], over_http(port)
        for number in range(tables):  # Spread evenly over the game, as real tables would be.
            seated.append(table := Table(send, seed=number))
            table.move()
            table.hurry(turns=number * 74 // tables)
            for _ in range(number % 7):
                table.move()
        for table in seated:
            table.send = over_http(port)
        start = time.perf_counter() + 1

        def play(table: Table) -> list[float]:
            waits, offset = [], random.Random(seated.index(table)).random()
            for second in range(SECONDS):
                # Timed from when the move was due, so that a backlog cannot hide.
                due = start + offset + second
                time.sleep(max(due - time.perf_counter(), 0))
                table.move()
                waits.append(1000 * (time.perf_counter() - due))
            return waits

        with ThreadPoolExecutor(tables) as pool:
            results = [pool.submit(play, table) for table in seated]
    waits = [wait for result in results if not result.exception() for wait in result.result()]
    return median(waits), quantiles(waits, n=100)[98], sum(bool(r.exception()) for r in results)


def while_building() -> None:
    def timed() -> float:
        start = time.perf_counter()
        table.move()
        return 1000 * (time.perf_counter() - start)

    with server() as (_, port), ThreadPoolExecutor(1) as pool:
        table, coached = Table(over_http(port)), Table(over_http(port), coach="y")
        calm, busy = [timed() for _ in range(300)][100:], []
        coached.move()
        coached.move()
        hint = pool.submit(coached.get, "/play/tactics/hint")
        while not hint.done():
            busy.append(timed())
            time.sleep(0.02)
    ratio = f"{median(busy):.1f} / {median(calm):.1f} ms = {median(busy) / median(calm):.1f}"
    report("median move while a table builds / otherwise", ratio)
    report("slowest move while a table builds", f"{max(busy):.0f} ms")


def run() -> None:
    held = 0
    for tables in range(200, 1000, 50):
        middle, slow, errors = crowd(tables)
        what = f"{tables} tables, {errors} errors or lost moves: median, 99%"
        report(what, f"{middle:.0f}, {slow:.0f} ms", f"{LIMIT_MS}" if tables == 200 else "")
        if errors or slow >= LIMIT_MS:
            break
        held = tables
    report("the most that one process held, in steps of 50", f"{held} tables")
    while_building()
