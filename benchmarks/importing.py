"""bringing in 30,000 rows beside 10,000 games, while a shared game is played"""

import html
import random
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from io import BytesIO
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from app.game.scoring import BOXES
from benchmarks.crowd import timed_move
from benchmarks.harness import NAMES, Table, household_app, over_http, report, server
from benchmarks.shelf import fill
from tests.support.uploads import workbook

ROWS = 30_000
CARD = (3, 6, 9, 12, 15, 18, 20, 22, 25, 30, 40, 50)


def files() -> dict[str, bytes]:
    rng = random.Random(0)

    def day(number: int) -> date:
        return date(2000, 1, 1) + timedelta(number // 6)

    by_player = [["Date", "Game", "Player", *map(str, BOXES), "Total"]] + [
        [
            day(row // 6),
            row // 6,
            NAMES[row % 6],
            *CARD,
            (chance := rng.randint(5, 30)),
            285 + chance,
        ]
        for row in range(ROWS)
    ]
    by_game = [["Date", *NAMES]] + [
        [day(row), *(rng.randint(100, 400) for _ in NAMES)] for row in range(ROWS)
    ]

    def as_csv(rows: list[list[object]]) -> bytes:
        return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()

    return {
        "CSV, a row for each player, with boxes": as_csv(by_player),
        "the same as .xlsx": workbook(Scores=by_player),
        "CSV, a row for each game of six": as_csv(by_game),
    }


def bring_in(port: int, data: bytes) -> tuple[float, float]:
    """The seconds for the preview, and for confirming it."""
    phone = Table(over_http(port))
    token = re.search('name="csrf_token" value="(.*?)"', phone.get("/games/import"))[1]
    boundary, body = encode_multipart(
        {"csrf_token": token, "file": FileStorage(BytesIO(data), "x")}
    )
    kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    start = time.perf_counter()
    page = phone.ask("POST", "/games/import", kind, body)[2].decode()
    previewed = time.perf_counter()
    form = page.partition("data-confirm")[2]
    fields = {
        name: html.unescape(it) for name, it in re.findall(r'name="(\w+)" value="(.*?)"', form)
    }
    _, headers, _ = phone.ask("POST", "/games/import", {}, urlencode(fields).encode())
    assert "imported=" in dict(headers)["Location"]
    return previewed - start, time.perf_counter() - previewed


def beside_play(port: int, work: Callable[[], tuple[float, float]]) -> tuple[float, float, float]:
    table = Table(over_http(port))
    table.move()
    table.post("share")
    table.page, moves = table.get("/play/tactics"), []
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work)
        while not done.done():
            moves.append(timed_move(table))
            time.sleep(0.2)
    return *done.result(), max(moves)


def run() -> None:
    for name, data in files().items():
        with household_app() as app:
            app.extensions["storage"].database.transact(fill)
            with server(instance=str(app.config["INSTANCE"])) as (_, port):
                preview, confirm, slowest = beside_play(port, partial(bring_in, port, data))
        report(f"{name}, {len(data) / 1e6:.1f} MB", f"{preview:.1f} + {confirm:.1f} s", "10")
        report("  slowest shared move meanwhile", f"{slowest:.0f} ms", "250")
