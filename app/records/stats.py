"""Records and averages of one shelf."""

from collections import Counter
from datetime import datetime
from itertools import combinations, islice
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, func

from app.game import record
from app.game.game import Game
from app.records.merged_names import MergedNames, player_keys
from app.storage.results import player_key
from app.storage.schema import games

PLAYERS_ON_A_PAGE = 20
OWN_GAMES = 20
_LOOK_BACK = 500  # Games, among which to find those.
_RECENT_GAMES = 12
_BEST_GAMES = 10
_RIVALRIES = 30


class Player(NamedTuple):
    name: str
    computer: bool
    recent: list[int]  # Totals, oldest first.
    games: int  # Played in full. Of the figures below, only `wins` counts any others.
    wins: int
    points: int
    best: int
    upper_bonuses: int
    five_kinds: int
    short_games: int = 0
    contests: int = 0  # Games with someone to beat, short ones too.


class Rivalry(NamedTuple):
    """How often each of two players finished above the other. The leader is `one`."""

    one: Player
    other: Player
    won: int
    lost: int
    tied: int


class BestGame(NamedTuple):
    game_id: str
    name: str
    total: int
    finished_at: datetime


class Stats(NamedTuple):
    players: list[Player]
    more: bool
    rivalries: list[Rivalry]
    best_games: list[BestGame]


class OwnGame(NamedTuple):
    game: Game
    seat: int
    date: datetime | None


class FallenRecord(NamedTuple):
    seat: int
    was: int
    household: bool  # Otherwise a personal best.


def stats(connection: Connection, names: MergedNames, page: int, mode: str | None) -> Stats:
    """One page of players, the keenest first, with the rivalries among them."""
    seats = names.seats
    mine = _placed(seats) & (seats.c.mode == mode if mode else sa.true())

    def in_full(figure: sa.FunctionElement[Any]) -> sa.ColumnElement[Any]:
        return func.coalesce(figure.filter(~seats.c.short), 0)

    totals = connection.execute(
        sa.select(
            seats.c.player,
            in_full(func.count()),
            func.sum(seats.c.won),
            in_full(func.sum(seats.c.total)),
            in_full(func.max(seats.c.total)),
            in_full(func.count(func.nullif(seats.c.upper_bonus, 0))),
            in_full(func.sum(seats.c.five_kinds)),
            func.count().filter(seats.c.short),
            func.count().filter(~seats.c.alone),
        )
        .where(mine)
        .group_by(seats.c.player)
        .order_by(func.count().desc(), func.sum(seats.c.won).desc(), seats.c.player)
        .offset((page - 1) * PLAYERS_ON_A_PAGE)
        .limit(PLAYERS_ON_A_PAGE + 1)
    ).all()
    players = {
        key: Player(*_lately(connection, names, mine, key), *figures)
        for key, *figures in totals[:PLAYERS_ON_A_PAGE]
    }
    best = connection.execute(
        sa.select(seats.c.game_id, seats.c.name, seats.c.total, seats.c.finished_at)
        .where(mine, _holds_record(seats))
        .order_by(seats.c.total.desc(), seats.c.finished_at)
        .limit(_BEST_GAMES)
    )
    best_games = [BestGame(*row) for row in best]
    rivalries = _rivalries(connection, seats, mine, players, page)
    return Stats(list(players.values()), len(totals) > len(players), rivalries, best_games)


def fallen_records(connection: Connection, names: MergedNames, game: Game) -> list[FallenRecord]:
    """The records that this finished game broke. A first game sets them, and breaks none."""
    game, seats = names.applied_to(game), names.seats
    totals = {
        seat: card.total
        for seat, card in enumerate(game.cards)
        if game.holds_record(seat) and not game.computer_played(seat)
    }
    earlier = sa.select(seats.c.total).where(_holds_record(seats), seats.c.game_id != game.id)
    best = earlier.order_by(seats.c.total.desc()).limit(1)
    keys = [player_key(game.seats[seat].name, computer=False) for seat in totals]
    queries = [best, *(best.where(names.played_by(key)) for key in keys)]
    household, *bests = connection.execute(
        sa.select(*(it.scalar_subquery() for it in queries))
    ).one()
    fallen = []
    for (seat, total), own in zip(totals.items(), bests, strict=True):
        if household is not None and household < total == max(totals.values()):
            fallen.append(FallenRecord(seat, household, household=True))
        elif own is not None and own < total:
            fallen.append(FallenRecord(seat, own, household=False))
    return fallen


def own_games(connection: Connection, names: MergedNames, name: str) -> list[OwnGame]:
    """The last games, oldest first, in which this person rolled the app's dice."""
    seats = names.seats
    rows = connection.execute(
        sa.select(games.c.record, seats.c.seat, seats.c.finished_at)
        .join_from(seats, games, games.c.id == seats.c.game_id)
        .where(names.played_by(*player_keys(name)))
        .order_by(seats.c.finished_at.desc())
        .limit(_LOOK_BACK)
    )
    found = ((record.read_or_none(text), seat - 1, date) for text, seat, date in rows.all())
    own = (
        OwnGame(names.applied_to(game), seat, date)
        for game, seat, date in found
        if game and not game.real_dice and not all(it.by_computer for it in game.turns_of(seat))
    )
    return list(islice(own, OWN_GAMES))[::-1]


def _placed(seats: sa.Subquery) -> sa.ColumnElement[bool]:
    """Someone who left has no place, and their card counts for nothing."""
    return seats.c.place.is_not(None)


def _holds_record(seats: sa.Subquery) -> sa.ColumnElement[bool]:
    return _placed(seats) & ~seats.c.short & ~seats.c.computer


def _lately(
    connection: Connection, names: MergedNames, mine: sa.ColumnElement[bool], key: str
) -> tuple[str, bool, list[int]]:
    """The name as it was last spelled, whether it is a computer's, and its recent totals."""
    seats = names.seats
    rows = connection.execute(
        sa.select(seats.c.name, seats.c.computer, seats.c.total, seats.c.short)
        .where(mine, names.played_by(key))
        .order_by(seats.c.finished_at.desc())
        .limit(_RECENT_GAMES)
    ).all()
    if not rows:  # Another worker has just deleted the player's only game.
        return key.partition(" ")[2], False, []
    return rows[0].name, rows[0].computer, [row.total for row in reversed(rows) if not row.short]


def _rivalries(
    connection: Connection,
    seats: sa.Subquery,
    mine: sa.ColumnElement[bool],
    players: dict[str, Player],
    page: int,
) -> list[Rivalry]:
    # One row a game, paired up here, is several times faster than joining the table to itself.
    standing = seats.c.player + "\t" + sa.cast(seats.c.place, sa.Text)
    query = sa.select(func.aggregate_strings(standing, "\n")).where(mine)
    if len(players) == PLAYERS_ON_A_PAGE or page > 1:  # Otherwise these are all the players.
        query = query.where(seats.c.player.in_(players))
    meetings: Counter[tuple[str, str]] = Counter()
    for table in connection.scalars(query.group_by(seats.c.game_id)).all():
        meetings.update(combinations(sorted(table.split("\n")), 2))
    scores: dict[tuple[str, str], list[int]] = {}
    for pair, count in meetings.items():
        (one, place), (other, against) = (each.split("\t") for each in pair)
        if one not in players or other not in players:
            continue  # Another worker has just saved a newcomer's game.
        result = 2 if place == against else int(int(place) > int(against))
        scores.setdefault((one, other), [0, 0, 0])[result] += count
    keenest = sorted(scores.items(), key=lambda item: (-sum(item[1]), item[0]))[:_RIVALRIES]
    return [
        Rivalry(players[one], players[other], won, lost, tied)
        if won >= lost
        else Rivalry(players[other], players[one], lost, won, tied)
        for (one, other), (won, lost, tied) in keenest
    ]
