"""The forms for games that are typed in, and for a game's date."""

import datetime
from itertools import islice, zip_longest

from wtforms import StringField

from app import clock
from app.game.errors import BadInput
from app.game.names import NO_NAME
from app.game.seats import BadRows, Kind, read_seats
from app.records.importing.cells import read_dates, read_number
from app.records.paper import MOST_PLAYERS, PaperCard, PaperGame, check_day, check_total
from app.web.forms import MoveForm, RowsField


class BadTotals(BadRows):
    """Faults in the totals rather than the names, so that the page marks the right fields."""


class DateForm(MoveForm):
    date = StringField()

    def day(self, *, required: bool = False) -> datetime.date | None:
        if not (text := (self.date.data or "").strip()[:100]):
            if required:
                raise BadInput("Enter a date.")
            return None
        dates = read_dates(text)
        if all(dates) and dates.day_first != dates.month_first:
            raise BadInput("“%(text)s” could be two days. Write it like 2021-12-25.", text=text)
        return check_day(dates.day_first or dates.month_first, text)


class PaperGameForm(DateForm):
    page_id = StringField()
    name = RowsField(default=())
    total = RowsField(default=())

    def rows(self) -> list[tuple[str, str]]:
        return list(
            islice(zip_longest(self.name.data, self.total.data, fillvalue=""), MOST_PLAYERS)
        )

    def game(self) -> PaperGame:
        """The game that was typed in. Raises BadInput, naming each faulty row."""
        rows = [(name, total.strip()) for name, total in self.rows()]
        seats = read_seats([(name, Kind.HUMAN) for name, _ in rows], skip_blank=True)
        if nameless := [row for row, it in enumerate(rows, 1) if it[1] and row not in seats]:
            raise BadRows(dict.fromkeys(nameless, NO_NAME))
        cards, faults = [], {}
        for row, seat in seats.items():
            total = rows[row - 1][1]
            try:
                cards.append(PaperCard(seat.name, check_total(read_number(total), total[:100])))
            except BadInput as fault:
                faults[row] = fault.message
        if faults:
            raise BadTotals(faults)
        if not cards:
            raise BadInput("Enter at least one name, with its total.")
        day = self.day()
        return PaperGame(cards, clock.moment_of(day) if day else None)
