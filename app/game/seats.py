"""Who sits at the table."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from app.game.errors import BadInput
from app.game.modes import Mode
from app.game.names import name_key, read_name, tidy


class Kind(StrEnum):
    HUMAN = "human"
    CASUAL = "casual"
    SHARP = "sharp"
    PERFECT = "perfect"


class Seat(NamedTuple):
    name: str
    kind: Kind = Kind.HUMAN

    @property
    def is_computer(self) -> bool:
        return self.kind != Kind.HUMAN


class BadRows(BadInput):
    """What is wrong with each faulty row of a list of players, by row from 1."""

    def __init__(self, faults: dict[int, str]) -> None:
        super().__init__(" ".join(f"Player {row}: {fault}" for row, fault in faults.items()))
        self.faults = faults


def read_seats(rows: Sequence[tuple[str, str]], *, skip_blank: bool) -> dict[int, Seat]:
    """Seats from typed (name, kind) rows, by row from 1. A nameless computer gets a name."""
    seats: dict[int, Seat] = {}
    faults: dict[int, str] = {}
    row_of: dict[str, int] = {}
    typed = {name_key(tidy(name)) for name, _ in rows}
    for row, (name, kind) in enumerate(rows, 1):
        if kind not in tuple(Kind):
            faults[row] = f"Choose who plays: {', '.join(Kind)}."
            continue
        if not tidy(name):
            if kind != Kind.HUMAN:
                name = _computer_name(Kind(kind), typed | set(row_of))
            elif skip_blank:
                continue
        try:
            seats[row] = Seat(read_name(name), Kind(kind))
        except BadInput as fault:
            faults[row] = str(fault)
            continue
        if (first := row_of.setdefault(name_key(seats[row].name), row)) != row:
            faults[row] = f"Player {first} already has this name. Names must differ."
    if faults:
        raise BadRows(faults)
    return seats


def check_table(mode: Mode, seats: Sequence[Seat]) -> None:
    if not mode.min_seats <= len(seats) <= mode.max_seats:
        raise BadInput(
            f"{mode.name} needs {mode.min_seats} to {mode.max_seats} players."
            f" You named {len(seats)}."
        )
    if all(seat.is_computer for seat in seats):
        raise BadInput("A game needs at least one person.")


def _computer_name(kind: Kind, taken: set[str]) -> str:
    names = (f"{kind.title()} Bot" + (f" {n}" if n > 1 else "") for n in count(1))
    return next(name for name in names if name_key(name) not in taken)
