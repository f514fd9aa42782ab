"""Numbers and dates, as people and their spreadsheets write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_month_names

from app.records.importing.headings import plain

_LANGUAGES = ("en", "es", "de", "fr", "pt", "ar")
_NUMBER = re.compile(r"\+?(\d{1,3}(?:[.,'’ ٬]\d{3})*|\d{1,9})(?:[.,٫]0{1,2})?(?: ?[^\W\d]+\.?)?")
_TIME = re.compile(r"T?(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?:Z| ?[+-]\d\d:?\d\d)?")
_SERIAL = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")  # Days since 1899, as a spreadsheet keeps them.
_DAY_ZERO = date(1899, 12, 30)
_NOTHING = re.compile(r"[-–—/x×.]*|n/?a|null|none", re.IGNORECASE)


class Dates(NamedTuple):
    """The two ways to read a date, which differ for 03/04/2021. None where there is no such day."""

    day_first: date | None
    month_first: date | None


def is_nothing(text: str) -> bool:
    """Whether a cell is blank or a stroke, as for someone who did not play or for a scratch."""
    return bool(_NOTHING.fullmatch(text))


@lru_cache(maxsize=4096)
def read_number(text: str) -> int | None:
    """A whole number, as in 245, 245.0, 1,025, ٢٤٥ or 245 pts."""
    found = _NUMBER.fullmatch(_without_marks(text))
    return int(re.sub(r"\D", "", found[1])) if found else None


def read_time(text: str) -> time | None:
    if not (found := _TIME.search(text)):
        return None
    hour, minute, second = (int(it or 0) for it in found.groups())
    if half := re.search("([ap])\\.? ?m", text[found.end() :], re.IGNORECASE):
        hour = hour % 12 + 12 * (half[1] in "pP")
    with suppress(ValueError):
        return time(hour, minute, second)
    return None


@lru_cache(maxsize=4096)
def read_dates(text: str) -> Dates:
    """Read a date in figures, with a month's name, or as a spreadsheet's count of days."""
    text = _TIME.sub(" ", _without_marks(text))
    if serial := _SERIAL.fullmatch(text):
        return Dates(*[_DAY_ZERO + timedelta(int(serial[1]))] * 2)
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    # A weekday, which may be spelled like a month, comes before the month.
    months = [it for word in re.findall(r"[^\W\d]+", text) if (it := _months().get(plain(word)))]
    match re.findall(r"\d+", text):
        case [year, day] if months and len(year) == 4:
            return Dates(*[_date(year, months[-1], day)] * 2)
        case [day, year] if months:
            return Dates(*[_date(year, months[-1], day)] * 2)
        case [year, month, day] if len(year) == 4 or "年" in text:
            return Dates(*[_date(year, month, day)] * 2)
        case [one, other, year]:
            return Dates(_date(year, other, one), _date(year, one, other))
    return Dates(None, None)


def _date(year: str, month: str | int, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:  # No game was played in the future.
        number += 2000 if 2000 + number <= datetime.now().year else 1900
    with suppress(ValueError, OverflowError):
        return date(number, int(month), int(day))
    return None


def _without_marks(text: str) -> str:
    """The text without the direction marks and leading apostrophe that spreadsheets add."""
    return re.sub("[\u200e\u200f\u061c]|^'", "", unicodedata.normalize("NFKC", text))


@cache
def _months() -> dict[str, int]:
    names = {
        plain(name): number
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }
    return names | {"mrz": 3}  # As German Excel has it.
