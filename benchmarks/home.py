"""CPU for the home page of a device with 20 running games, on a server with 10,000 shared ones"""

import random
from statistics import median

from sqlalchemy import Connection

from app.game.dice import FACES, POSITIONS
from app.game.game import Game
from app.game.modes import MODES
from app.game.seats import Seat
from app.party.devices import Device
from app.storage import parties
from app.storage.cap import Cap
from app.storage.copies import Copy
from benchmarks.harness import NAMES, InProcess, Table, household_app, report

GAMES, OWN_GAMES = 10_000, 20


def in_mid_game(rng: random.Random) -> Game:
    def dice(*_: object) -> tuple[int, ...]:
        return tuple(rng.choices(FACES, k=len(POSITIONS)))

    game = Game.start(MODES["tactics"], list(map(Seat, NAMES[:4])), dice)
    for _ in range(26):
        game = game.roll(dice)
        game = game.score(rng.choice(list(game.offers)))
    return game


def fill(connection: Connection) -> None:
    game = in_mid_game(random.Random(0))
    for number in range(GAMES - OWN_GAMES):
        copy = Copy(game.with_id(f"{number:032x}"), "household")
        parties.start(connection, copy, Device(f"device {number}", "household"), Cap())


def run() -> None:
    with household_app() as app:
        app.extensions["storage"].database.transact(fill)
        table = Table(send := InProcess(app), seats=4)
        for number in range(OWN_GAMES):
            table.page = table.get("/play/tactics/new")
            table.post("start", **table.lobby)
            table.hurry(turns=7 + 2 * number)
            table.post("share")

        def cpu_ms(path: str) -> float:
            before = send.cpu
            page = table.get(path)
            assert path != "/" or page.count("data-open") == OWN_GAMES
            return 1000 * (send.cpu - before)

        home = median(cpu_ms("/") for _ in range(31))
        rules = median(cpu_ms("/play/classic/rules") for _ in range(31))
    report("the home page", f"{home:.1f} ms", "25")
    report("the home page / the rules", f"{home:.1f} / {rules:.1f} ms = {home / rules:.1f}")
