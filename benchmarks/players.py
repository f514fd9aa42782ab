"""each computer player's mean total over 2,000 seeded games under each Joker rule"""

from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import mean, stdev

from app.coach.computer import play_turn
from app.game.dice import keyed_dice
from app.game.game import Game
from app.game.modes import CLASSIC
from app.game.scoring import JOKERS
from app.game.seats import Kind, Seat
from benchmarks.harness import report

GAMES = 2000
TARGETS = {Kind.CASUAL: "150 to 185", Kind.SHARP: "205 to 235", Kind.PERFECT: "the solver's"}


def played(kind: Kind, joker: str, number: int) -> Game:
    game = Game(f"{number:032x}", CLASSIC, JOKERS[joker], (Seat("Bot", kind),))
    while not game.over:
        game = play_turn(game, keyed_dice(b"benchmark"))
    return game


def totals(kind: Kind, joker: str) -> list[int]:
    return [played(kind, joker, number).cards[0].total for number in range(GAMES)]


def run() -> None:
    cases = list(product(TARGETS, JOKERS))
    with ProcessPoolExecutor() as pool:
        for (kind, joker), each in zip(
            cases, pool.map(totals, *zip(*cases, strict=True)), strict=True
        ):
            error = stdev(each) / GAMES**0.5
            report(
                f"{kind}, {joker} (± one standard error)",
                f"{mean(each):.1f} ± {error:.1f}",
                TARGETS[kind],
            )
