import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import coach
from app.coach import tables
from app.coach.moves import Outlook
from app.coach.tables import table_for
from app.game.card import Card
from app.game.record import read_turn
from app.game.scoring import JOKERS
from tests.coach.slow_solver import SlowSolver
from tests.support.notation import GOOD_CARD
from tests.support.quick import quick_for_the_first


@pytest.mark.parametrize(
    ("joker", "expected"),
    [("none", 253.9702), ("upper_first", 255.2213), ("forced", 254.5877), ("free", 254.5896)],
)
def test_perfect_play_averages_the_known_figure(joker, expected):
    assert table_for(JOKERS[joker]).worth(Card(JOKERS[joker])) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize("joker", JOKERS)
@pytest.mark.parametrize(
    ("left_open", "instead"),
    quick_for_the_first(
        1,
        [
            ("1s 4s ls", []),  # The +35 hangs on two boxes, and five alike earns 100.
            ("2s fh ch", ["12345 5k"]),  # A Joker after a scratch.
            ("6s ss 5k", []),
            ("3s 5s 4k", ["12345 6s", "12356 4s"]),  # The +35 is all but out of reach.
        ],
    ),
)
def test_a_slow_and_obvious_solver_agrees_late_in_the_game(joker, left_open, instead):
    turns = {
        turn[-2:]: read_turn(turn) for turn in GOOD_CARD + instead if turn[-2:] not in left_open
    }
    card = Card(JOKERS[joker]).fill_all((turn.dice, turn.box) for turn in turns.values())
    slow = SlowSolver(card)
    assert table_for(card.joker).worth(card) == pytest.approx(slow.start(), abs=0.001)
    for dice, rolls_left in [((4,) * 5, 0), ((2,) * 5, 1), ((1, 3, 3, 5, 6), 2)]:
        for worth, box, keep in Outlook(card).moves(dice, rolls_left):
            expected = slow.box(dice, box) if box else slow.keep(keep, rolls_left)
            assert worth == pytest.approx(expected, abs=0.001)


def test_a_table_is_built_once_however_many_ask(monkeypatch):
    built, all_asking = [], threading.Barrier(8)

    def build(joker):
        built.append(joker)
        threading.Event().wait(0.05)
        return object()

    def ask(_):
        all_asking.wait()
        return table_for(JOKERS["free"])

    monkeypatch.setattr(tables, "_tables", {})
    monkeypatch.setattr(coach, "Table", build)
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == len(built) == 1
