"""a plain table's moves on a fresh server, with eight first hints and sixteen reviews under way"""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import median

from app.game.scoring import JOKERS
from benchmarks.harness import Table, over_http, report, server


def timed_move(table: Table) -> float:
    start = time.perf_counter()
    table.move()
    waited = 1000 * (time.perf_counter() - start)
    time.sleep(0.02)
    return waited


def run() -> None:
    with server() as (_, port), ThreadPoolExecutor(24) as pool:
        plain = Table(over_http(port))
        calm = [timed_move(plain) for _ in range(200)][50:]
        jokers = cycle(JOKERS)
        finished = [Table(over_http(port), joker=next(jokers)) for _ in range(16)]
        for table in finished:
            table.move()
            table.hurry(turns=78)

        def first_hint(joker: str) -> str:
            table = Table(over_http(port), coach="y", joker=joker)
            table.move()
            table.move()
            return table.get("/play/tactics/hint")

        start = time.perf_counter()
        jobs = [pool.submit(first_hint, next(jokers)) for _ in range(8)]
        jobs += [pool.submit(table.get, "/play/tactics/review") for table in finished]
        busy = []
        while not all(job.done() for job in jobs):
            busy.append(timed_move(plain))
        assert all("data-move=" in job.result() or "data-review=" in job.result() for job in jobs)
    report("all four tables built and all 24 answered in", f"{time.perf_counter() - start:.0f} s")
    report("median move meanwhile / otherwise", f"{median(busy):.0f} / {median(calm):.0f} ms")
    report(f"slowest of {len(busy)} moves meanwhile", f"{max(busy):.0f} ms", "250")
