"""Dice: how they fall, and how people write them."""

import hmac
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count

from app.game.errors import BadInput
from app.game.words import counted

Dice = tuple[int, ...]
"""Faces, in position order."""

Held = frozenset[int]
"""Positions, from 1."""

DiceSource = Callable[[str, int, int], Dice]
"""Gives five faces for a game's id, a turn's number and a roll's number."""

FACES = (1, 2, 3, 4, 5, 6)
POSITIONS = (1, 2, 3, 4, 5)
NOTHING_HELD: Held = frozenset()

_FAIR_BYTES = 252  # The largest multiple of 6 in a byte: higher values would favour 1 to 4.
_SEPARATORS = re.compile(r"[\s,;./\-\u2010-\u2015\u2212、。]")


def keyed_dice(key: bytes) -> DiceSource:
    """Dice that nobody can foresee without the key, and that fall the same when asked twice."""

    def fall(game_id: str, turn: int, roll: int) -> Dice:
        faces: list[int] = []
        blocks = count()
        while len(faces) < len(POSITIONS):
            message = f"dice {game_id} {turn} {roll} {next(blocks)}".encode()
            digest = hmac.digest(key, message, "sha256")
            faces += [byte % 6 + 1 for byte in digest if byte < _FAIR_BYTES]
        return tuple(faces[: len(POSITIONS)])

    return fall


def digits(numbers: Iterable[int]) -> str:
    """Faces or positions as forms and records write them: `13356`."""
    return "".join(map(str, numbers))


def from_digits(text: str) -> Dice:
    """The reverse of `digits`, for text that is known to be well formed."""
    return tuple(map(int, text))


def read_faces(text: str) -> Dice:
    """Five faces as a person types them, with or without separators, in any script's digits."""
    faces = []
    for mark in _SEPARATORS.sub("", unicodedata.normalize("NFKC", text)):
        if not mark.isdecimal():
            raise BadInput(
                "“%(mark)s” is not a number. Enter five faces from 1 to 6, like 13356.", mark=mark
            )
        if int(mark) not in FACES:
            raise BadInput("A die has no %(face)s. Each face is from 1 to 6.", face=int(mark))
        faces.append(int(mark))
    if len(faces) != len(POSITIONS):
        raise BadInput(
            counted(
                "You entered %(num)s die. Enter all five, like 13356.",
                "You entered %(num)s dice. Enter all five, like 13356.",
                len(faces),
            )
        )
    return tuple(faces)


def read_held(text: str) -> Held:
    """Positions as the `keep` field lists them: `135`, or nothing."""
    if not re.fullmatch("[1-5]{0,5}", text) or len(set(text)) < len(text):
        raise BadInput(
            "Cannot hold “%(text)s”. List positions from 1 to 5, each once.", text=text[:12]
        )
    return frozenset(map(int, text))


def faces_at(dice: Dice, held: Held) -> Dice:
    """The faces of the held dice, ascending."""
    return tuple(sorted(dice[position - 1] for position in held))


def positions_of(dice: Dice, faces: Dice) -> Held:
    """The leftmost positions that show these faces."""
    held: set[int] = set()
    for face in faces:
        held.add(next(at for at in POSITIONS if dice[at - 1] == face and at not in held))
    return frozenset(held)
