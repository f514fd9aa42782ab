"""The lobby as it stands before a game starts, and the edits that its buttons make."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from app.game.errors import BadInput
from app.game.game import Game
from app.game.modes import Mode
from app.game.scoring import Joker
from app.game.seats import Kind, Seat
from app.web.forms import LobbyForm

_BLANK = Seat("")
_COMPUTER = Seat("", Kind.CASUAL)
_LONGEST = 60  # Of a typed name that travels in an address.


@dataclass
class Draft:
    joker: Joker
    rows: list[Seat] = field(default_factory=lambda: [_BLANK, _BLANK])  # As typed, and unchecked.
    coach: bool = False
    real_dice: bool = False
    roll_off: bool = False
    first: int = 1  # The row that starts, with real dice.
    left_out: tuple[Seat, ...] = ()  # Of the last game's players, for want of seats in this mode.
    share: bool = False  # Whether the others play somewhere else.

    @classmethod
    def after(cls, game: Game | None, mode: Mode, *, roll_off: bool) -> Self:
        """A lobby with the last game's players and options.

        Its Joker rule carries over to another mode only if the players had chosen it.
        """
        if not game:
            return cls(mode.joker)
        joker = mode.joker if game.joker == game.mode.joker else game.joker
        rows, left_out = list(game.seats[: mode.max_seats]), game.seats[mode.max_seats :]
        rows += [_BLANK] * (mode.min_seats - len(rows))
        return cls(joker, rows, game.coach, game.real_dice, roll_off, left_out=left_out)

    @classmethod
    def typed(cls, form: LobbyForm, mode: Mode) -> Self:
        rows = [
            Seat(name, Kind(kind) if kind in tuple(Kind) else Kind.HUMAN)
            for name, kind in form.rows()
        ]
        numbers = {str(row): row for row in range(1, len(rows) + 1)}
        return cls(
            form.joker.data or mode.joker,
            rows or [_BLANK],
            form.coach.data,
            form.real_dice.data,
            form.roll_off.data,
            numbers.get(form.first.data or "", 1),
            share=form.share.data,
        )

    def set_for(self, way: str | None) -> Self:
        """This lobby, set up for the home page's link that led to it."""
        person = next((row for row in self.rows if not row.is_computer), _BLANK)
        if way == "apart":
            return replace(self, rows=[person, _BLANK], real_dice=False, left_out=(), share=True)
        if way == "computer":
            computer = next((row for row in self.rows if row.is_computer), _COMPUTER)
            return replace(self, rows=[person, computer], real_dice=False, left_out=())
        return replace(self, real_dice=True) if way == "real_dice" else self

    def edit(self, edit: str, mode: Mode) -> int:
        """Do what a lobby button asks, and give the row to look at next."""
        numbers = [str(row) for row in range(1, len(self.rows) + 1)]
        match edit.split(":", 1):
            case ["person", name]:
                if name and _BLANK in self.rows:
                    self.rows[blank := self.rows.index(_BLANK)] = Seat(name)
                    return blank + 1
                return self._add(Seat(name), mode)
            case ["computer"]:
                return self._add(_COMPUTER, mode)
            case ["remove", number] if number in numbers:
                row = int(number)
                del self.rows[row - 1]
                self.first = 1 if self.first == row else self.first - (self.first > row)
                return min(row, len(self.rows))
            case ["up", number] if number in numbers[1:]:
                row = int(number)
                self.rows.insert(row - 2, self.rows.pop(row - 1))
                self.first = {row: row - 1, row - 1: row}.get(self.first, self.first)
                return row - 1
        raise BadInput("The lobby has no such button. Nothing has changed.")

    def query(self) -> dict[str, Any]:
        """The lobby's fields, from which `typed` makes this draft again."""
        return {
            "name": [row.name[:_LONGEST] for row in self.rows],
            "kind": [row.kind for row in self.rows],
            "joker": self.joker.id,
            "first": self.first,
            **{it: "y" for it in ("coach", "real_dice", "roll_off", "share") if getattr(self, it)},
        }

    def _add(self, row: Seat, mode: Mode) -> int:
        if len(self.rows) >= mode.max_seats:
            raise BadInput(mode.no_more_seats)
        self.rows.append(row)
        return len(self.rows)
