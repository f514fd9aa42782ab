"""Computer players. They choose from the cards and the dice on the table, and see nothing else."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from app.coach.moves import Outlook
from app.coach.position import Position
from app.game import scoring
from app.game.card import Card
from app.game.dice import Dice, DiceSource, positions_of
from app.game.game import Game
from app.game.scoring import BOXES, UPPER, Box
from app.game.seats import Kind

Choice = Box | Dice
"""A box to fill, or the faces to keep."""

# How loath a seasoned player is to use up each box, in points.
_RELUCTANCE = dict(zip(BOXES, (1, 2, 4, 5, 6, 8, 8, 6, 7, 10, 9, 4, 10), strict=True))
_GOOD_ENOUGH = 15
_BIG = 5
_STRAIGHTS = {Box.SMALL_STRAIGHT, Box.LARGE_STRAIGHT}
_ANY_FACE = {Box.THREE_KIND, Box.FOUR_KIND, Box.FULL_HOUSE, Box.FIVE_KIND}


def play_turn(game: Game, source: DiceSource) -> Game:
    """Play the turn of a computer's seat to its end, from wherever it stands."""
    choose = _player(game)
    persons_holds = game.held  # Undo reaches back over this turn, and brings them back.
    if not game.rolls:
        game = game.roll(source)
    while not isinstance(choice := choose(game), Box):
        game = game.roll(source, positions_of(game.dice, choice))
    return replace(game.score(choice), held=persons_holds)


def _player(game: Game) -> Callable[[Game], Choice]:
    if game.player.kind == Kind.PERFECT:
        return _perfect_at_the_end if game.last_round else partial(_perfect, Outlook(game.card))
    level = _sharp if game.player.kind == Kind.SHARP else _casual
    return lambda now: level(game.card, now.dice, now.rolls_left)


def _perfect(outlook: Outlook, game: Game) -> Choice:
    best = outlook.moves(game.dice, game.rolls_left)[0]
    return best.box or best.keep


def _perfect_at_the_end(game: Game) -> Choice:
    """Perfect's choice in its last turn. Like a hint, it plays for the win if that is at stake."""
    best = Position(game).options[0].move
    return best.box or best.keep


def _sharp(card: Card, dice: Dice, rolls_left: int) -> Choice:
    """Goes for the obvious pattern and saves its good boxes, but never works out the odds."""
    offers, still_open = card.offers(dice), set(BOXES) - set(card.written)
    box = max(offers, key=lambda each: offers[each] - _RELUCTANCE[each])
    could_grow = box == Box.SMALL_STRAIGHT and Box.LARGE_STRAIGHT in still_open
    made = box in scoring.FIXED_POINTS and offers[box] and not could_grow
    if made or not rolls_left or scoring.five_alike(dice):
        return box
    run = scoring.longest_run(dice)[-4:]
    if still_open & _STRAIGHTS and (len(run) == 4 or still_open <= _STRAIGHTS):
        return run
    pairs = tuple(face for face in dice if dice.count(face) == 2)
    if len(pairs) == 4 and Box.FULL_HOUSE in still_open:
        return pairs
    if still_open == {Box.CHANCE}:
        return box if min(dice) >= _BIG else tuple(face for face in dice if face >= _BIG)
    useful = _with_open_box(card, dice)
    if still_open & _ANY_FACE:
        useful = tuple(face for face in dice if face in useful or dice.count(face) >= 3) or dice
    return _most_of(useful)


def _casual(card: Card, dice: Dice, rolls_left: int) -> Choice:
    """Keeps what it has most of, clings to big dice, banks too soon and grabs the most points."""
    offers, still_open = card.offers(dice), set(BOXES) - set(card.written)
    box = max(offers, key=lambda each: (offers[each], -_RELUCTANCE[each]))
    content = offers[box] >= _GOOD_ENOUGH and (box != Box.CHANCE or rolls_left == 1)
    if content or not rolls_left or scoring.five_alike(dice):
        return box
    if still_open <= _STRAIGHTS:
        return scoring.longest_run(dice)[-4:]
    # With only upper boxes left, even a beginner sees that other faces are no use.
    useful = _with_open_box(card, dice) if still_open <= set(UPPER) else dice
    most = _most_of(useful)
    keep = tuple(face for face in useful if face in most or face >= _BIG)
    return keep if len(keep) < len(dice) else most


def _with_open_box(card: Card, dice: Dice) -> Dice:
    return tuple(face for face in dice if scoring.upper_box(face) not in card.written)


def _most_of(dice: Dice) -> Dice:
    """All the dice of the commonest face; of two such faces, the higher."""
    most = max(dice, key=lambda face: (dice.count(face), face), default=0)
    return (most,) * dice.count(most)
