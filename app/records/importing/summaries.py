"""Rows that sum up the games above them, and must not pass for one more."""

from app.records.importing.cells import read_number
from app.records.importing.files import Row
from app.records.importing.headings import meaning_of
from app.records.importing.layouts import Layout, cell_at


def is_a_summary(layout: Layout, row: Row) -> bool:
    if layout.is_our_export:
        return False
    labels = [layout.cell(row, meaning) for meaning in ("date", "game", "player")]
    if not any(labels) and row is layout.rows[-1]:
        return not layout.players or _adds_up_the_others(layout, row)
    meanings = (meaning_of(label) for label in labels if label[:1].isalpha())
    return any(it and it[0] in ("total", "summary") for it in meanings)


def _adds_up_the_others(layout: Layout, last: Row) -> bool:
    def total(row: Row, column: int) -> int:
        return read_number(cell_at(row, column)) or 0

    return len(layout.rows) > 2 and all(
        total(last, column) == sum(total(row, column) for row in layout.rows[:-1])
        for column in layout.players
    )
