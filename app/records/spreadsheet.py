"""CSV files: a shelf with one row per seat of each finished game, and a challenge's standings."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.errors import BadInput
from app.records.merged_names import MergedNames
from app.records.standings import Standings
from app.storage.schema import FIGURES, games

_GAMES_IN_A_PART = 200
HEADER = (
    *("game", "finished_utc", "mode", "joker", "seat", "player", "computer"),
    *FIGURES,
    "short",
    "hints",
)
_IN_SEATS = {"game": "game_id", "finished_utc": "finished_at", "player": "name"}
_BOM = "\ufeff".encode()  # By this, Excel knows that the names are UTF-8.
_LIKE_A_FORMULA = r"""(?=[\s"]*[=+\-@＝＋－＠])"""


class Part(NamedTuple):
    data: bytes
    last_game: tuple[datetime, str] | None  # None once there are no more.


def stream(
    run: Callable[[Callable[[Connection], Part]], Part],
    owner: str,
    separator: str,
    hidden: set[str],
) -> Iterator[bytes]:
    """The shelf's CSV, in parts. Each is one transaction, so that a long export blocks no save.

    The games whose ids are in `hidden` give their totals, and leave their boxes blank.
    """
    _check_separator(separator)
    yield _BOM + _lines([HEADER], separator)
    read = partial(_part, owner=owner, separator=separator, hidden=hidden)
    yield (part := run(partial(read, after=None))).data
    while part.last_game:
        yield (part := run(partial(read, after=part.last_game))).data


def of_standings(standings: Standings, separator: str) -> bytes:
    _check_separator(separator)
    rows = (
        (standings.places[it.total], _guarded(it.name, separator), it.total, it.turns, it.lost)
        for it in standings.entries
    )
    return _BOM + _lines(
        [("place", "player", "total", "turns", "lost_to_choices"), *rows], separator
    )


def _check_separator(separator: str) -> None:
    if separator not in (",", ";"):
        raise BadInput("The separator must be a comma or a semicolon.")


def unguarded(name: str) -> str:
    """The reverse of `_guarded`."""
    return re.sub(f"(^|[,;])'{_LIKE_A_FORMULA}", r"\1", name)


@lru_cache(maxsize=1024)
def _guarded(name: str, separator: str) -> str:
    """The name with an apostrophe wherever a spreadsheet could take it for a formula.

    That includes after the other separator, at which a spreadsheet may also start a cell.
    """
    other = ";" if separator == "," else ","
    return re.sub(f"(^|{other}){_LIKE_A_FORMULA}", r"\1'", name)


def _part(
    connection: Connection,
    owner: str,
    separator: str,
    hidden: set[str],
    after: tuple[datetime, str] | None,
) -> Part:
    """The CSV rows of the next few games after that one, going back in time."""
    newest = (
        sa.select(games.c.saved_at, games.c.id)
        .where(games.c.owner == owner, games.c.deleted == sa.false())
        .order_by(games.c.saved_at.desc(), games.c.id.desc())
        .limit(_GAMES_IN_A_PART)
    )
    if after:
        newest = newest.where(sa.tuple_(games.c.saved_at, games.c.id) < after)
    listed = connection.execute(newest).all()
    seats = MergedNames.of(connection, owner).seats
    rows = connection.execute(
        sa.select(*(seats.c[_IN_SEATS.get(column, column)] for column in HEADER))
        .where(seats.c.game_id.in_([game.id for game in listed]))
        .order_by(seats.c.finished_at.desc().nulls_last(), seats.c.game_id, seats.c.seat)
    )
    lines = (
        (
            game,
            when and when.isoformat(" ", "seconds"),
            mode,
            joker,
            seat,
            _guarded(name, separator),
            "yes" if computer else "no",
            place,
            total,
            *([None] * len(card) if game in hidden else card),
            "yes" if short else "no",
            hints,
        )
        for game, when, mode, joker, seat, name, computer, place, total, *card, short, hints in rows
    )
    more = len(listed) == _GAMES_IN_A_PART
    return Part(_lines(lines, separator), (listed[-1].saved_at, listed[-1].id) if more else None)


def _lines(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()
