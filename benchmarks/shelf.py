"""median time for a page, with 10,000 finished six-seat games among twelve people on one shelf"""

import random
from dataclasses import replace
from functools import partial
from itertools import chain

from sqlalchemy import Connection

from app.game.game import Game
from app.game.modes import TACTICS
from app.game.seats import Kind, Seat
from app.storage import saved_games
from app.storage.copies import Copy
from benchmarks.harness import NAMES, InProcess, Table, household_app, median_ms, report
from benchmarks.players import played

GAMES = 10_000


def fill(connection: Connection, games: int = GAMES) -> None:
    rng = random.Random(0)
    people = [Seat(name + suffix) for name in NAMES for suffix in ("", " Jr")]
    cards = [
        [turn._replace(by_computer=False) for turn in played(Kind.CASUAL, "none", number).turns]
        for number in range(200)
    ]
    for _ in range(games):
        turns = tuple(chain(*zip(*rng.sample(cards, 6), strict=True)))
        game = Game(rng.randbytes(16).hex(), TACTICS, TACTICS.joker, tuple(rng.sample(people, 6)))
        game = replace(game, turns=turns)
        saved_games.write(connection, Copy(game, "household"), None)


def run() -> None:
    with household_app() as app:
        app.extensions["storage"].database.transact(fill)
        table = Table(InProcess(app))
        pages = {"/games": "50", "/games?page=500": "50", "/stats": "250"}
        for path, target in pages.items():
            report(path, f"{median_ms(partial(table.get, path)):.0f} ms", target)
        size = (app.config["INSTANCE"] / "games.sqlite3").stat().st_size
        report("SQLite file", f"{size / 1e6:.0f} MB")
