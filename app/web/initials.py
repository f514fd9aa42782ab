"""Initials and short names that tell the players at one table apart."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

import regex

Letters = list[str]


@lru_cache(maxsize=1024)
def initials(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """For each name: an initial or two, and a short name that fits a narrow column."""
    spelled = [regex.findall(r"\X", name) for name in names]  # An emoji or an accent stays whole.
    return list(zip(_distinct(spelled, 1), _distinct(spelled, 3), strict=True))


def _distinct(names: list[Letters], length: int) -> list[str]:
    """Each name's start, or where several start alike, the first way that parts them."""
    alike = defaultdict(list)
    for seat, name in enumerate(names):
        alike[_start(name, length).casefold()].append(seat)
    found: dict[int, str] = {}
    for seats in alike.values():
        for way in _ways([names[seat] for seat in seats], length):
            if len({each.casefold() for each in (*found.values(), *way)}) == len(found) + len(way):
                found.update(zip(seats, way, strict=True))
                break
        else:
            found.update({seat: names[seat][0] + ascii_uppercase[seat] for seat in seats})
    return [found[seat] for seat in range(len(names))]


def _ways(names: list[Letters], length: int) -> Iterator[list[str]]:
    more = max(length, 2)
    yield [_start(name, length) for name in names]
    yield [_start(name, more) for name in names]
    yield [_initials(name, more) for name in names]  # Ann Lee and Ann Roe: AL, AR.
    for at in range(2, max(map(len, names))):  # From where they part: Gma and Gpa.
        if len({"".join(name[at : at + 1]) for name in names}) > 1:
            tails = [name[at : at + more - 1] or name[1:more] for name in names]
            yield [
                "".join(name[:1] + tail).strip() for name, tail in zip(names, tails, strict=True)
            ]


def _start(name: Letters, length: int) -> str:
    wide = any(unicodedata.east_asian_width(letter[0]) in "WF" for letter in name[:length])
    return "".join(name[: min(length, 2) if wide else length]).strip()


def _initials(name: Letters, length: int) -> str:
    starts = [letter for before, letter in zip([" ", *name], name, strict=False) if before == " "]
    return "".join(starts[:1] + starts[1:][1 - length :]) if starts[1:] else _start(name, length)
