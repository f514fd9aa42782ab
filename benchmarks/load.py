"""six-seat tables that each move once a second against one tactics process on loopback"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from statistics import median, quantiles

from benchmarks.harness import Table, cpu_seconds, over_http, report, server

TABLES = 200
STEP = 25
SECONDS = 30
LIMIT_MS = 100


def holds(tables: int) -> bool:
    with server() as (process, port):
        seated, send = [], over_http(port)
        for number in range(tables):  # Spread evenly over the game, as real tables would be.
            seated.append(table := Table(send, seed=number))
            table.move()
            table.hurry(turns=number * 74 // tables)
            for _ in range(number % 7):
                table.move()
        for table in seated:
            table.send = over_http(port)
        start, cpu = time.perf_counter() + 1, cpu_seconds(process)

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
        busy = (cpu_seconds(process) - cpu) / SECONDS
    waits = [wait for result in results if not result.exception() for wait in result.result()]
    slow, errors = quantiles(waits, n=100)[98], sum(bool(each.exception()) for each in results)
    what = f"{tables} tables, {errors} errors, {busy:.0%} of a core: median, 99%"
    report(what, f"{median(waits):.0f}, {slow:.0f} ms", f"{LIMIT_MS}" if tables == TABLES else "")
    return not errors and slow < LIMIT_MS


def run() -> None:
    if holds(TABLES):
        most = max(takewhile(holds, range(TABLES + STEP, 1000, STEP)), default=TABLES)
    else:
        most = next(filter(holds, range(TABLES - STEP, 0, -STEP)), 0)
    report(f"the most that one process held, in steps of {STEP}", f"{most} tables")
