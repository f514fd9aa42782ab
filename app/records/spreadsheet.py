"""A shelf as CSV: one row per seat of each finished game."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.records.merged_names import MergedNames
from app.storage.schema import FIGURES, games

_GAMES_IN_A_PART = 200
_HEADER = ("game", "finished_utc", "mode", "joker", "seat", "player", "computer", *FIGURES, "short")
_COLUMNS = (
    "game_id",
    "finished_at",
    "mode",
    "joker",
    "seat",
    "name",
    "computer",
    *FIGURES,
    "short",
)
# A spreadsheet may start a cell after a semicolon too, where that is the local separator.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


class Part(NamedTuple):
    data: bytes
    last_game: tuple[datetime, str] | None  # None once there are no more.


def stream(run: Callable[[Callable[[Connection], Part]], Part], owner: str) -> Iterator[bytes]:
    """Each part is read in a transaction of its own, so that a long export locks out no save."""
    part = run(partial(_part, owner=owner, after=None))
    # The byte-order mark is how Excel knows that names are UTF-8.
    yield "\ufeff".encode() + _lines([_HEADER]) + part.data
    while part.last_game:
        part = run(partial(_part, owner=owner, after=part.last_game))
        yield part.data


def _part(connection: Connection, owner: str, after: tuple[datetime, str] | None) -> Part:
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
        sa.select(*(seats.c[column] for column in _COLUMNS))
        .where(seats.c.game_id.in_([game.id for game in listed]))
        .order_by(seats.c.finished_at.desc(), seats.c.game_id, seats.c.seat)
    )
    data = _lines(
        (
            game,
            when and when.isoformat(" ", "seconds"),
            mode,
            joker,
            seat,
            _FORMULA.sub(r"\1'", name),
            "yes" if computer else "no",
            *figures,
            "yes" if short else "no",
        )
        for game, when, mode, joker, seat, name, computer, *figures, short in rows
    )
    more = len(listed) == _GAMES_IN_A_PART
    return Part(data, (listed[-1].saved_at, listed[-1].id) if more else None)


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
