"""Records and averages of one shelf."""

from collections import Counter
from datetime import date, datetime
from itertools import combinations
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection, func

from app import clock
from app.game import record
from app.game.game import Game
from app.records.merged_names import MergedNames
from app.storage.results import player_key
from app.storage.schema import UNDATED, games

PLAYERS_ON_A_PAGE = 20
_RECENT_GAMES = 12
_BEST_GAMES = 10


class Player(NamedTuple):
    name: str  # As it was last spelled.
    computer: bool
    has_a_page: bool  # Whether a person has played under this name.
    games: int
    short_games: int
    hinted_games: int
    contests: int  # Games with someone to beat.
    wins: int
    # The rest counts only games that were played in full, and with no hint.
    full_games: int
    points: int
    best: int
    upper_bonuses: int
    with_boxes: int  # How many of those games show whether the bonus was earned.
    five_kinds: int | None


class Rival(NamedTuple):
    name: str
    computer: bool


class Rivalry(NamedTuple):
    """How often each of two players finished above the other. The leader is `one`."""

    one: Rival
    other: Rival
    won: int
    lost: int
    tied: int


class Result(NamedTuple):
    game_id: str
    name: str
    total: int
    finished_at: datetime | None


class Stats(NamedTuple):
    players: list[Player]
    more: bool
    rivalries: list[Rivalry]
    best_games: list[Result]


class FallenRecord(NamedTuple):
    seat: int
    was: int
    household: bool  # Otherwise a personal best.


class EarlierGames(NamedTuple):
    """The count, average and best of one player's earlier games that count for records."""

    games: int
    average: int
    best: int


def stats(
    connection: Connection,
    names: MergedNames,
    page: int,
    mode: str | None,
    year: int | None,
    hidden: set[str],
) -> Stats:
    """One page of players, the keenest first, with all of their rivalries.

    The games whose ids are in `hidden` count for nothing that would tell of their boxes.
    """
    seats = names.seats
    mine = _placed(seats) & (seats.c.mode == mode if mode else sa.true())
    mine &= _in_year(seats.c.finished_at, year) if year else sa.true()

    def in_full(figure: sa.FunctionElement[Any]) -> sa.ColumnElement[Any]:
        return func.coalesce(figure.filter(_in_full(seats)), 0)

    shows_boxes = _in_full(seats) & (seats.c.game_id.not_in(hidden) if hidden else sa.true())
    totals = connection.execute(
        sa.select(
            seats.c.player,
            func.count(),
            func.count().filter(seats.c.short),
            func.count().filter(seats.c.hints > 0),
            func.count().filter(~seats.c.alone),
            func.sum(seats.c.won),
            in_full(func.count()),
            in_full(func.sum(seats.c.total)),
            in_full(func.max(seats.c.total)),
            func.count(func.nullif(seats.c.upper_bonus, 0)).filter(shows_boxes),
            func.count(seats.c.upper_bonus).filter(shows_boxes),
            func.sum(seats.c.five_kinds).filter(shows_boxes),
        )
        .where(mine)
        .group_by(seats.c.player)
        .order_by(func.count().desc(), func.sum(seats.c.won).desc(), seats.c.player)
        .offset((page - 1) * PLAYERS_ON_A_PAGE)
        .limit(PLAYERS_ON_A_PAGE + 1)
    ).all()
    players = {
        key: Player(*who, *figures)
        for key, *figures in totals[:PLAYERS_ON_A_PAGE]
        if (who := _who(connection, names, mine, key))
    }
    best = connection.execute(
        sa.select(seats.c.game_id, seats.c.name, seats.c.total, seats.c.finished_at)
        .where(mine, holds_record(seats))
        .order_by(seats.c.total.desc(), seats.c.finished_at.nulls_first())
        .limit(_BEST_GAMES)
    )
    best_games = [Result(*row) for row in best]
    rivalries = _rivalries(connection, seats, mine, players)
    return Stats(list(players.values()), len(totals) > PLAYERS_ON_A_PAGE, rivalries, best_games)


def years(connection: Connection, owner: str) -> list[int]:
    """The years in which a game on this shelf ended, the latest first."""
    ended = games.c.saved_at
    dated = sa.select(ended).where(
        games.c.owner == owner, games.c.deleted == sa.false(), games.c.finished, ended > UNDATED
    )
    first, last = (connection.scalar(dated.order_by(it).limit(1)) for it in (ended, ended.desc()))
    if not (first and last):
        return []
    between = range(clock.day_of(last).year, clock.day_of(first).year - 1, -1)
    return [it for it in between if connection.scalar(dated.where(_in_year(ended, it)).limit(1))]


def fallen_records(connection: Connection, owner: str, game: Game) -> list[FallenRecord]:
    """The records that this finished game broke. A first game sets them, and breaks none."""
    names = MergedNames.of(connection, owner)
    game, seats = names.applied_to(game), names.seats
    totals = {seat: card.total for seat, card in enumerate(game.cards) if game.holds_record(seat)}
    earlier = sa.select(seats.c.total).where(holds_record(seats), seats.c.game_id != game.id)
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


def earlier_games(connection: Connection, owner: str, game: Game) -> EarlierGames | None:
    """The player's games before this one, which they played alone. None if the shelf lacks it."""
    names = MergedNames.of(connection, owner)
    seats, seat = names.seats, game.playing[0]
    this = sa.select(seats.c.player, seats.c.finished_at).where(seats.c.game_id == game.id)
    if not (row := connection.execute(this.where(seats.c.seat == seat + 1)).first()):
        return None
    figures = sa.select(func.count(), func.avg(seats.c.total), func.max(seats.c.total))
    earlier = seats.c.finished_at.is_(None) | (seats.c.finished_at < (row.finished_at or UNDATED))
    query = figures.where(names.played_by(row.player), holds_record(seats), earlier)
    count, average, best = connection.execute(query).one()
    return EarlierGames(count, int(float(average or 0) + 0.5), best or 0)


def _in_year(moment: sa.ColumnElement[datetime], year: int) -> sa.ColumnElement[bool]:
    """The condition that a moment lies in this year, in the server's time zone.

    A game dated 31 December is stored as noon in UTC, when New Zealand has begun the next year.
    """

    def dated_the_last_day(of: int) -> sa.ColumnElement[bool]:
        day = date(of, 12, 31)
        return moment.between(clock.moment_of(day), clock.moment_of(day, 999_999))

    has_begun = (moment >= clock.start_of(year)) & ~dated_the_last_day(year - 1)
    return has_begun & ((moment < clock.start_of(year + 1)) | dated_the_last_day(year))


def _placed(seats: sa.Subquery) -> sa.ColumnElement[bool]:
    """The condition that a player stayed to the end. A leaver's card counts for nothing."""
    return seats.c.place.is_not(None)


def holds_record(seats: sa.Subquery) -> sa.ColumnElement[bool]:
    return _placed(seats) & _in_full(seats) & ~seats.c.computer


def _in_full(seats: sa.Subquery) -> sa.ColumnElement[bool]:
    """The condition that a card has all thirteen rounds, and no hint."""
    return ~seats.c.short & (seats.c.hints == 0)


def _who(
    connection: Connection, names: MergedNames, mine: sa.ColumnElement[bool], key: str
) -> tuple[str, bool, bool] | None:
    """A player's name, whether it is the computer's, and whether they have a page.

    None if another worker has just deleted their only game.
    """
    seats = names.seats
    rows = connection.execute(
        sa.select(seats.c.name, seats.c.computer, seats.c.game_id, seats.c.seat)
        .where(mine, names.played_by(key))
        .order_by(seats.c.finished_at.desc().nulls_last())
        .limit(_RECENT_GAMES)
    ).all()
    if not rows:
        return None
    name, computer, seat_in = rows[0].name, rows[0].computer, {it.game_id: it.seat for it in rows}
    return name, computer, not computer or _a_person_played(connection, seat_in)


def _a_person_played(connection: Connection, seat_in: dict[str, int]) -> bool:
    """Whether a person played any turn of these cards. `seat_in` has each seat by game id."""
    rows = connection.execute(sa.select(games.c.id, games.c.record).where(games.c.id.in_(seat_in)))
    found = ((record.read_or_none(text), seat_in[game_id] - 1) for game_id, text in rows.all())
    return any(game and game.own_rounds(seat) for game, seat in found)


def _rivalries(
    connection: Connection,
    seats: sa.Subquery,
    mine: sa.ColumnElement[bool],
    players: dict[str, Player],
) -> list[Rivalry]:
    """The head-to-head scores of these players with everyone they have met, the most met first."""
    # One row a game, paired up here, is several times faster than joining the table to itself.
    standing = seats.c.player + "\t" + sa.cast(seats.c.place, sa.Text)
    query = sa.select(func.aggregate_strings(standing, "\n")).where(mine)
    meetings: Counter[tuple[str, str]] = Counter()
    for table in connection.scalars(query.group_by(seats.c.game_id)).all():
        meetings.update(combinations(sorted(table.split("\n")), 2))
    scores: dict[tuple[str, str], list[int]] = {}
    for pair, count in meetings.items():
        (one, place), (other, against) = (each.split("\t") for each in pair)
        if one != other and (one in players or other in players):
            result = 2 if place == against else int(int(place) > int(against))
            scores.setdefault((one, other), [0, 0, 0])[result] += count
    rivals = {key: Rival(it.name, it.computer) for key, it in players.items()}
    if not rivals.keys() >= {key for pair in scores for key in pair}:
        rivals = _everyone(connection, seats) | rivals
    return [
        Rivalry(rivals[one], rivals[other], won, lost, tied)
        if won >= lost
        else Rivalry(rivals[other], rivals[one], lost, won, tied)
        for (one, other), (won, lost, tied) in sorted(
            scores.items(), key=lambda it: (-sum(it[1]), it[0])
        )
        if one in rivals and other in rivals  # Another worker may just have deleted a game.
    ]


def _everyone(connection: Connection, seats: sa.Subquery) -> dict[str, Rival]:
    query = sa.select(seats.c.player, seats.c.name, seats.c.computer).distinct()
    return {key: Rival(name, computer) for key, name, computer in connection.execute(query)}
