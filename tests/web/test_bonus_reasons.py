"""A hint that names a bonus says how its move helps that bonus, and what it says is so."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from flask import get_template_attribute

from app.coach.advice import advise
from app.game.dice import FACES, positions_of
from app.game.modes import CLASSIC, TACTICS
from app.game.scoring import JOKERS, UPPER, Box
from tests.support.notation import play, seeded, table
from tests.support.quick import quick_for_the_first

UPPER_BOXES = {TACTICS.labels[box]: box for box in UPPER}
BOX = f"({'|'.join(UPPER_BOXES)})"
MANY = {"a score in": 1, "two or more": 2, "three or more": 3, "four or more": 4, "five": 5}
HINTS = 650  # For each Joker rule.


def hints(joker):
    """Of a learner who mostly follows them, and often rolls five alike or has the 50 already."""
    rng, fair = random.Random(joker), seeded(joker)

    def source(*_):
        return (rng.choice(FACES),) * 5 if rng.random() < 0.04 else fair()

    while True:
        game = table("Ann", mode=CLASSIC, joker=joker)
        game = play(game, "11111 5k") if rng.random() < 0.5 else game
        while not game.over:
            game = game if game.rolls else game.roll(source)
            yield game, (advice := advise(game))
            _, box, keep = advice.moves[0].option.move
            box = rng.choice(list(game.offers)) if rng.random() < 0.05 else box
            game = game.score(box) if box else game.roll(source, positions_of(game.dice, keep))


def face(box):
    return UPPER.index(box) + 1


def short_of_63(card, box, points):
    """With these points in this box, and three of the face in each other that is open."""
    others = sum(3 * face(it) for it in UPPER if it != box and it not in card.written)
    return card.upper_sum + points + others < 63


def check(reason, game, move):
    """Gives the way in which the reason says that the move helps. It has to name one."""
    card, offers = game.card, game.offers
    if "five alike and the +100" in reason:
        assert (card.written[Box.FIVE_KIND], move.box) == (50, None)
        assert len(set(move.keep)) <= 1
        return "rolls for the 100"
    assert ("+100" in reason, card.upper_sum < 63) == (False, True)
    if reason == "it earns the +35.":
        assert move.box in UPPER and card.upper_sum + offers[move.box] >= 63
        return "earns"
    if found := re.fullmatch(r"it brings you to (\d+) of the 63 that earn the \+35.", reason):
        points = offers[move.box]
        assert 63 > int(found[1]) == card.upper_sum + points > card.upper_sum
        assert points >= 3 * face(move.box) or not short_of_63(card, move.box, points)
        return "adds"
    if found := re.fullmatch(rf"it saves {BOX} for a better roll, which the \+35 needs.", reason):
        box = UPPER_BOXES[found[1]]
        assert box != move.box and offers[box] < 3 * face(box)
        assert offers[box] == 0 or short_of_63(card, box, offers[box])
        return "saves"
    many, name, how = re.search(rf"({'|'.join(MANY)}) {BOX} (and|toward) the \+35", reason).groups()
    box = UPPER_BOXES[name]
    points = MANY[many] * face(box)
    assert box not in card.written and (face(box) in move.keep or not move.keep)
    assert card.upper_sum + move.keep.count(face(box)) * face(box) < 63
    assert (card.upper_sum + points >= 63) == (how == "and")
    assert MANY[many] >= 3 or not short_of_63(card, box, points)
    return f"rolls {how}"


def words(game, advice):
    advice_words = get_template_attribute("coach/words.html", "advice_words")
    return advice_words(replace(game, mode=TACTICS), advice).striptags()


@pytest.mark.parametrize("joker", quick_for_the_first(1, JOKERS))
def test_a_reason_that_names_a_bonus_says_how_this_move_helps_it(app, joker):
    ways = Counter()
    with app.test_request_context():
        for game, advice in islice(hints(joker), HINTS):
            if "+" in (hint := words(game, advice)):
                move, _, reason = hint.partition(": ")
                assert "+" not in move
                ways[check(reason, game, advice.moves[0].option.move)] += 1
    assert len(ways) == 6, ways
