"""Writing points without faces, and amending them."""

import pytest

from app.game.card import Card
from app.game.errors import Refused
from app.game.scorepad import amend, choices, read_points, write
from app.game.scoring import JOKERS, Box
from app.game.seats import Kind, Seat
from tests.support.notation import everyone_plays, play, table


def real(*turns, **options):
    return everyone_plays(table(real_dice=True, **options), *turns)


@pytest.mark.parametrize(
    ("box", "points"),
    [
        (Box.FOURS, [0, 4, 8, 12, 16, 20]),
        (Box.FOUR_KIND, [0, *range(5, 31)]),
        (Box.FULL_HOUSE, [0, 25]),
        (Box.CHANCE, list(range(5, 31))),
    ],
)
def test_a_box_takes_any_points_that_some_roll_scores_in_it(box, points):
    assert choices(Card(JOKERS["none"]), box) == points
    assert [write(real(), box, each).cards[0].total for each in points] == points


@pytest.mark.parametrize(
    ("box", "points", "bonus"), [(Box.SIXES, 30, 100), (Box.CHANCE, 5, 100), (Box.CHANCE, 20, 0)]
)
def test_points_that_only_five_alike_can_make_count_as_five_alike(box, points, bonus):
    game = write(write(real(), Box.FIVE_KIND, 50), Box.ONES, 0)
    assert write(game, box, points).cards[0].five_kind_bonus == bonus


def test_written_points_obey_the_joker_rule():
    assert write(real("11111 5k", joker="upper_first"), Box.ONES, 30).cards[0].total == 180
    with pytest.raises(Refused, match=r"No roll scores 30 in Chance\. It can take 6–29\."):
        write(real("11111 5k", joker="forced"), Box.CHANCE, 30)


def test_undo_takes_written_points_back_to_the_card():
    game = write(real(), Box.TWOS, 6).undo()
    assert (game.phase, game.player.name, game.turns) == ("pass", "Ann", ())


def test_an_entry_in_the_wrong_box_is_moved_a_round_later():
    game = amend(real("66612 1s", "12345 ls"), 0, Box.ONES, 18, Box.SIXES)
    assert dict(game.cards[0].written) == {Box.SIXES: 18, Box.LARGE_STRAIGHT: 40}
    assert (game.cards[1].total, game.player.name, game.round) == (41, "Ann", 3)


def test_both_bonuses_follow_an_amendment():
    game = real("11111 5k", "66666 6s", "55551 5s", "44412 4s")
    assert game.cards[0].total == 50 + 62 + 100
    assert amend(game, 0, Box.FOURS, 16).cards[0].total == 50 + 66 + 100 + 35
    assert amend(game, 0, Box.FIVE_KIND, 0).cards[0].total == 62
    assert amend(real("11111 5k", "44444 ch"), 0, Box.CHANCE, 20, Box.FOURS).cards[0].total == 170


def test_an_amended_turn_of_the_computers_stays_the_computers():
    game = play(table(Seat("Bot", Kind.SHARP), "Ann", real_dice=True), "1--56 33346 3k")
    assert amend(game, 0, Box.THREE_KIND, 20).turns[0].by_computer


JOKER = real("44412 4s", "11111 5k", "44444 fh", joker="forced")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: write(real(), Box.TWOS, 7), "It can take 0, 2, 4, 6, 8, 10"),
        (lambda: write(real(), Box.THREE_KIND, 3), "It can take 0, 5–30"),
        (lambda: write(real("12345 ch"), Box.CHANCE, 9), "already filled"),
        (lambda: write(play(real(), "12345"), Box.CHANCE, 9), "already entered"),
        (lambda: write(table(), Box.CHANCE, 9), "not real dice"),
        (lambda: amend(play(table(), "12345 ch"), 0, Box.CHANCE, 9), "The app rolled"),
        (lambda: amend(real(), 0, Box.CHANCE, 9), "still open"),
        (lambda: amend(JOKER, 2, Box.FOURS, 4), "Nobody is playing"),
        (lambda: amend(JOKER, 0, Box.FOURS, 25, Box.FULL_HOUSE), "already filled"),
        (lambda: amend(JOKER, 0, Box.FOURS, 15, Box.CHANCE), "in Full House could not"),
        (lambda: amend(JOKER, 0, Box.FIVE_KIND, 5, Box.ONES), "in Full House could not"),
        (lambda: read_points("-3"), "whole number"),
        (lambda: read_points(""), "whole number"),
    ],
)
def test_what_cannot_be_written_or_amended_is_refused_with_its_cause(move, cause):
    with pytest.raises(Refused, match=cause):
        move()


@pytest.mark.parametrize("typed", ["18", " 18 ", "018", "１８", "١٨"])
def test_points_read_the_same_however_they_are_typed(typed):
    assert read_points(typed) == 18
