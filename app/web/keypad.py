"""What a table with real dice is in the middle of entering."""

from typing import NamedTuple

from flask import request

from app.game.dice import FACES, POSITIONS, Dice
from app.game.game import Game
from app.game.scorepad import may_earn_bonus
from app.game.scoring import BOXES, Box


class Entry(NamedTuple):
    """Real dice on their way in: what has been tapped or typed, and what it is for."""

    faces: str
    corrects: bool

    @property
    def dice(self) -> Dice:
        """The faces so far."""
        numbers = (int(mark) for mark in self.faces if mark.isdecimal())
        return tuple(number for number in numbers if number in FACES)[: len(POSITIONS)]

    @property
    def one_to_go(self) -> bool:
        return len(self.dice) + 1 >= len(POSITIONS)

    @property
    def is_whole(self) -> bool:
        return len(self.dice) == len(POSITIONS)


def pad_asked_for(game: Game) -> str | None:
    """What the scorepad is asking for: an open box's points, the five faces, or the one alike."""
    if "faces" in request.values:
        return "dice"
    asked = request.args.get("pad") or request.form.get("box")
    return asked if asked in {"dice", "alike", *BOXES} - set(game.card.written) else None


def points_in_doubt(game: Game) -> int | None:
    """The points that were tapped, while the scorepad asks whether they came from five alike."""
    box, points = pad_asked_for(game), request.args.get("points", type=int)
    if box not in BOXES or points is None:
        return None
    return points if may_earn_bonus(game.card, Box(box), points) else None
