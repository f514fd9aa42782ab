"""Finding a worksheet's headings, and which of the shapes it has."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from app.game.errors import BadInput
from app.game.words import Message
from app.records.importing.cells import is_nothing, read_dates, read_number
from app.records.importing.files import ROWS_BEFORE_HEADINGS, Row, Worksheet
from app.records.importing.headings import columns_of, meaning_of
from app.records.paper import HIGHEST_TOTAL

NO_HEADINGS = Message(
    "No scores were found. The file needs a row of headings: either Date, Player and Total,"
    " or Date and then each player’s name."
)
_DATE_OR_TIME = re.compile(r"\d[:/-]\d|\d\.\d+\.")
_LONGEST_MONTH = 31
_ROWS_LOOKED_AT = 200  # Below the headings, to tell what a column holds.
_NOT_PLAYERS = {"finished_utc", "game", "number", "total", "summary", "place", "mode", "other"}

Columns = tuple[dict[str, int], list[int]]
"""A layout's `columns` and `players`."""


class Layout(NamedTuple):
    name: str  # The worksheet's.
    headings: list[str]
    rows: list[Row]  # Those below the headings.
    columns: dict[str, int]  # By meaning.
    players: list[int]  # With a row for each game, the players' columns. Otherwise none.

    @property
    def is_our_export(self) -> bool:
        return "finished_utc" in self.columns

    @property
    def names(self) -> list[str]:
        """The headings that are players' names."""
        return [self.headings[column] for column in self.players]

    @property
    def used(self) -> list[str]:
        """The headings of the columns that are read."""
        return [it for n, it in enumerate(self.headings) if it and n in self._used_columns]

    @property
    def unused(self) -> list[str]:
        return [it for n, it in enumerate(self.headings) if it and n not in self._used_columns]

    @property
    def _used_columns(self) -> set[int]:
        return {*self.columns.values(), *self.players}

    def cell(self, row: Row, meaning: str) -> str:
        return cell_at(row, self.columns[meaning]) if meaning in self.columns else ""


def cell_at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def blocks_of(sheet: Worksheet) -> Iterator[Worksheet]:
    """Split a worksheet wherever new headings begin, as when a new year has new players."""
    first = layout_of(sheet)
    above = len(sheet.rows) - len(first.rows)
    starts, headings = [0], first.headings
    for number, row in enumerate(sheet.rows):
        if number >= above and row.cells != headings and _are_headings(row, first):
            starts.append(number)
            headings = row.cells
    for start, end in pairwise([*starts, len(sheet.rows)]):
        yield Worksheet(sheet.name, sheet.rows[start:end])


def layout_of(sheet: Worksheet) -> Layout:
    """Find the headings, below any title, and the shape. Raises BadInput if there are no scores."""
    for find in (_row_for_each_player, _row_for_each_game):
        for number, row in enumerate(sheet.rows[:ROWS_BEFORE_HEADINGS], 1):
            if found := find(row.cells, sheet.rows[number : number + _ROWS_LOOKED_AT]):
                return Layout(sheet.name, row.cells, sheet.rows[number:], *found)
    raise BadInput(NO_HEADINGS)


def _are_headings(row: Row, first: Layout) -> bool:
    """Whether a row below the first headings is a new row of headings."""
    totals = (cell_at(row, column) for column in first.players or [first.columns["total"]])
    if any(read_number(it) is not None for it in totals) or any(map(_is_a_date, row.cells)):
        return False
    meanings = columns_of(row.cells).keys()
    if meanings >= {"player", "total"} or ("date" in meanings and row.cells[1:]):
        return True
    label, *names = row.cells  # As in “2022, Bob, Ann”, but not “Winner, Ann”.
    has_names = len(set(names) - {""}) > 1 and not set(first.names).isdisjoint(names)
    return has_names and not meaning_of(label)


def _row_for_each_player(headings: list[str], below: list[Row]) -> Columns | None:
    """The columns, if these are the headings of a table with a row for each player."""
    columns = columns_of(headings)
    if not columns.keys() >= {"player", "total"} or _stands_aside(columns, headings, below):
        return None
    if (column := columns.pop("number", None)) is not None and "game" not in columns:
        numbers = [cell_at(row, column) for row in below]
        only_counts_rows = all(numbers) and len(set(numbers)) == len(numbers)
        if not (only_counts_rows and "date" in columns):
            columns["game"] = column
    if "finished_utc" in columns:
        columns["date"] = columns["finished_utc"]
    else:
        unread = ("other", "summary", "place", "seat", "short", "mode", "joker")
        columns = {meaning: it for meaning, it in columns.items() if meaning not in unread}
    if not columns.keys() & {"date", "game"}:
        raise BadInput("Nothing says which rows are one game. Add a column for Date, or for Game.")
    return columns, []


def _stands_aside(columns: dict[str, int], headings: list[str], below: list[Row]) -> bool:
    """Whether Player and Total head a summary, with a gap between it and a row for each game."""
    before_the_gap = list(takewhile(bool, headings))
    is_beyond = min(columns["player"], columns["total"]) > len(before_the_gap)
    return is_beyond and bool(_row_for_each_game(before_the_gap, below))


def _row_for_each_game(headings: list[str], below: list[Row]) -> Columns | None:
    """The columns, if these are the headings of a table with a row for each game."""
    found = columns_of(headings)
    columns = {"game": found["number"]} if "number" in found else {}
    columns |= {meaning: found[meaning] for meaning in ("date", "game") if meaning in found}
    if "date" not in columns and below and _is_a_date(below[0].cells[0]):
        columns = {"date": 0}  # Whatever its heading, if it has one.
    players = [
        column
        for column, heading in enumerate(headings)
        if column not in columns.values()
        if _is_a_players(heading, [cell_at(row, column) for row in below])
    ]
    return (columns, players) if columns and players else None


def _is_a_date(text: str) -> bool:
    return any(read_dates(text))


def _is_a_players(heading: str, cells: list[str]) -> bool:
    """Whether a column holds one player's totals.

    “Score 1” and “Ann wins” are not names. “Dia” is one if it stands above totals.
    """
    meaning, _ = meaning_of(re.sub(r"\s*\d+$", "", heading)) or ("", 0)
    if meaning == "date":
        return any(_LONGEST_MONTH < (read_number(it) or 0) <= HIGHEST_TOTAL for it in cells)
    is_a_figure = read_number(heading) is not None or _is_a_date(heading)
    if not heading or is_a_figure or meaning in _NOT_PLAYERS:
        return False
    filled = [it for it in cells if not is_nothing(it)]
    sums_up = "summary" in columns_of(heading.split())
    return not sums_up and (not filled or any(map(_is_meant_as_a_total, filled)))


def _is_meant_as_a_total(text: str) -> bool:
    """Whether a cell looks like a total, even a faulty one: “310*”, but not “2 yahtzees”."""
    if (number := read_number(text)) is None:
        is_figures = sum(map(str.isdigit, text)) > 1 and sum(map(str.isalpha, text)) < 2
        return is_figures and not _DATE_OR_TIME.search(text)
    return number >= 10 or text[-1].isdigit()
