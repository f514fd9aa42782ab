"""A shelf as CSV: one row per seat of each finished game."""

import csv
import io
import re

import sqlalchemy as sa
from sqlalchemy import Connection

from app.history.schema import FIGURES, seats

# A spreadsheet may start a cell after a semicolon too, where that is the local separator.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def as_csv(connection: Connection, owner: str) -> bytes:
    known_by = ("game_id", "finished_at", "mode", "joker", "seat", "name", "computer")
    rows = connection.execute(
        sa.select(*(seats.c[column] for column in (*known_by, *FIGURES)))
        .where(seats.c.owner == owner)
        .order_by(seats.c.finished_at.desc(), seats.c.game_id, seats.c.seat)
        .execution_options(yield_per=1000)
    )
    data = io.BytesIO()
    # The byte-order mark is how Excel knows that names are UTF-8.
    text = io.TextIOWrapper(data, "utf-8-sig", newline="")
    sheet = csv.writer(text)
    sheet.writerow(
        ["game", "finished_utc", "mode", "joker", "seat", "player", "computer", *FIGURES]
    )
    for game_id, finished_at, mode, joker, seat, name, computer, *figures in rows:
        when, player = finished_at.isoformat(" ", "seconds"), _FORMULA.sub(r"\1'", name)
        sheet.writerow(
            [game_id, when, mode, joker, seat, player, "yes" if computer else "no", *figures]
        )
    text.flush()
    return data.getvalue()
