"""Which of a file's games a shelf has already."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app import clock
from app.game.names import name_key
from app.records import same_games
from app.records.importing.other_readings import other_readings
from app.records.importing.reading import Reading
from app.records.merged_names import MergedNames
from app.records.paper import PaperGame


class Compared(NamedTuple):
    """A file's games, by whether the shelf has them."""

    new: dict[str, PaperGame]  # By fingerprint.
    known: list[PaperGame]


def compare(connection: Connection, owner: str, found: Reading) -> Compared:
    """Sort a file's games into the new ones and those that the shelf already has."""
    names = MergedNames.of(connection, owner)
    in_file = [it.game for it in found.games]
    # Only a game from the same years can match. If the file has no dates, any one year will do.
    years = {game.ended_at.year for game in in_file if game.ended_at} or {clock.today().year}
    imported = same_games.as_imported(connection, owner)
    on_shelf = imported | same_games.as_they_are(
        connection, names, date(min(years), 1, 1), date(max(years), 12, 31), found.answers.left_out
    )
    imported_ids = set(imported.values())
    earlier = {mark for mark, game_id in on_shelf.items() if game_id in imported_ids}
    known = {
        *on_shelf,
        *connection.scalars(sa.select(names.seats.c.game_id).distinct()),
        *_came_in_otherwise(connection, names, found, earlier),
    }

    as_written = found.fingerprints
    as_merged = same_games.of_paper(in_file, names.counts_as) if names.merges else as_written
    result = Compared({}, [])
    marks = zip(as_written, as_merged, strict=True)
    for (game, exported_id), (written, merged) in zip(found.games, marks, strict=True):
        if known.isdisjoint([exported_id, written, merged]):
            result.new[written] = game
        else:
            result.known.append(game)
    if connection.scalar(sa.select(sa.exists().where(names.seats.c.finished_at.is_(None)))):
        result.known.extend(map(result.new.pop, _dated_since(result.new, in_file, known, names)))
    return result


def _came_in_otherwise(
    connection: Connection, names: MergedNames, found: Reading, earlier: set[str]
) -> set[str]:
    """The fingerprints of the file's games that an earlier import read with other answers.

    `earlier` has the fingerprints of the shelf's imported games.
    """
    if not earlier:
        return set()
    spellings = connection.scalars(sa.select(names.seats.c.name).distinct())
    players = {name_key(names.counts_as(name)) for name in spellings}
    readings = other_readings(
        [it.game for it in found.games],
        may_swap=bool(found.order),
        has_played=lambda name: name_key(names.counts_as(name)) in players,
    )
    return {
        fingerprint
        for games_then in readings
        for fingerprint, then in zip(
            found.fingerprints, same_games.of_paper(games_then), strict=True
        )
        if then in earlier
    }


def _dated_since(
    new: dict[str, PaperGame], in_file: list[PaperGame], known: set[str], names: MergedNames
) -> list[str]:
    """The keys of the new games that the shelf has with no date, as when a file has been mended.

    A game for one is never among them, since one total proves too little.
    """
    dated = {key: game for key, game in new.items() if game.ended_at and game.cards[1:]}
    undated = [game for game in in_file if not game.ended_at]
    without_dates = [*undated, *(game._replace(ended_at=None) for game in dated.values())]
    marks = same_games.of_paper(without_dates, names.counts_as)[len(undated) :]
    return [key for key, mark in zip(dated, marks, strict=True) if mark in known]
