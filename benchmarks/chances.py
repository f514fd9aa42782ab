"""the chance of winning, against games that are played out one by one"""

import random
from dataclasses import replace

import numpy as np

from app.coach.chances import chances_now
from app.coach.computer import play_turn
from app.game import changes
from app.game.game import Game
from app.game.scoring import JOKERS
from app.game.seats import LEVELS, Seat
from benchmarks.harness import report
from tests.support.endings import final_totals, shares_of_wins
from tests.support.notation import seeded, table

POSITIONS = 100
GAMES = 10_000


def position(seed: int) -> Game:
    """Of 2 to 6 seats, at any point. Every fifth has a latecomer who is catching up."""
    luck, source = random.Random(seed), seeded(seed)
    late = seed % 5 == 0
    names = "ABCDEF"[: luck.randint(2, 6 - late)]
    game = table(*names, joker=luck.choice(list(JOKERS)))
    turns = luck.randrange(1, 13 * len(names))
    for turn in range(turns + late * luck.randrange(turns // len(names) + 1)):
        if turn == turns:
            game = changes.join(game, Seat("Late"))
        bots = tuple(Seat(seat.name, luck.choice(LEVELS)) for seat in game.seats)
        game = replace(play_turn(replace(game, seats=bots), source), seats=game.seats)
    return game


def run() -> None:
    errors = []
    for game in map(position, range(POSITIONS)):
        totals = [final_totals(card, GAMES, seat) for seat, card in enumerate(game.cards)]
        errors.append(100 * abs(shares_of_wins(np.array(totals)) - chances_now(game)))
    worst = [max(each) for each in errors]
    report(f"largest error in {POSITIONS} positions, in points", f"{max(worst):.1f}", "5")
    report("mean of each position's largest", f"{np.mean(worst):.2f}", "2")
