"""server CPU for a move through waitress, over six-seat games with saving on"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import mean

from benchmarks.harness import Table, cpu_seconds, over_http, report, server

GAMES = 8
MOVES_IN_A_ROUND = 6 * 7

Clock = Callable[[], float]


def run() -> None:
    for how, script in {"with the script": True, "with scripts off": False}.items():
        with server() as (ours, port), server(("-m", "benchmarks.minimal")) as (theirs, their_port):
            tables = (
                Table(over_http(port), script=script),
                Table(over_http(their_port), script=False),
            )
            compare(how, *tables, *(partial(cpu_seconds, each) for each in (ours, theirs)))


def compare(how: str, game: Table, yardstick: Table, our_cpu: Clock, their_cpu: Clock) -> None:
    """Round by round in turn, so that a change in the machine's pace falls on both alike."""
    ours, theirs = defaultdict(list), []
    for number in range(GAMES + 1):
        game.move()
        for round_ in range(1, 14):
            before = our_cpu(), their_cpu()
            for _ in range(MOVES_IN_A_ROUND):
                game.move()
            for _ in range(MOVES_IN_A_ROUND):
                yardstick.post("roll")
            if number:  # The first game warms up.
                ours[round_].append(1000 * (our_cpu() - before[0]) / MOVES_IN_A_ROUND)
                theirs.append(1000 * (their_cpu() - before[1]) / MOVES_IN_A_ROUND)
        assert game.hook("phase") == "over"
    assert game.get("/games").count('data-state="finished"') == GAMES + 1
    move, first, last = mean(map(mean, ours.values())), mean(ours[1]), mean(ours[13])
    report(
        f"{how}: ours / minimal",
        f"{move:.2f} / {mean(theirs):.2f} ms = {move / mean(theirs):.2f}",
        "1.8" if game.script else "3",
    )
    report(f"{how}: round 13 / round 1", f"{last:.2f} / {first:.2f} ms = {last / first:.2f}", "1.5")
