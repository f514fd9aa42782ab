"""how many tables, each moving once a second, one process holds; and the yardstick beside it"""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import median, quantiles

import psutil

from benchmarks.harness import Send, Table, cpu_seconds, over_http, report, server

STEP = 50
MOST = 900  # Fewer than the server's limit on connections.
SECONDS = 15
LIMIT_MS = 100
YARDSTICK = ("-m", "benchmarks.minimal", "--many-connections")


class YardstickTable(Table):
    def move(self) -> None:
        self.post("roll")


def our_table(send: Send, number: int) -> Table:
    """Each step's tables are spread evenly over the game, as real ones would be."""
    table = Table(send, seed=number)
    table.move()
    table.hurry(turns=number % STEP * 74 // STEP)
    for _ in range(number % 7):
        table.move()
    return table


@dataclass
class Trial:
    name: str
    process: psutil.Process
    port: int
    new_table: Callable[[Send, int], Table]
    tables: list[Table] = field(default_factory=list)
    held: int = 0
    failures: int = 0

    def grow_to(self, count: int) -> None:
        send = over_http(self.port)
        self.tables += [self.new_table(send, it) for it in range(len(self.tables), count)]
        if self.holds():
            self.held, self.failures = count, 0
        else:
            self.failures += 1

    def holds(self) -> bool:
        start, cpu = time.perf_counter() + 1, cpu_seconds(self.process)

        def play(number: int, table: Table) -> list[float]:
            table.send, waits, offset = over_http(self.port), [], random.Random(number).random()
            for second in range(SECONDS):
                # Timed from when the move was due, so that a backlog cannot hide.
                due = start + offset + second
                time.sleep(max(due - time.perf_counter(), 0))
                table.move()
                waits.append(1000 * (time.perf_counter() - due))
            table.send = None  # Closes its connection.
            return waits

        with ThreadPoolExecutor(len(self.tables)) as pool:
            results = [pool.submit(play, *each) for each in enumerate(self.tables)]
        busy = (cpu_seconds(self.process) - cpu) / (time.perf_counter() - start)
        waits = [wait for result in results if not result.exception() for wait in result.result()]
        slow, errors = quantiles(waits, n=100)[98], sum(bool(it.exception()) for it in results)
        what = (
            f"{self.name}, {len(self.tables)}: {errors} errors, {busy:.0%} of a core; median, 99%"
        )
        report(what, f"{median(waits):.0f}, {slow:.0f} ms")
        return not errors and slow < LIMIT_MS


def run() -> None:
    """Step by step in turn, so that a change in the machine's pace falls on both alike."""
    with server() as our_server, server(YARDSTICK) as their_server:
        ours = Trial("ours", *our_server, our_table)
        theirs = Trial("minimal", *their_server, lambda send, _: YardstickTable(send, script=False))
        for count in range(STEP, MOST + 1, STEP):
            for trial in (ours, theirs):
                if trial.failures < 2:  # One may be a slow moment of the machine's.
                    trial.grow_to(count)
    ratio = f"{ours.held} / {theirs.held} = {ours.held / max(theirs.held, 1):.2f}"
    report(f"most tables with 99% under {LIMIT_MS} ms: ours / minimal", ratio, "0.5 or more")
