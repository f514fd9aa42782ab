"""The games in a file, and what could not be used."""

from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Literal, NamedTuple

from app import clock
from app.game.errors import BadInput
from app.game.modes import MODES
from app.game.names import name_key
from app.game.scoring import JOKERS
from app.game.words import Message
from app.records import same_games
from app.records.importing import cards
from app.records.importing.cells import Dates, is_nothing, read_dates, read_time
from app.records.importing.files import MAX_ROWS, TOO_MANY_ROWS, Row, Worksheet
from app.records.importing.grouping import rows_by_game
from app.records.importing.layouts import NO_HEADINGS, Layout, blocks_of, cell_at, layout_of
from app.records.importing.summaries import is_a_summary
from app.records.paper import MOST_PLAYERS, NO_TOTAL, PaperCard, PaperGame, check_day

Order = Literal["day_first", "month_first"]

_WITH_ITS_GAME = Message("Another row of this game cannot be used, so this one is left out too.")
_SUMMARY = Message("This row sums up other rows, and is not a game.")


class Remark(NamedTuple):
    sheet: str
    line: int
    message: Message


class Found(NamedTuple):
    game: PaperGame
    exported_id: str  # The id that it had, if this file is our own CSV.


class Answers(NamedTuple):
    """What someone has said about their file in the preview."""

    order: Order | None = None
    left_out: frozenset[str] = frozenset()  # The headings that are not players' names after all.
    fill_dates: bool = False  # Whether a game with no date has that of the game above it.


@dataclass
class Reading:
    answers: Answers
    layouts: list[Layout] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # The worksheets that hold no scores.
    names: list[str] = field(default_factory=list)  # The headings that look like players.
    order: Order | None = None
    in_doubt: tuple[str, Dates] | None = None  # A date to ask about. Until then there are no games.
    games: list[Found] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)  # Each is of a row that was left out.
    remarks: list[Remark] = field(default_factory=list)

    @cached_property
    def fingerprints(self) -> list[str]:
        return same_games.of_paper(it.game for it in self.games)


def read(sheets: list[Worksheet], answers: Answers) -> Reading:
    """Read the games in these worksheets. Raises BadInput if none of them holds scores."""
    reading, faults = Reading(answers), []
    for sheet in sheets:
        try:
            for block in blocks_of(sheet):
                _add_layout(reading, block)
        except BadInput as fault:
            reading.skipped.append(sheet.name)
            faults.append(fault)
    if not reading.layouts:
        raise faults[0] if faults else BadInput(NO_HEADINGS)
    if sum(len(layout.rows) for layout in reading.layouts) > MAX_ROWS:
        raise BadInput(TOO_MANY_ROWS)
    _settle_order(reading, answers.order)
    for layout in [] if reading.in_doubt else reading.layouts:
        for rows, day in rows_by_game(layout, fill_dates=answers.fill_dates):
            _add_game(reading, layout, rows, day)
    reading.faults.sort(key=lambda it: it[:2])
    return reading


def _add_layout(reading: Reading, block: Worksheet) -> None:
    """Add a block's layout to the reading, without its sums and any columns to leave out."""
    try:
        layout = layout_of(block)
    except BadInput as fault:
        reading.faults += [Remark(block.name, row.line, fault.message) for row in block.rows]
        return
    rows = []
    for row in layout.rows:
        if is_a_summary(layout, row):
            reading.faults.append(Remark(block.name, row.line, _SUMMARY))
        elif row.cells != layout.headings:
            rows.append(row)
    reading.names += layout.names
    players = [it for it in layout.players if layout.headings[it] not in reading.answers.left_out]
    if players or not layout.players:
        reading.layouts.append(layout._replace(rows=rows, players=players))


def _settle_order(reading: Reading, answer: Order | None) -> None:
    """Decide whether the day or the month comes first, or note a date to ask about.

    A date such as 25/12/2021 settles it for the file, unless another speaks against that.
    """
    texts = dict.fromkeys(it.cell(row, "date") for it in reading.layouts for row in it.rows)
    differing = [(text, it) for text in texts if (it := read_dates(text))[0] != it[1]]
    day_first = any(not dates.month_first for _, dates in differing)
    month_first = any(not dates.day_first for _, dates in differing)
    if day_first != month_first:
        reading.order = "day_first" if day_first else "month_first"
    elif either := next((it for it in differing if all(it[1])), None):
        reading.order, reading.in_doubt = answer, None if answer else either


def _add_game(reading: Reading, layout: Layout, rows: list[Row], day: str) -> None:
    """Add the game in these rows, or if one is faulty none of it, lest the wrong player win."""
    found: list[PaperCard] = []
    faults, remarks, ended_at = {}, [], None
    for row in rows:
        try:
            if text := layout.cell(row, "date") or day:
                ended_at = _moment(reading, layout, text)
            if layout.players:
                found += _totals(layout, row)
            else:
                card, remark = cards.read_card(layout, row)
                found.append(card)
                remarks += [Remark(layout.name, row.line, remark)] if remark else []
            _check_players(found, layout)
        except BadInput as fault:
            faults[row.line] = fault.message
    if faults:
        reading.faults += [
            Remark(layout.name, it.line, faults.get(it.line, _WITH_ITS_GAME)) for it in rows
        ]
        return
    mode, joker = layout.cell(rows[0], "mode"), layout.cell(rows[0], "joker")
    game = PaperGame(
        found,
        ended_at,
        short=cards.is_yes(layout.cell(rows[0], "short")),
        mode=mode if mode in MODES else None,
        joker=joker if joker in JOKERS else None,
    )
    reading.games.append(Found(game, layout.cell(rows[0], "game") if layout.is_our_export else ""))
    reading.remarks += remarks


def _moment(reading: Reading, layout: Layout, text: str) -> datetime:
    """When a game ended. Only our own CSV has a time that can be trusted to be in UTC."""
    dates = read_dates(text)
    day: date | None = getattr(dates, reading.order or "day_first")
    day = check_day(day or dates.day_first or dates.month_first, text)
    time = read_time(text) if layout.is_our_export else None
    return datetime.combine(day, time) if time else clock.moment_of(day, len(reading.games))


def _totals(layout: Layout, row: Row) -> list[PaperCard]:
    found = []
    for column in layout.players:
        name, total = layout.headings[column], cell_at(row, column)
        try:
            found += [] if is_nothing(total) else [cards.read_total(name, total)]
        except BadInput as fault:
            raise BadInput("%(name)s: %(fault)s", name=name, fault=fault.message) from None
    if not found:
        raise BadInput(NO_TOTAL)
    return found


def _check_players(found: list[PaperCard], layout: Layout) -> None:
    if len(found) > MOST_PLAYERS:
        raise BadInput("A game can have %(most)s players at most.", most=MOST_PLAYERS)
    key = str if layout.is_our_export else name_key  # An old game may seat D'Arcy and D’Arcy.
    names = [key(card.name) for card in found]
    if len(set(names)) < len(names):
        twice = next(card for card, name in zip(found, names, strict=True) if names.count(name) > 1)
        found.pop()  # So that the rows after this one are not blamed too.
        raise BadInput("%(name)s is in this game twice.", name=twice.name)
