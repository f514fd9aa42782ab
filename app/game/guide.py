"""What each box needs and pays, in a picture and in words."""

from typing import NamedTuple

from app.game.dice import FACES, Dice
from app.game.scoring import FIXED_POINTS, Box, upper_box
from app.game.words import Message

ANY_FACE = 0


class Guide(NamedTuple):
    picture: Dice  # An example, with ANY_FACE for a die that does not matter.
    needs: Message
    pays: Message
    pays_in_short: Message


def _upper(face: int) -> Guide:
    each = Message("%(points)s each", points=face)
    return Guide((face,), Message("As many as you can"), each, each)


def _lower(box: Box, picture: Dice, needs: Message) -> Guide:
    if not (points := FIXED_POINTS.get(box)):
        return Guide(picture, needs, Message("Sum of all five"), Message("sum"))
    return Guide(
        picture,
        needs,
        Message("%(points)s points", points=points),
        Message("%(points)s pts", points=points),
    )


_LOWER = {
    Box.THREE_KIND: ((3, 3, 3, ANY_FACE, ANY_FACE), Message("At least three alike")),
    Box.FOUR_KIND: ((4, 4, 4, 4, ANY_FACE), Message("At least four alike")),
    Box.FULL_HOUSE: ((5, 5, 5, 2, 2), Message("Three of one face, two of another")),
    Box.SMALL_STRAIGHT: ((1, 2, 3, 4, ANY_FACE), Message("Four in a row")),
    Box.LARGE_STRAIGHT: ((1, 2, 3, 4, 5), Message("Five in a row")),
    Box.FIVE_KIND: ((6, 6, 6, 6, 6), Message("Five alike")),
    Box.CHANCE: ((ANY_FACE,) * 5, Message("Any dice")),
}

GUIDES = {
    **{upper_box(face): _upper(face) for face in FACES},
    **{box: _lower(box, *example) for box, example in _LOWER.items()},
}
