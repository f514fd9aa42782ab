from itertools import combinations_with_replacement, product

import pytest

from app.game.card import Card
from app.game.dice import FACES, from_digits
from app.game.errors import IllegalMove
from app.game.record import read_turn
from app.game.scoring import BOXES, JOKERS, LOWER, UPPER, Box, offers, usual_points
from tests.support.notation import GOOD_CARD, play_at_random, table

ALL_ROLLS = list(product(FACES, repeat=5))


def card(*turns, joker="none"):
    return Card(JOKERS[joker]).fill_all(
        (read_turn(turn).dice, read_turn(turn).box) for turn in turns
    )


def fours(joker, *filled):
    return offers((4, 4, 4, 4, 4), {Box.FIVE_KIND, *filled}, JOKERS[joker])


@pytest.mark.parametrize(
    ("box", "rolls"),
    {
        "three_kind": 1656,
        "four_kind": 156,
        "full_house": 300,
        "small_straight": 1200,
        "large_straight": 240,
        "five_kind": 6,
        "chance": 7776,
    }.items(),
)
def test_so_many_of_all_rolls_score_in_each_box(box, rolls):
    assert sum(usual_points(dice)[box] > 0 for dice in ALL_ROLLS) == rolls


def test_the_upper_boxes_of_any_roll_add_up_to_its_chance():
    for dice in ALL_ROLLS:
        points = usual_points(dice)
        assert sum(points[box] for box in UPPER) == points[Box.CHANCE] == sum(dice)


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("12334", "small_straight", 30),
        ("12346", "small_straight", 30),
        ("13456", "small_straight", 30),
        ("13456", "large_straight", 0),
        ("53142", "large_straight", 40),
        ("44426", "three_kind", 20),
        ("44426", "fours", 12),
        ("25252", "full_house", 25),
        ("33333", "threes", 15),
        ("33333", "four_kind", 15),
        ("33333", "full_house", 0),
        ("33333", "five_kind", 50),
    ],
)
@pytest.mark.parametrize("joker", JOKERS)
def test_a_roll_on_an_empty_card_scores_the_same_under_every_rule(joker, dice, box, points):
    offered = card(joker=joker).offers(from_digits(dice))
    assert len(offered) == 13
    assert offered[box] == points


def test_the_upper_bonus_comes_at_63_and_not_at_62():
    assert card("11234 1s", *GOOD_CARD[1:6]).total == 62
    assert card(*GOOD_CARD[:6]).total == 63 + 35


def test_the_upper_bonus_does_not_wait_for_the_section_to_be_full():
    assert card("66661 6s", "55551 5s", "44444 4s").upper_bonus == 35


def test_chance_and_the_hundred_never_count_toward_63():
    scored = card("66666 5k", "66666 6s", "66665 ch")
    assert (scored.upper_sum, scored.upper_bonus, scored.total) == (30, 0, 50 + 130 + 29)


def test_each_further_five_alike_earns_100_even_in_a_box_that_takes_0():
    assert card("22222 5k", "33333 ls", "44444 1s").total == 250


def test_five_alike_earns_no_bonus_while_its_box_is_open_or_scratched():
    assert card("33333 3s", "12345 5k", "44444 4s").five_kind_bonus == 0


def test_no_joker_leaves_every_open_box_at_its_usual_points():
    offered = fours("none", Box.FOURS)
    assert (len(offered), offered["full_house"], offered["four_kind"]) == (11, 0, 20)


def test_upper_first_gives_the_sum_in_the_upper_boxes_and_chance_and_shuts_the_rest():
    assert fours("upper_first", Box.FOURS) == dict.fromkeys(
        ["ones", "twos", "threes", "fives", "sixes", "chance"], 20
    )
    assert fours("upper_first", *UPPER) == {"chance": 20}


def test_upper_first_gives_joker_values_once_those_seven_are_filled():
    assert list(fours("upper_first", *UPPER, Box.CHANCE).values()) == [20, 20, 25, 30, 40]


def test_forced_takes_the_own_upper_box_then_a_lower_one_then_any():
    assert fours("forced") == {"fours": 20}
    assert list(fours("forced", Box.FOURS).values()) == [20, 20, 25, 30, 40, 20]
    assert fours("forced", Box.FOURS, *LOWER) == dict.fromkeys(set(UPPER) - {Box.FOURS}, 0)


def test_free_gives_joker_values_only_once_the_own_upper_box_is_filled():
    assert (len(fours("free")), fours("free")["full_house"]) == (12, 0)
    assert list(fours("free", Box.FOURS).values()) == [0] * 5 + [20, 20, 25, 30, 40, 20]


def test_a_scratched_five_kind_box_brings_the_joker_too():
    assert card("12345 5k", "12345 4s", "44444 ls", joker="forced").total == 4 + 40


def test_a_shut_box_is_refused_with_the_name_of_the_rule():
    with pytest.raises(IllegalMove, match="Forced Joker"):
        card("11111 5k", "44444 ch", joker="forced")


@pytest.mark.parametrize(
    ("joker", "highest"), [("none", 1480), ("upper_first", 1650), ("forced", 1575), ("free", 1575)]
)
def test_the_highest_total_under_each_rule(joker, highest):
    best = card("66666 5k", joker=joker)
    for box in (*UPPER, Box.CHANCE, *BOXES[6:11]):
        rolls = [(face,) * 5 for face in FACES if box in best.offers((face,) * 5)]
        best = max((best.fill(dice, box) for dice in rolls), key=lambda each: each.total)
    assert best.total == highest


@pytest.mark.parametrize("joker", JOKERS)
@pytest.mark.parametrize("seed", range(20))
def test_the_best_turn_is_the_best_of_all_rolls(joker, seed):
    card = play_at_random(table(joker=joker), seed, 24).card
    rolls = combinations_with_replacement(range(1, 7), 5)
    totals = [card.fill(dice, box).total for dice in rolls for box in card.offers(dice)]
    assert card.best_turn == max(totals) - card.total
