"""One person's figures on a shelf."""

from datetime import datetime
from itertools import islice
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, func

from app.game import record
from app.game.game import Game
from app.game.modes import CLASSIC
from app.game.scoring import BOXES
from app.records.merged_names import MergedNames, player_keys
from app.records.stats import Result, holds_record
from app.storage.practice import Position, Try
from app.storage.results import player_key
from app.storage.schema import PAPER, games, practice

OWN_GAMES = 20
_LOOK_BACK = 500  # Games, among which to find those.
_PARTS_OF_A_TOTAL = (*BOXES, "upper_bonus", "five_kind_bonus")


class OwnGame(NamedTuple):
    game: Game
    seat: int
    date: datetime | None


class BoxAverages(NamedTuple):
    games: int
    joker: str  # The Joker rule that most of them had.
    averages: dict[str, float]  # By box, and for `upper_bonus` and `five_kind_bonus`.


def totals_over_time(connection: Connection, names: MergedNames, name: str) -> list[Result]:
    """This person's games that count for their average, the oldest first."""
    seats = names.seats
    query = sa.select(seats.c.game_id, seats.c.name, seats.c.total, seats.c.finished_at)
    query = query.where(names.played_by(player_key(name, computer=False)), holds_record(seats))
    rows = connection.execute(query.order_by(seats.c.finished_at.nulls_first()))
    return [Result(*row) for row in rows]


def box_averages(
    connection: Connection, names: MergedNames, name: str, hidden: set[str]
) -> BoxAverages | None:
    """This person's average in each box, over their games that count for records.

    The games whose ids are in `hidden` are left out.
    """
    seats = names.seats
    counted = [
        names.played_by(player_key(name, computer=False)),
        holds_record(seats),
        seats.c.game_id.not_in(hidden),
        *(seats.c[box].is_not(None) for box in BOXES),
    ]
    averages = (func.avg(func.coalesce(seats.c[part], 0)) for part in _PARTS_OF_A_TOTAL)
    count, *figures = connection.execute(sa.select(func.count(), *averages).where(*counted)).one()
    if not count:
        return None
    jokers = sa.select(seats.c.joker).where(*counted).group_by(seats.c.joker)
    joker = connection.scalar(jokers.order_by(func.count().desc()).limit(1))
    by_part = dict(zip(_PARTS_OF_A_TOTAL, map(float, figures), strict=True))
    return BoxAverages(count, joker or CLASSIC.joker.id, by_part)


def own_games(
    connection: Connection, names: MergedNames, name: str, among: list[str] | None = None
) -> list[OwnGame]:
    """This person's last games with the app's dice and any unhinted turn, the oldest first."""
    seats = names.seats
    rows = connection.execute(
        sa.select(games.c.record, seats.c.seat, seats.c.finished_at)
        .join_from(seats, games, games.c.id == seats.c.game_id)
        .where(names.played_by(*player_keys(name)), games.c.record != PAPER)
        .where(games.c.id.in_(among) if among else sa.true())
        .order_by(seats.c.finished_at.desc())
        .limit(_LOOK_BACK)
    )
    found = ((record.read_or_none(text), seat - 1, date) for text, seat, date in rows.all())
    own = (
        OwnGame(names.applied_to(game), seat, date)
        for game, seat, date in found
        if game and not game.real_dice and game.own_rounds(seat)
    )
    return list(islice(own, OWN_GAMES))[::-1]


def practice_tries(connection: Connection, names: MergedNames, name: str) -> dict[Position, Try]:
    """The positions that have been tried in this person's games, by any of their players."""
    theirs = sa.select(names.seats.c.game_id).where(names.played_by(*player_keys(name)))
    rows = connection.execute(practice.select().where(practice.c.game_id.in_(theirs)))
    return {Position(it.game_id, it.turn, it.roll): Try(it.tried_on, it.solved) for it in rows}
