"""Computer players and the review."""

from statistics import mean, stdev

import pytest

from app.coach.computer import play_turn
from app.coach.review import review_game
from app.game.game import Game
from app.game.modes import CLASSIC
from app.game.scoring import JOKERS
from app.game.seats import Kind, Seat
from tests.support.notation import everyone_plays, falling, play_at_random, seeded, table
from tests.support.quick import quick_for_the_first


def alone(kind, joker="none"):
    return Game("", CLASSIC, JOKERS[joker], (Seat("Bot", kind),))


def played_by(kind, seed, joker="none"):
    game, source = alone(kind, joker), seeded(seed)
    while not game.over:
        game = play_turn(game, source)
    return game


@pytest.mark.parametrize("joker", quick_for_the_first(2, JOKERS))
@pytest.mark.parametrize("seed", quick_for_the_first(1, range(3)))
def test_a_total_is_the_perfect_average_plus_luck_minus_cost(joker, seed):
    game = play_at_random(everyone_plays(table(joker=joker), "22222 5k", "33333 3s"), seed)
    for card, each in zip(game.cards, review_game(game), strict=True):
        assert each.expected[0] + each.luck - each.cost == pytest.approx(card.total, abs=0.02)
        assert each.expected[-1] == card.total
        assert [step.cost for step in each.costliest] == sorted(s.cost for s in each.steps)[:-4:-1]


@pytest.mark.parametrize("joker", JOKERS)
def test_perfect_has_no_cost(joker):
    assert review_game(played_by(Kind.PERFECT, 1, joker))[0].cost == pytest.approx(0, abs=0.005)


@pytest.mark.slow
def test_perfect_averages_the_solvers_figure():
    totals = [played_by(Kind.PERFECT, seed).cards[0].total for seed in range(300)]
    assert abs(mean(totals) - 253.9702) < 3 * stdev(totals) / len(totals) ** 0.5


@pytest.mark.parametrize(("kind", "low", "high"), [(Kind.CASUAL, 150, 185), (Kind.SHARP, 205, 235)])
def test_the_other_levels_average_what_they_should(kind, low, high):
    games = [played_by(kind, seed, joker) for seed, joker in enumerate([*JOKERS] * 75)]
    assert low <= mean(game.cards[0].total for game in games) <= high


@pytest.mark.parametrize("kind", [Kind.CASUAL, Kind.SHARP, Kind.PERFECT])
@pytest.mark.parametrize(("dice", "box"), [("66666", "five_kind"), ("25346", "large_straight")])
def test_no_level_throws_a_gift_away(kind, dice, box):
    assert play_turn(alone(kind), falling(dice)).turns[0].box == box


@pytest.mark.parametrize("kind", [Kind.CASUAL, Kind.SHARP, Kind.PERFECT])
def test_a_computer_never_sees_a_roll_ahead(kind):
    futures = [falling("12246", later, later) for later in ("22222", "13356", "66666")]
    assert len({play_turn(alone(kind), future).turns[0].rolls[1].kept for future in futures}) == 1


@pytest.mark.parametrize("dice", ["36444", "33356", "23336", "11165"])
def test_sharp_does_not_break_up_three_alike_on_an_empty_card(dice):
    first, second, *_ = play_turn(alone(Kind.SHARP), falling(dice, "12121", "12121")).turns[0].rolls
    assert len(second.kept) == 3
    assert len({first.dice[at - 1] for at in second.kept}) == 1
