"""The chance of winning."""

from dataclasses import replace
from itertools import product
from math import prod

import numpy as np
import pytest

from app.coach.chances import chances_by_turn, chances_now, deciding_turn
from app.coach.computer import play_turn
from app.coach.tables import table_for
from app.game import changes
from app.game.scoring import JOKERS
from app.game.seats import Kind, Seat
from tests.coach.slow_solver import SlowSolver
from tests.support.endings import final_totals, shares_of_wins
from tests.support.games import well_played
from tests.support.notation import all_but, play, play_at_random, seeded, table, with_cards


@pytest.mark.parametrize("joker", JOKERS)
def test_the_last_round_is_exact_and_ties_are_split(joker):
    cards = [all_but(), all_but("6s"), all_but("ls")]
    game = with_cards(*cards, all_but("ch"), joker=joker)
    totals = [{game.cards[0].total: 1}, *(SlowSolver(card).totals() for card in game.cards[1:])]
    expected = np.zeros(4)
    for ending in product(*(each.items() for each in totals)):
        first = np.array([total == max(ending)[0] for total, _ in ending])
        expected += prod(chance for _, chance in ending) * first / first.sum()
    assert min(expected) > 0.01
    assert chances_now(game) == pytest.approx(expected, abs=1e-6)


def test_the_simulation_that_checks_the_estimate_agrees_with_the_perfect_computer():
    game = with_cards(*[all_but("4s", "fh", "ls")] * 2)
    simulated = final_totals(game.card, 20_000, seed=1)
    assert simulated.mean() == pytest.approx(table_for(game.joker).worth(game.card), abs=1)
    played = []
    alone = replace(game, seats=(Seat("A", Kind.PERFECT),), turns=game.turns_of(0))
    for seed in range(300):  # Alone, since against another it would play for the win at the end.
        ending, source = alone, seeded(seed)
        while not ending.over:
            ending = play_turn(ending, source)
        played += [card.total for card in ending.cards]
    for total in range(200, 330, 10):
        assert np.mean(np.less(played, total)) == pytest.approx(
            np.mean(simulated < total), abs=0.08
        )


def test_the_estimate_is_within_five_points_of_a_simulation_and_two_on_average():
    positions = [well_played(*"AB", turns=turns) for turns in (9, 14, 19, 23)]
    positions += [well_played(*"ABCDEF", turns=turns, joker="forced") for turns in (45, 64)]
    positions += [play_at_random(table(*"ABC"), 2, turns) for turns in (22, 31)]
    latecomer = changes.join(play_at_random(table(), 1, 24), Seat("Late"))
    positions.append(play_at_random(latecomer, 3, 30))
    errors = []
    for game in positions:
        totals = [final_totals(card, 4000, seat) for seat, card in enumerate(game.cards)]
        assert sum(chances_now(game)) == pytest.approx(1)
        errors += list(100 * abs(shares_of_wins(np.array(totals)) - chances_now(game)))
    assert max(errors) < 5
    assert np.mean(errors) < 2


@pytest.mark.parametrize("seats", [2, 6])
def test_equal_cards_have_equal_chances(seats):
    assert chances_now(table(*"ABCDEF"[:seats])) == pytest.approx([1 / seats] * seats)


def test_only_what_is_certain_is_0_or_1():
    poor = [f"12346 {turn[-2:]}" for turn in all_but()]
    assert 0 < chances_now(with_cards(all_but()[:11], poor[:11]))[1] < 0.001
    assert chances_now(with_cards(all_but()[:12], poor[:12])) == (1, 0)
    assert chances_now(with_cards(all_but()[2:], poor[2:])) == (1, 0)
    five_sixes_needed = with_cards(all_but(instead=["66665 ch"]), all_but("ch"))
    assert 0 < chances_now(five_sixes_needed)[1] < 0.1


def test_someone_who_left_has_none_and_an_early_finish_counts_only_its_turns():
    game = changes.leave(play(table(*"ABC"), "66665 ch", "12345 ls"), 1)
    assert chances_now(game)[1] == 0
    needs_30 = SlowSolver(game.cards[2])
    needs_30.box = lambda dice, box: game.cards[2].fill(dice, box).total
    wins = sum(
        it * (total > 29) + it / 2 * (total == 29) for total, it in needs_30.totals().items()
    )
    assert chances_now(changes.finish(game))[2] == pytest.approx(wins, abs=1e-6)
    ended = play(changes.finish(game), "12345 ls")
    assert chances_by_turn(ended)[-1] == [0, 0, 1]
    assert chances_by_turn(ended)[-2] == pytest.approx(chances_now(changes.finish(game)))


def test_the_deciding_turn_is_the_one_that_raised_the_winners_chance_most():
    same = all_but("5k")
    game = with_cards([*same[:11], "12346 5k", same[11]], [*same[:11], "66666 5k", same[11]])
    by_turn = chances_by_turn(game)
    assert (len(by_turn), by_turn[-1], deciding_turn(game, by_turn)) == (27, [0, 1], 23)
    tie = with_cards(all_but(), all_but())
    assert deciding_turn(tie, chances_by_turn(tie)) == 25
