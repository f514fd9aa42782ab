"""the CSV of a large shelf of six-seat games, while another device plays and lists its games"""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.crowd import timed_move
from benchmarks.harness import Table, household_app, median_ms, over_http, report, server
from benchmarks.shelf import fill


def download(port: int) -> int:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", "/games.csv")
    answer = connection.getresponse()
    return sum(part.count(b"\n") for part in iter(partial(answer.read, 1 << 16), b""))


def export(instance: str, games: int) -> None:
    with server(instance=instance) as (process, port), ThreadPoolExecutor(1) as pool:
        table = Table(over_http(port))
        table.get("/games")
        sizes, moves, lists, start = [process.memory_info().rss], [], [], time.perf_counter()
        lines = pool.submit(download, port)
        while not lines.done():
            moves.append(timed_move(table))
            lists.append(median_ms(partial(table.get, "/games"), 1))
            sizes.append(process.memory_info().rss)
            time.sleep(0.1)
        assert lines.result() >= 6 * games + 1
    what = f"{games:,} games, {time.perf_counter() - start:.0f} s:"
    report(
        f"{what} memory before, and at most",
        f"{sizes[0] / 1e6:.0f}, {max(sizes) / 1e6:.0f} MB",
        "flat",
    )
    report(
        f"{what} slowest move, and /games",
        f"{max(moves):.0f}, {max(lists):.0f} ms",
        "250 for a move",
    )


def run() -> None:
    for games in (10_000, 100_000):
        with household_app() as app:
            app.extensions["storage"].database.transact(partial(fill, games=games))
            export(str(app.config["INSTANCE"]), games)
