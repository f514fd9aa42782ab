"""An uploaded CSV, TSV or .xlsx file, as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from app.game.errors import BadInput
from app.game.words import Message

MAX_MEGABYTES = 4
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 30_000
ROWS_BEFORE_HEADINGS = 50
TOO_LARGE = Message(
    "This file is over %(most)s MB. Split it, and bring in each part.", most=MAX_MEGABYTES
)
TOO_MANY_ROWS = Message(
    "This file has over %(most)s rows. Split it, and bring in each part.", most=MAX_ROWS
)

_MAX_UNPACKED_MEGABYTES = 50
_MAX_COLUMNS = 64
_LONGEST_CELL = 100
# What Windows saves if not Unicode, by language. Left to guess, one short file in 25 is misread.
_CODE_PAGES = {"zh": "gb18030", "ar": "cp1256"}
_SAMPLE = 20_000  # Characters, from which the separator is told.
_UNREADABLE = Message(
    "This file cannot be read. Save it from your spreadsheet as CSV or .xlsx, and try again."
)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Worksheet(NamedTuple):
    name: str  # Empty unless the file has several.
    rows: list[Row]  # Those that are not empty.


def read(data: bytes, language: str) -> list[Worksheet]:
    """The file's worksheets. `language` is the reader's, and suggests the text's encoding."""
    if len(data) > MAX_BYTES:
        raise BadInput(TOO_LARGE)
    sheets = (
        _workbook(data)
        if data.startswith(b"PK\3\4")
        else [Worksheet("", _rows(_text(data, language)))]
    )
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise BadInput("This file is empty.")
    return sheets if sheets[1:] else [sheets[0]._replace(name="")]


def _text(data: bytes, language: str) -> Iterator[tuple[int, Iterable[object]]]:
    """The rows of a CSV or TSV file, each with its line number."""
    # These are imported here, as they would add a quarter of a second to every start.
    import bs4
    import clevercsv

    encodings = ["utf-8", _CODE_PAGES.get(language, "cp1252")]  # Unless it begins with a mark.
    text = bs4.UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    line = 1
    try:
        dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=[",", ";", "\t", "|"])
        separator = (dialect and dialect.delimiter) or ","
        file = io.StringIO(text, newline="")
        lines = csv.reader(file, delimiter=separator, skipinitialspace=True)
        for cells in lines:
            if any(_holds_rows(cell, separator, len(cells)) for cell in cells if "\n" in cell):
                raise BadInput(
                    "Line %(line)s has a quotation mark that is not closed. Take it out.",
                    line=line,
                )
            yield line, cells[:_MAX_COLUMNS]
            line = lines.line_num + 1
    except (csv.Error, clevercsv.Error):
        raise BadInput(_UNREADABLE) from None


def _holds_rows(cell: str, separator: str, columns: int) -> bool:
    """Whether a cell has swallowed rows of scores, rather than being a note of several lines."""
    later_lines = (it.split(separator) for it in cell.splitlines()[1:])
    return any(len(it) >= max(columns - 1, 2) and any(map(str.isdigit, it)) for it in later_lines)


def _workbook(data: bytes) -> list[Worksheet]:
    """The visible worksheets of an .xlsx file."""
    import openpyxl

    sheets: list[Worksheet] = []
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > _MAX_UNPACKED_MEGABYTES * 1024 * 1024:
            raise BadInput(
                "This workbook unpacks to over %(most)s MB. Save its scores as CSV, and try again.",
                most=_MAX_UNPACKED_MEGABYTES,
            )
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs state a size that is too small.
                    lines = enumerate(sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True), 1)
                    filled = (it for it in lines if it[1].count(None) < len(it[1]))
                    earlier = sum(len(it.rows) for it in sheets)
                    sheets.append(Worksheet(sheet.title, _rows(filled, earlier)))
    except BadInput:
        raise
    except Exception:  # A damaged workbook can raise anything, from zlib to the XML parser.
        raise BadInput(_UNREADABLE) from None
    return sheets


def _rows(lines: Iterable[tuple[int, Iterable[object]]], earlier: int = 0) -> list[Row]:
    """The rows that are not empty. Raises BadInput as soon as there are too many."""
    most = MAX_ROWS + ROWS_BEFORE_HEADINGS - earlier
    filled = (Row(line, texts) for line, cells in lines if (texts := _texts(cells)))
    if len(rows := list(islice(filled, most + 1))) > most:
        raise BadInput(TOO_MANY_ROWS)
    return rows


def _texts(cells: Iterable[object]) -> list[str]:
    """A row's cells as text, up to the last that holds anything."""
    texts = ["" if cell is None else str(cell).strip()[:_LONGEST_CELL] for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts
