"""What the coach says is true, and on the last turn it plays for the win."""

from collections import Counter

import pytest

from app.coach.advice import advise, judge, slip
from app.coach.computer import play_turn
from app.coach.moves import Outlook
from app.coach.reasons import Goal
from app.coach.review import played_best, review_game
from app.game import changes, scoring
from app.game.modes import CLASSIC
from app.game.scoring import JOKERS, UPPER, Box
from app.game.seats import Kind, Seat
from tests.coach.slow_solver import SlowSolver, SlowWinner, throws
from tests.support.games import well_played
from tests.support.notation import (
    all_but,
    everyone_plays,
    falling,
    play,
    play_at_random,
    table,
    with_cards,
)


def alone(*turns, joker="none"):
    return play(table("Ann", mode=CLASSIC, joker=joker), *turns)


def positions(game):
    for number, turn in enumerate(game.turns):
        yield from (game.as_it_stood(number, roll + 1) for roll in range(len(turn.rolls)))


def final_dice(outlook, keep, rolls_left):
    """The chance of ending on each roll, by asking for the best move after every one."""
    found, outcomes = Counter(), throws(5 - len(keep))
    for fell, ways in outcomes.items():
        dice = tuple(sorted(keep + fell))
        best = outlook.moves(dice, rolls_left - 1)[0] if rolls_left > 1 else None
        endings = {dice: 1} if not best or best.box else final_dice(outlook, best.keep, 1)
        for ending, chance in endings.items():
            found[ending] += chance * ways / outcomes.total()
    return found


def test_a_keep_for_the_100_names_it_and_chance():
    advice = advise(alone(*all_but("3s", "ls", "ch"), "23666"))
    best = advice.moves[0]
    assert best.option.move.keep == (6, 6, 6)
    assert best.aims.goals == [(Goal(None, bonus=100), pytest.approx((11 / 36) ** 2, abs=0.002))]
    assert best.aims.fallback == Box.CHANCE


def test_the_35_is_named_when_another_move_would_be_best_without_it():
    needs_four = alone(*all_but("2s", "4k", instead=["11234 1s"]), "22256 22256")
    assert advise(needs_four).moves[0].aims.goals[0][0] == Goal(Box.TWOS, 4, 35)
    decides = alone(*all_but("2s", "6s", "3k", instead=["12346 5k"]), "11111 22222 66642")
    advice = advise(decides)
    assert (advice.moves[0].option.move.box, advice.grounds.why) == (Box.SIXES, "nears_bonus")
    earned = alone(
        *all_but("2s", "6s", "3k", instead=["12346 5s", "12356 4s", "12346 5k"]),
        "11111 22222 66642",
    )
    assert "bonus" not in advise(earned).grounds.why


def test_every_reason_of_a_game_is_true():
    kinds = set()
    for game in positions(well_played("Ann", "Bob", turns=25, joker="forced")):
        advice, card, offers = advise(game), game.card, game.card.offers(game.dice)
        (best, _, aims), grounds = advice.moves[0], advice.grounds
        moves = Outlook(card).moves(game.dice, game.rolls_left)
        assert best.move == moves[0]
        if aims:
            endings = final_dice(Outlook(card), best.move.keep, game.rolls_left)
            for (box, many, *_), chance in aims.goals:
                assert box not in card.written
                assert box not in UPPER or UPPER.index(box) + 1 in (best.move.keep or range(7))

                def meets(dice, box=box, many=many):
                    if box in UPPER:
                        return dice.count(UPPER.index(box) + 1) >= many
                    return card.offers(dice).get(box) if box else scoring.five_alike(dice)  # noqa: B023

                met = sum(its for dice, its in endings.items() if meets(dice))
                assert chance == pytest.approx(met, abs=0.01)
            continue
        kinds.add(grounds.why)
        points, worth = offers[best.move.box], {move.box: move.worth for move in reversed(moves)}
        if grounds.why == "saves":
            assert offers[grounds.other] > points
            assert grounds.ahead == pytest.approx(best.points - worth[grounds.other])
        elif "bonus" not in grounds.why:  # tests/web/test_bonus_reasons.py has those.
            assert points == max(offers.values())
            assert grounds.why != "stop" or grounds.ahead == best.points - worth[None]
    assert kinds >= {"saves", "stop", "pays_most"}


def last_turn(*others, rolls):
    """Chance is open, and the others are so many points ahead."""
    rivals = [all_but(instead=[f"{dice} ch"]) for dice in others]
    return play(with_cards(*rivals, all_but("ch")), rolls)


@pytest.mark.parametrize("others", [["66665"], ["66655", "66655"], ["11123"]])
@pytest.mark.parametrize("rolls", ["13455", "11111 24556"])
def test_on_the_last_turn_the_moves_are_ranked_by_their_exact_chance_of_winning(others, rolls):
    game = last_turn(*others, rolls=rolls)
    slow = SlowWinner(game.card, [card.total for card in game.cards[:-1]])
    options = [rated.option for rated in advise(game).moves]
    assert options[0].wins == pytest.approx(slow.roll(game.dice, game.rolls_left))
    for (_, box, keep), _, wins in options:
        expected = slow.box(game.dice, box) if box else slow.keep(keep, game.rolls_left)
        assert wins == pytest.approx(expected)


def test_perfect_plays_the_last_turn_for_the_win():
    game = last_turn("66665", rolls="11111 44556")
    game = game.reseat([Seat("A"), Seat("B", Kind.PERFECT)])
    assert play_turn(game, falling("66666")).turns[-1].choices[1] == (None, (5, 5))


def test_the_review_does_not_call_playing_for_the_win_a_mistake():
    game = last_turn("66665", rolls="11111 44556")
    assert Outlook(game.card).moves(game.dice, 1)[0].box == Box.CHANCE
    keep = advise(game).moves[0].option.move.keep
    assert keep == (5, 5)
    mine = review_game(last_turn("66665", rolls="11111 44--6 11556 ch"))[1]
    step = mine.steps[-2]
    assert step.cost > 0.5
    assert step not in mine.mistakes
    assert mine.for_the_end == pytest.approx(step.cost)
    assert mine.expected[0] + mine.luck - mine.cost == pytest.approx(mine.total, abs=0.02)


def test_throwing_away_a_sure_win_is_a_mistake_though_it_costs_no_points():
    mine = review_game(last_turn("35564", rolls="---33 ---11 66611 ch"))[1]
    (step,) = [step for step in mine.mistakes if (step.round, step.number) == (13, 1)]
    assert (step.cost, step.mistake.better.box) == (0, Box.CHANCE)
    assert 0.05 < step.mistake.wins < 0.5
    assert step in mine.costly


def test_the_last_turn_of_a_short_game_takes_its_points_now():
    game = changes.finish(play(table("Ann", "Bob", "Cy"), "12345 ls"))
    assert advise(play(game, "11111 22222 66554")).moves[0].option.move.box == Box.CHANCE
    assert advise(play(game, "11111 22222 11346")).moves[0].option.move.box == Box.CHANCE
    assert advise(play(table(), "11111 22222 11346")).moves[0].option.move.box == Box.ONES


@pytest.mark.parametrize("joker", JOKERS)
def test_each_steps_luck_and_cost_agree_with_the_slow_solver(joker):
    game = play_at_random(alone(*all_but("4s", "ls", "ch"), joker=joker), 4, rolls=3)
    mine, seen = review_game(game)[0], {}
    for round_ in (11, 12, 13):
        slow = SlowSolver(mine.cards[round_ - 1], seen)
        before, steps = slow.start(), [step for step in mine.steps if step.round == round_]
        assert len(steps) == 3
        for step in steps:
            dice, left = tuple(sorted(step.roll.dice)), 3 - step.number
            best, box = slow.roll(dice, left), step.chosen.box
            chosen = slow.box(dice, box) if box else slow.keep(step.chosen.keep, left)
            assert (step.luck, step.cost) == pytest.approx(
                (best - before, best - chosen), abs=0.002
            )
            before = chosen


def test_a_person_is_judged_on_their_own_turns():
    game = play(table("Ann", "Cy"), "66666 5k", "66666 1s", "12345 ss", "12345 2s")
    game = play(game.reseat([Seat("Ann"), Seat("Cy", Kind.PERFECT)]), "23456 3s", "23456 ls")
    game = play_at_random(game, 1)
    ann, cy = reviews = review_game(game)
    assert {step.round for step in cy.mistakes} == {1, 2}
    assert (cy.own_turns, cy.lost < ann.lost, played_best(game, reviews)) == (2, True, [0])


@pytest.mark.parametrize(
    ("box", "keep", "grade"),
    [(Box.FULL_HOUSE, (), "close"), (None, (4, 4, 4), "best"), (Box.ONES, (), "costly")],
)
def test_a_second_try_is_graded(box, keep, grade):
    assert judge(play(table(), "11111 66444"), (box, keep), (Box.CHANCE, ())).grade == grade


def test_only_a_choice_that_cost_five_points_is_a_slip():
    assert slip(alone("66666 ch"), 0).mistake.better.box == Box.FIVE_KIND
    assert slip(alone("66666 ch", "12345 ls"), 0) is slip(alone(), 0) is None
    close = alone("---56 ---56 44456 3k")
    assert 0 < review_game(play_at_random(close, 1))[0].steps[2].cost < 5
    assert slip(close, 0) is None


def test_every_position_of_an_untidy_game_can_be_opened_again():
    game = changes.join(changes.leave(everyone_plays(table(*"ABC"), "12345 ls"), 1), Seat("D"))
    game = play_at_random(changes.finish(play_at_random(game, 1, 8)), 2)
    for number, turn in enumerate(game.turns):
        again = game.as_it_stood(number, len(turn.rolls))
        assert again.current == game.seats_of_turns[number]
        assert again.score(turn.box).turns == game.turns[: number + 1]
