"""Which rows of a worksheet are one game."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from app.game.names import name_key
from app.records.importing.cells import read_dates, read_number, read_time
from app.records.importing.files import Row
from app.records.importing.layouts import Layout


class Filled(NamedTuple):
    """A row with the game number and date that go for it, which may stand in a row above."""

    row: Row
    number: str
    date: str


def rows_by_game(layout: Layout, *, fill_dates: bool) -> Iterator[tuple[list[Row], str]]:
    """Each game's rows, with the date that it takes from the rows above if it has none."""
    if layout.players:
        for row, _, date in _filled_down(layout, across_games=True):
            yield [row], date if fill_dates else ""
        return
    dates = [text for row in layout.rows if (text := layout.cell(row, "date"))]
    no_date_repeats = len(set(dates)) == len(dates)
    filled = list(_filled_down(layout, across_games=fill_dates or no_date_repeats))
    # A form stamps each row with a time of its own, which then tells no games apart.
    by_time = len({it.date for it in filled}) < len(filled)
    groups: dict[tuple[object, ...], list[Filled]] = {}
    for it in filled:
        day = read_dates(it.date) if any(read_dates(it.date)) else it.date
        groups.setdefault((it.number, day, by_time and read_time(it.date)), []).append(it)
    games = [game for group in groups.values() for game in _split(layout, group)]
    dated_once_a_day = no_date_repeats and any(
        game[1:] and layout.cell(game[0].row, "date") for game in games
    )
    for game in games:
        yield [it.row for it in game], game[0].date if fill_dates or dated_once_a_day else ""


def _filled_down(layout: Layout, *, across_games: bool) -> Iterator[Filled]:
    """Give each row its game number and date, which may stand only in a row above it."""
    number = date = ""
    for row in layout.rows:
        own_number, own_date = _number(layout.cell(row, "game")), layout.cell(row, "date")
        if own_number not in ("", number) and not across_games:
            date = ""
        if own_date not in ("", date):
            number = ""
        number, date = own_number or number, own_date or date
        yield Filled(row, number, date)


def _number(text: str) -> str:
    """A game's number in one spelling, so that 1, 1.0 and ١ are equal."""
    number = read_number(text) if not text[-1:].isalpha() else None
    return text.casefold() if number is None else str(number)


def _split(layout: Layout, group: list[Filled]) -> list[list[Filled]]:
    """Split one day's rows into games where they have no number: a repeated name starts one."""
    names = [name_key(layout.cell(it.row, "player")) for it in group]
    if any(map(str.isdigit, group[0].number)) or len(set(names)) == len(names):
        return [group]
    runs = [len(list(run)) for _, run in groupby(names)]
    if len(runs) == len(set(names)) and len(set(runs)) == 1:  # They are sorted by player.
        return [group[first :: runs[0]] for first in range(runs[0])]
    has_gaps = [after.row.line > before.row.line + 1 for before, after in pairwise(group)]
    games: list[list[Filled]] = [[]]
    seated = set[str]()
    for name, it, after_a_gap in zip(names, group, [False, *has_gaps], strict=True):
        if (name and name in seated) or (after_a_gap and len(seated) > 1):
            games.append([])
            seated.clear()
        games[-1].append(it)
        seated.add(name)
    return games
