"""Real dice with no faces entered: writing points in a box, and amending a filled one.

Written points are kept as a roll that scores them, so bonuses and Jokers need no second rule.
"""

import unicodedata
from itertools import combinations_with_replacement, groupby

from app.game.card import Card
from app.game.dice import FACES, NOTHING_HELD, POSITIONS, Dice
from app.game.errors import BadInput, IllegalMove
from app.game.game import Game
from app.game.scoring import FIVES_ALIKE, Box, five_alike, five_kind_bonus, usual_points
from app.game.turn import Turn

# Five alike comes last, to stand only for points that no other roll makes.
_ROLLS = sorted(combinations_with_replacement(FACES, len(POSITIONS)), key=five_alike)


def read_points(text: str) -> int:
    typed = unicodedata.normalize("NFKC", text).strip()
    if not typed.isdecimal() or len(typed) > 4:
        raise BadInput("Enter the points as a whole number, like 18.")
    return int(typed)


def choices(card: Card, box: Box) -> list[int]:
    """The points to offer as buttons for this box, without those that only a Joker can bring."""
    rolls = _rolls_by_points(card, box)
    return sorted(points for points, dice in rolls.items() if usual_points(dice)[box] == points)


def write(game: Game, box: Box, points: int, *, alike: bool = False) -> Game:
    """Fill a box with these points, with no dice entered.

    `alike` says that the roll was five alike, where another roll could score the same.
    """
    game.check_real_dice()
    if game.rolls:
        raise IllegalMove("The dice are already entered. Pick a box for them.")
    dice = _stand_in(game, game.card, box, points)
    if alike and not (dice := five_alike_for(game.card, box, points)):
        raise IllegalMove("Five alike cannot score that there.")
    turn = Turn(dice, box, written=True)
    return game.moved(turns=(*game.turns, turn), held=NOTHING_HELD)


def clear(game: Game) -> Game:
    """Take back the faces entered in this turn, so that its points can be written instead."""
    game.check_real_dice()
    return game.moved(rolls=())


def fives_alike(card: Card, box: Box) -> dict[Dice, int]:
    """Each five alike that may go in this box, with its points, once that is no ordinary roll."""
    if Box.FIVE_KIND not in card.written:
        return {}
    return {
        dice: card.offers(dice)[box] for dice in sorted(FIVES_ALIKE) if box in card.offers(dice)
    }


def five_alike_for(card: Card, box: Box, points: int) -> Dice:
    """Five alike that scores these points in this box, or else no dice."""
    return next((dice for dice, its in fives_alike(card, box).items() if its == points), ())


def plain_roll_for(card: Card, box: Box, points: int) -> Dice:
    """A roll other than five alike that scores these points in this box, or else no dice."""
    dice = _rolls_by_points(card, box).get(points, ())
    return () if five_alike(dice) else dice


def may_earn_bonus(card: Card, box: Box, points: int) -> bool:
    """Whether these points alone leave it open if the turn earned the +100."""
    bonus = five_kind_bonus(five_alike_for(card, box, points), card.written)
    return bool(bonus and plain_roll_for(card, box, points))


def amend(game: Game, seat: int, box: Box, points: int, to: Box | None = None) -> Game:
    """Change a filled box to these points. With `to`, move it to that open box."""
    before, old = card_before(game, seat, box), game.turns[_turn_in(game, seat, box)]
    # The dice stay if they make these points, so five alike keeps its bonus in another box.
    same = before.offers(old.dice).get(to or box) == points
    return amend_dice(
        game, seat, box, old.dice if same else _stand_in(game, before, to or box, points), to
    )


def amend_dice(game: Game, seat: int, box: Box, dice: Dice, to: Box | None = None) -> Game:
    """`amend` to whatever these dice score."""
    card_before(game, seat, box)
    if (to := to or box) != box:
        game.cards[seat].check_open(to)
    old = game.turns[number := _turn_in(game, seat, box)]
    if dice == old.dice:
        new = old._replace(box=to)
    else:
        new = Turn(dice, to, by_computer=old.by_computer, written=not old.by_computer)
    after = game.edited(turns=(*game.turns[:number], new, *game.turns[number + 1 :]))
    _check_other_entries(game, seat, after.turns_of(seat))
    return after


def amended(before: Game, after: Game) -> tuple[int, Box] | None:
    """The seat and box, if a move amended an entry."""
    if len(before.turns) != len(after.turns) or before.edits == after.edits:
        return None
    entries = zip(after.seats_of_turns, before.turns, after.turns, strict=True)
    return next(((seat, new.box) for seat, old, new in entries if old != new), None)


def card_before(game: Game, seat: int, box: Box) -> Card:
    """The card as it was when this box was filled."""
    if not game.real_dice:
        raise IllegalMove("The app rolled these dice, so their scores cannot be changed.")
    game.check_seat(seat)
    if box not in game.cards[seat].written:
        raise IllegalMove("That box is still open, so there is nothing to change.")
    turns = game.turns_of(seat)
    return game.card_after(turns[: [turn.box for turn in turns].index(box)])


def _turn_in(game: Game, seat: int, box: Box) -> int:
    """The number of the turn that filled this box."""
    turns = enumerate(zip(game.seats_of_turns, game.turns, strict=True))
    return next(number for number, (its, turn) in turns if (its, turn.box) == (seat, box))


def _check_other_entries(game: Game, seat: int, turns: tuple[Turn, ...]) -> None:
    """Raises IllegalMove if an amendment would change what a later Joker scored."""
    card = Card(game.joker)
    for old, new in zip(game.turns_of(seat), turns, strict=True):
        was = game.cards[seat].written[old.box]
        if old == new and card.offers(new.dice).get(new.box) != was:
            raise IllegalMove(
                "Then the five alike in %(box)s could not have scored %(points)s there."
                " Change that entry first.",
                box=game.mode.box_names[new.box],
                points=was,
            )
        card = card.fill(new.dice, new.box)


def _rolls_by_points(card: Card, box: Box) -> dict[int, Dice]:
    found: dict[int, Dice] = {}
    for dice in _ROLLS:
        points = card.offers(dice).get(box) if five_alike(dice) else usual_points(dice)[box]
        if points is not None:
            found.setdefault(points, dice)
    return found


def _stand_in(game: Game, card: Card, box: Box, points: int) -> Dice:
    """A roll that scores these points in this box. Raises IllegalMove if there is none."""
    card.check_open(box)
    rolls = _rolls_by_points(card, box)
    if points not in rolls:
        raise IllegalMove(
            "No roll scores %(points)s in %(box)s. It can take %(possible)s.",
            points=points,
            box=game.mode.box_names[box],
            possible=_in_short(sorted(rolls)),
        )
    return rolls[points]


def _in_short(numbers: list[int]) -> str:
    """Ascending numbers with long runs shortened, like `0, 5–30`."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[6:] else ", ".join(map(str, run)) for run in runs)
