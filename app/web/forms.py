"""The forms. They carry text to the game, whose own readers say what is wrong with it."""

from collections.abc import Mapping, Sequence
from itertools import islice, zip_longest
from typing import Any, Self

from flask import request
from flask_wtf import FlaskForm
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from wtforms import BooleanField, Field, StringField
from wtforms.form import BaseForm
from wtforms.validators import ValidationError

from app.game.dice import Dice, Held, read_faces, read_held
from app.game.errors import BadInput
from app.game.game import NO_SUCH_SEAT, Game
from app.game.modes import MODES
from app.game.names import read_name
from app.game.scorepad import read_points
from app.game.scoring import BOXES, JOKERS
from app.game.seats import LEVELS, BadRows, Kind, Seat, read_seats, unworded
from app.game.words import Message
from app.web.current.base import CurrentGame
from app.web.language import say

_MOST_SEATS = max(mode.max_seats for mode in MODES.values())
MAX_ROWS = 2 * _MOST_SEATS

_SEATS = {str(seat + 1): seat for seat in range(_MOST_SEATS)}
_BOXES = {str(box): box for box in BOXES}
_NO_SUCH_BOX = Message("There is no such box. Pick one on the card.")


def hidden_fields(current: CurrentGame | None, *, hinted: bool = False) -> Markup:
    """The CSRF token and `at`, which every posted form carries. Neither needs escaping."""
    at = current.at._replace(hinted="hint" if hinted else "") if current else ""
    return Markup(
        f'<input type="hidden" name="csrf_token" value="{generate_csrf()}">'
        f'<input type="hidden" name="at" value="{at}">'
    )


class ChoiceField(Field):
    """A field whose data is the value for the posted id, and that has its own error message."""

    def __init__(self, choices: Mapping[str, object], otherwise: Message, **options: Any) -> None:
        super().__init__(**options)
        self.choices, self.otherwise, self.posted = choices, otherwise, ""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.posted = valuelist[0] if valuelist else ""
        self.data = self.choices.get(self.posted)

    def pre_validate(self, form: BaseForm) -> None:
        if self.posted not in self.choices:
            raise ValidationError(self.otherwise)


class RowsField(Field):
    """A field that is sent once per row."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = valuelist


class MoveForm(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect has checked the token before any view runs.

        def wrap_formdata(self, form: FlaskForm, formdata: object) -> object:
            # Text only: Flask-WTF would also take files and JSON.
            return request.form if request.method == "POST" else request.args

    def checked(self) -> Self:
        if not self.validate():
            raise BadInput(next(error for field in self for error in field.errors))
        return self


class HoldForm(MoveForm):
    keep = StringField()

    @property
    def held(self) -> Held | None:
        return None if self.keep.data is None else read_held(self.keep.data)


class RollForm(HoldForm):
    faces = StringField()
    pad = StringField()
    or_begin = BooleanField()

    def read_faces(self, game: Game) -> Dice:
        game.check_real_dice()
        return read_faces(self.faces.data or "")


class ScoreForm(MoveForm):
    box = ChoiceField(_BOXES, _NO_SUCH_BOX)


class WriteForm(ScoreForm):
    points = StringField()
    alike = StringField()  # Whether it was five alike: `y`, `ask` if that is in doubt, or else no.

    def read_points(self) -> int:
        return read_points(self.points.data or "")


class SeatForm(MoveForm):
    seat = ChoiceField(_SEATS, NO_SUCH_SEAT)


class GuestForm(MoveForm):
    seat = ChoiceField({"": None, **_SEATS}, NO_SUCH_SEAT)
    take_over = BooleanField()
    name = StringField()
    latecomer = BooleanField()


class DeviceForm(MoveForm):
    device = StringField()

    @property
    def ticket(self) -> str:
        return self.device.data or ""


class AmendForm(WriteForm, SeatForm):
    faces = StringField()
    to = ChoiceField({"": None, **_BOXES}, _NO_SUCH_BOX)


class LanguageForm(MoveForm):
    lang = StringField()
    next = StringField()


class CoachForm(MoveForm):
    coach = BooleanField()


class RetryForm(HoldForm):
    roll = StringField()  # The dice to hold for it.
    box = ChoiceField({"": None, **_BOXES}, _NO_SUCH_BOX)

    def holding(self, game: Game) -> Game:
        held = self.held if self.roll.data is None else read_held(self.roll.data)
        return game if held is None else game.hold(held)


class RenameForm(MoveForm):
    old = StringField()
    new = StringField()


class NameForm(MoveForm):
    name = StringField()

    def read_name(self) -> str:
        return read_name(self.name.data or "")


class SeatsForm(MoveForm):
    name = RowsField(default=())
    kind = RowsField(default=())

    def rows(self, kinds: Sequence[str] = ()) -> list[tuple[str, str]]:
        """(name, kind) as typed, with these kinds if the form sent none."""
        return _rows(self.name.data, self.kind.data or kinds)

    def checked(self) -> Self:
        if max(len(self.name.data), len(self.kind.data)) > MAX_ROWS:
            raise BadInput("This form has more than %(rows)s rows of players.", rows=MAX_ROWS)
        return super().checked()

    def newcomer(self, seated: Sequence[Seat]) -> Seat:
        """The player whom a join adds. A nameless computer gets a name that is still free."""
        name, kind = (self.checked().rows() or [("", Kind.HUMAN)])[0]
        try:
            return read_seats([(name, kind)], skip_blank=False, taken=seated)[1]
        except BadRows as refused:
            raise BadInput(refused.faults[1]) from None


class ReseatForm(SeatsForm):
    """Change players. It also sends each row's old values, so that only edits are applied."""

    was_name = RowsField(default=())
    was_kind = RowsField(default=())

    def rows_for(self, seats: Sequence[Seat]) -> list[tuple[str, str]]:
        """These seats, with whatever was changed in the form."""
        typed = self.rows(kinds=[seat.kind for seat in seats])
        shown = _rows(self.was_name.data, self.was_kind.data)
        if not shown or len(shown) != len(typed) or len(typed) > len(seats):
            return typed
        merged = [
            (now.name if name == was[0] else name, now.kind if kind == was[1] else kind)
            for (name, kind), was, now in zip(typed, shown, seats, strict=False)
        ]
        return [*merged, *seats[len(merged) :]]


class LobbyForm(SeatsForm):
    roll_off = BooleanField()
    joker = ChoiceField(
        {"": None, **JOKERS}, Message("There is no such Joker rule. See House rules.")
    )
    coach = BooleanField()
    real_dice = BooleanField()
    share = BooleanField()
    first = StringField()
    edit = StringField()

    def first_seat(self, rows: list[int]) -> int:
        """The seat that starts, from 0. Only a game with real dice asks for it."""
        if not (self.real_dice.data and self.first.data and rows):
            return 0
        if self.first.data not in (numbers := list(map(str, rows))):
            raise BadInput("Under “Who starts?”, pick a row that has a player in it.")
        return numbers.index(self.first.data)


def _rows(names: Sequence[str], kinds: Sequence[str]) -> list[tuple[str, str]]:
    return [
        (unworded(name, say), kind) if kind in LEVELS else (name, kind or Kind.HUMAN)
        for name, kind in islice(zip_longest(names, kinds, fillvalue=""), MAX_ROWS)
    ]
