"""Who sits at the table."""

import re
from collections.abc import Container, Mapping, Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from app.game.errors import BadInput
from app.game.modes import Mode
from app.game.names import name_key, read_name, tidy
from app.game.words import Message


class Kind(StrEnum):
    HUMAN = "human"
    CASUAL = "casual"
    SHARP = "sharp"
    PERFECT = "perfect"


LEVELS = (Kind.CASUAL, Kind.SHARP, Kind.PERFECT)


class Seat(NamedTuple):
    name: str
    kind: Kind = Kind.HUMAN

    @property
    def is_computer(self) -> bool:
        return self.kind != Kind.HUMAN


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
    rows: Sequence[tuple[str, str]], *, skip_blank: bool, taken: Sequence[Seat] = ()
) -> dict[int, Seat]:
    """Seats from typed (name, kind) rows, by row from 1.

    A nameless computer is named for its level, and such a name follows a change of level.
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
            seats[row] = Seat(read_name(name), Kind(kind))
        except BadInput as fault:
            faults[row] = fault.message
            continue
        if (first := row_of.setdefault(name_key(seats[row].name), row)) != row:
            faults[row] = Message(
                "Player %(row)s already has this name. Names must differ.", row=first
            )
    if faults:
        raise BadRows(faults)
    return seats


def check_table(mode: Mode, seats: Sequence[Seat], left: Container[int] = ()) -> None:
    if seats and all(seat.is_computer or number in left for number, seat in enumerate(seats)):
        raise BadInput("A game needs at least one person, and each person needs a name.")
    if not mode.min_seats <= len(seats) <= mode.max_seats:
        raise BadInput(
            "%(mode)s needs %(least)s to %(most)s players. You named %(named)s.",
            mode=mode.name,
            least=mode.min_seats,
            most=mode.max_seats,
            named=len(seats),
        )


def check_no_swap(before: Sequence[Seat], after: Sequence[Seat]) -> None:
    """A card stays with its seat, so a name that moved to another would get that one's points."""
    for number, seat in enumerate(after):
        for other, was in enumerate(before):
            moved = other != number and name_key(was.name) == name_key(seat.name)
            if moved and not (was.is_computer and seat.is_computer):
                raise BadInput(
                    "%(name)s would get another player’s card. Each card stays with its row,"
                    " so names cannot change places.",
                    name=seat.name,
                )


def computer_name(kind: Kind, taken: Container[str] = ()) -> str:
    """The first name for this level whose `name_key` is not taken."""
    names = (f"{kind.title()} Bot" + (f" {n}" if n > 1 else "") for n in count(1))
    return next(name for name in names if name_key(name) not in taken)


def _needs_naming(name: str, kind: Kind) -> bool:
    others = [computer_name(level) for level in LEVELS if level != kind]
    return not name or re.sub(r" \d+$", "", name) in others
