"""Who sits at the table."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from app.game.errors import BadInput
from app.game.modes import Mode
from app.game.names import NO_NAME, name_key, read_name, tidy
from app.game.words import Message


class Kind(StrEnum):
    HUMAN = "human"
    CASUAL = "casual"
    SHARP = "sharp"
    PERFECT = "perfect"


LEVELS = (Kind.CASUAL, Kind.SHARP, Kind.PERFECT)
_NAMES = {
    Kind.CASUAL: Message("Casual Bot"),
    Kind.SHARP: Message("Sharp Bot"),
    Kind.PERFECT: Message("Perfect Bot"),
}


class Seat(NamedTuple):
    name: str
    kind: Kind = Kind.HUMAN

    @property
    def is_computer(self) -> bool:
        return self.kind != Kind.HUMAN


def seat_of(name: str, kind: Kind) -> Seat:
    return Seat(name if kind == Kind.HUMAN else worded(name), kind)


class BadRows(BadInput):
    """What is wrong with each faulty row of a list of players, by row from 1."""

    def __init__(self, faults: Mapping[int, str]) -> None:
        self.faults = faults
        self.lines = {
            row: Message("Player %(row)s: %(fault)s", row=row, fault=fault)
            for row, fault in faults.items()
        }
        super().__init__(" ".join(self.lines.values()))


def read_seats(
    rows: Sequence[tuple[str, str]],
    *,
    skip_blank: bool,
    taken: Sequence[Seat] = (),
    seated: Sequence[Seat] = (),
) -> dict[int, Seat]:
    """Seats from typed (name, kind) rows, by row from 1.

    A nameless computer is named for its level, and such a name follows a change of level. A name
    that is `seated` in its row already may stay, since a stored game may seat D'Arcy and D’Arcy.
    """
    seats: dict[int, Seat] = {}
    faults: dict[int, str] = {}
    row_of: dict[str, int] = {}
    typed = {name_key(tidy(name)) for name, _ in (*rows, *taken)}
    for row, (name, kind) in enumerate(rows, 1):
        if kind not in tuple(Kind):
            faults[row] = Message("Choose who plays: %(kinds)s.", kinds=", ".join(Kind))
            continue
        if kind != Kind.HUMAN and _needs_naming(tidy(name), Kind(kind)):
            name = computer_name(Kind(kind), typed | set(row_of))
        elif skip_blank and not tidy(name):
            continue
        try:
            seats[row] = seat_of(read_name(name), Kind(kind))
        except BadInput as fault:
            faults[row] = fault.message
            continue
        first = row_of.setdefault(name_key(seats[row].name), row)
        as_seated = all(
            seated[it - 1 : it] and seated[it - 1].name == seats[it].name for it in (first, row)
        )
        if first != row and not as_seated:
            faults[row] = Message(
                "Player %(row)s already has this name. Names must differ.", row=first
            )
    if faults:
        raise BadRows(faults)
    return seats


def check_table(mode: Mode, seats: Sequence[Seat], left: Container[int] = ()) -> None:
    if seats and all(seat.is_computer or number in left for number, seat in enumerate(seats)):
        raise BadInput("A game needs at least one person, and each person needs a name.")
    if len(seats) < mode.min_seats:
        raise BadInput(Message("Type at least two names.") if mode.min_seats > 1 else NO_NAME)
    if len(seats) > mode.max_seats:
        raise BadInput(mode.no_more_seats)


def seat_named(seats: Sequence[Seat], name: str) -> int | None:
    """The seat of the player with this name, in any case, or None.

    An exact match comes first, since a game from an older version may seat D'Arcy and D’Arcy.
    """
    alike = [number for number, seat in enumerate(seats) if name_key(seat.name) == name_key(name)]
    return min(alike, key=lambda number: seats[number].name != name, default=None)


def changed_chairs(before: Sequence[Seat], after: Sequence[Seat]) -> dict[int, int]:
    """By old seat, the new seat of each player who has moved to another."""
    moves = {}
    for new, seat in enumerate(after):
        old = seat_named(before, seat.name)
        if old is not None and old != new:
            moves[old] = new
    # Whoever's chair was taken, and is found in no other, has moved under a corrected name.
    taken, vacant = sorted({*moves.values()} - {*moves}), sorted({*moves} - {*moves.values()})
    return moves | dict(zip(taken, vacant, strict=True))


def check_no_swap(before: Sequence[Seat], after: Sequence[Seat]) -> None:
    """Raises BadInput if a name has moved to another seat, whose card it would then get."""
    for new, seat in enumerate(after):
        old = seat_named(before, seat.name)
        # A name that passes from one computer to another has only followed a change of level.
        if old is not None and old != new and not (before[old].is_computer and seat.is_computer):
            raise BadInput(
                "%(name)s would get another player’s card. Each card stays with its row,"
                " so names cannot change places.",
                name=seat.name,
            )


def computer_name(kind: Kind, taken: Container[str] = ()) -> str:
    """The first name for this level whose `name_key` is not taken."""
    names = (_numbered(_NAMES[kind], number) for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def worded(name: str) -> str:
    """A computer's name, as a Message if the app made it up, so that a page can translate it."""
    base, number = _without_number(name)
    return next((_numbered(it, number) for it in _NAMES.values() if it == base), name)


def unworded(name: str, say: Callable[[str], str]) -> str:
    """The reverse of `say(worded(name))`, for a name that comes back in a form."""
    base, number = _without_number(tidy(name))
    return next((_numbered(it, number) for it in _NAMES.values() if say(it) == base), name)


def _numbered(name: Message, number: int) -> Message:
    return Message("%(name)s %(number)s", name=name, number=number) if number > 1 else name


def _without_number(name: str) -> tuple[str, int]:
    found = re.fullmatch("(.*) ([2-9]|1[0-9])", name)
    return (found[1], int(found[2])) if found else (name, 1)


def _needs_naming(name: str, kind: Kind) -> bool:
    others = [computer_name(level) for level in LEVELS if level != kind]
    return not name or _without_number(name)[0] in others
