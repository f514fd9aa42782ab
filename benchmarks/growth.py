"""what must not grow with the shelf, at 100,000 six-seat games against 1,000"""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median

from benchmarks.crowd import timed_move
from benchmarks.harness import Table, household_app, median_ms, over_http, report, server
from benchmarks.shelf import fill

SMALL, LARGE = 1_000, 100_000
STARTS = 7


def shared_table(port: int) -> Table:
    table = Table(over_http(port))
    table.move()
    table.hurry(turns=3)
    table.post("share")
    table.page = table.get("/play/tactics")
    return table


def one_start(instance: str) -> dict[str, float]:
    began = time.perf_counter()
    with server(instance=instance) as (_, port):
        Table(over_http(port)).get("/games")
        start = 1000 * (time.perf_counter() - began)
        table = shared_table(port)
        table.post("start", name=["Ann", "Bob"])
        table.hurry(turns=3)
        pages = {path: median_ms(partial(table.get, path)) for path in ("/", "/games")}
    return {"from the command to the first /games": start, **pages}


def rename_beside_play(instance: str) -> None:
    with server(instance=instance) as (_, port), ThreadPoolExecutor(1) as pool:
        table, renamer, moves = shared_table(port), Table(over_http(port), script=False), []
        renamed = pool.submit(
            median_ms, partial(renamer.post, "/stats/rename", old="Cy", new="Cyril"), 1
        )
        while not renamed.done():
            moves.append(timed_move(table))
    report(f"a merge of names and Records, at {LARGE:,}", f"{renamed.result():.0f} ms")
    report(f"slowest of {len(moves)} shared moves meanwhile", f"{max(moves):.0f} ms", "250")


def run() -> None:
    with ExitStack() as stack:
        instances = {}
        for games in (SMALL, LARGE):
            app = stack.enter_context(household_app())
            app.extensions["storage"].database.transact(partial(fill, games=games))
            app.extensions["storage"].close()
            instances[games] = str(app.config["INSTANCE"])
        times = defaultdict(lambda: defaultdict(list))
        for _ in range(STARTS):  # In turn, so that a change of pace falls on both alike.
            for games, instance in instances.items():
                for what, ms in one_start(instance).items():
                    times[what][games].append(ms)
        for what, by_size in times.items():
            large, small = median(by_size[LARGE]), median(by_size[SMALL])
            report(what, f"{large:.1f} / {small:.1f} ms = {large / small:.2f}", "1.5")
        rename_beside_play(instances[LARGE])
