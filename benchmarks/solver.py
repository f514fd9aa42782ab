"""CPU time to build each table on one thread, beside yatzy-solver; then the coach's pages"""

import time
from collections.abc import Callable
from functools import partial

from yatzy_solver import Solver, Variant

from app.coach.chances import chances_now
from app.coach.tables import table_for
from app.game.card import Card
from app.game.scoring import JOKERS
from benchmarks.harness import InProcess, Table, household_app, median_ms, report


def cpu_time(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def run() -> None:
    ours = {}
    for joker in JOKERS.values():
        ours[joker.id] = cpu_time(partial(table_for, joker))
        average = table_for(joker).worth(Card(joker))
        report(f"{joker.id}, perfect average {average:.4f}", f"{ours[joker.id]:.2f} s", "3")
    peer = cpu_time(lambda: Solver.build(Variant("american")))
    ratio = f"{peer:.1f} / {ours['forced']:.2f} s = {peer / ours['forced']:.1f}"
    report("yatzy-solver 1.0.0 / ours, for forced", ratio, "4 or more")

    with household_app() as app:
        table, hints, chance_pages = Table(InProcess(app), coach="y"), [], []

        def first_chances() -> None:
            chances_now.cache_clear()
            table.get("/play/tactics/chances")

        while table.hook("phase") != "over":
            table.move()
            if table.hook("phase") == "turn":
                hints.append(median_ms(partial(table.get, "/play/tactics/hint"), 3))
            elif table.hook("phase") == "pass":
                chance_pages.append(median_ms(first_chances, 3))
        report("hint, slowest position of a six-seat game", f"{max(hints):.1f} ms", "15")
        report("chances, likewise", f"{max(chance_pages):.0f} ms", "150")
        review = median_ms(partial(table.get, "/play/tactics/review"), 5)
        report("review, six seats", f"{review:.0f} ms", "1500")
