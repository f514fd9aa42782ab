"""Games written in the record's own notation: `play(game, "1--56 33346 3k")`."""

import random
from itertools import zip_longest

from app.game.dice import FACES, POSITIONS, from_digits
from app.game.game import Game
from app.game.modes import TACTICS
from app.game.record import read_rolls, read_turn
from app.game.scoring import JOKERS
from app.game.seats import Seat

# One turn for each box, worth 63 + 35 above and 210 below.
GOOD_CARD = [
    *("11123 1s", "22213 2s", "33312 3s", "44412 4s", "55512 5s", "66612 6s"),
    *("44426 3k", "55552 4k", "22333 fh", "12346 ss", "23456 ls", "66666 5k", "35564 ch"),
]


def falling(*rolls):
    """A dice source that gives these rolls, in order."""
    left = iter(rolls)
    return lambda *_: from_digits(next(left))


def seeded(seed):
    rng = random.Random(seed)
    return lambda *_: tuple(rng.choices(FACES, k=5))


def table(*players, mode=TACTICS, joker=None, source=None, **options):
    seats = [Seat(each) if isinstance(each, str) else each for each in players or ("Ann", "Bob")]
    return Game.start(mode, seats, source or seeded(0), joker=JOKERS.get(joker), **options)


def play(game, *turns):
    """Make the moves of these turns. One that ends without a box is left in play."""
    for turn in turns:
        box = read_turn(turn).box if turn[-1].isalpha() else None
        for roll in read_rolls(turn[:-3] if box else turn):
            if game.dice_are_entered:
                game = game.enter(roll.dice)
            else:
                game = game.roll(lambda *_, dice=roll.dice: dice, roll.kept)
        if box:
            game = game.score(box)
    return game


def everyone_plays(game, *turns):
    return play(game, *(turn for turn in turns for _ in game.seats))


def play_at_random(game, seed, turns=None, rolls=None):
    """Legal but aimless play, for that many turns or to the end."""
    rng, source = random.Random(seed), seeded(seed)
    while not game.over and len(game.turns) != turns:
        game = game.roll(source)
        for _ in range(rolls - 1 if rolls else rng.randrange(3)):
            game = game.roll(source, frozenset(rng.sample(POSITIONS, rng.randrange(5))))
        game = game.score(rng.choice(list(game.card.offers(game.dice))))
    return game


def all_but(*left_open, instead=()):
    """The turns of GOOD_CARD without these boxes, and with `instead` in place of their own."""
    turns = {turn[-2:]: turn for turn in [*GOOD_CARD, *instead]}
    return [turn for box, turn in turns.items() if box not in left_open]


def with_cards(*cards, **options):
    """A game in which each seat has had these turns."""
    game = table(*"ABCDEF"[: len(cards)], **options)
    turns = [turn for round_ in zip_longest(*cards) for turn in round_ if turn]
    return play(game, *turns)
