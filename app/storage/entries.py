"""A challenge's entries: who has a card, and how far it has got. Each save of a card updates it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app import clock
from app.game.game import ROUNDS, Game
from app.game.names import name_key
from app.storage.browsers import hashed
from app.storage.schema import challenges, entries, games

_UPDATE = entries.update().where(entries.c.game_id == sa.bindparam("game"))


class Entry(NamedTuple):
    """A row of `entries`, where each field is explained."""

    game_id: str
    name: str
    name_hash: str
    ticket: str | None
    total: int
    turns: int
    lost: int | None

    @property
    def finished(self) -> bool:
        return self.turns == ROUNDS

    @property
    def in_play(self) -> bool:
        """Whether it is neither finished nor thrown away."""
        return not self.finished and self.ticket is not None

    @property
    def handle(self) -> str:
        """Names the entry in an address. The game's own id would open its results too."""
        return hashed(self.game_id)[:12]

    @property
    def can_be_compared(self) -> bool:
        """Whether it is finished, and its player has kept the game."""
        return self.finished and self.ticket is not None


_ALL = sa.select(*entries.c[Entry._fields])


def name_hash(name: str) -> str:
    return hashed(name_key(name))


def of_challenge(
    connection: Connection, challenge_id: str, owner: str | None = None
) -> list[Entry]:
    """A challenge's entries, the highest total first. `owner` narrows them to one shelf."""
    query = _ALL.where(entries.c.challenge == challenge_id)
    if owner:
        query = query.where(entries.c.owner == owner)
    best_first = query.order_by(entries.c.total.desc(), entries.c.turns, entries.c.name)
    return [Entry(*row) for row in connection.execute(best_first)]


def on_device(
    connection: Connection, challenge_id: str, ticket: str, session_game: str = ""
) -> list[Entry]:
    """This device's entries in a challenge, starting with that of whoever holds it now.

    That is the session's game if it is one of them, and otherwise the card that was played last.
    """
    in_session = entries.c.game_id == session_game
    query = _ALL.where(
        entries.c.challenge == challenge_id, in_session | (entries.c.ticket == ticket)
    )
    rows = connection.execute(query.order_by(in_session.desc(), entries.c.taken_up_at.desc()))
    return [Entry(*row) for row in rows]


def ticket_of(connection: Connection, game_id: str) -> str | None:
    """The ticket of the device that plays this card, if the card is in any standings."""
    query = sa.select(entries.c.ticket).where(entries.c.game_id == game_id)
    ticket: str | None = connection.scalar(query)
    return ticket


def losses(
    connection: Connection, game_ids: Iterable[str]
) -> tuple[dict[str, int], dict[str, str]]:
    """The stored losses of these cards, and the records of the finished ones that have none."""
    query = sa.select(entries.c.game_id, entries.c.lost, games.c.record)
    query = query.join_from(entries, games, games.c.id == entries.c.game_id)
    finished = query.where(entries.c.game_id.in_(list(game_ids)), entries.c.turns == ROUNDS)
    rows = connection.execute(finished).all()
    known = {row.game_id: row.lost for row in rows if row.lost is not None}
    return known, {row.game_id: row.record for row in rows if row.lost is None}


def add(connection: Connection, card: Game, owner: str, ticket: str) -> None:
    name = card.seats[0].name
    entry = Entry(card.id, name, name_hash(name), ticket, 0, 0, None)
    row = entry._asdict() | {
        "challenge": card.challenge,
        "owner": owner,
        "taken_up_at": clock.now(),
    }
    connection.execute(entries.insert(), row)


def note_progress(connection: Connection, card: Game) -> None:
    progress = {"total": card.cards[0].total, "turns": len(card.turns)}
    connection.execute(_UPDATE, {"game": card.id} | progress)


def follow_fork(connection: Connection, game_id: str, fork_id: str, owner: str) -> None:
    """When a card in play forks, its entry goes with the copy that has just been played."""
    in_play = _UPDATE.where(entries.c.turns < ROUNDS)
    connection.execute(in_play, {"game": game_id, "game_id": fork_id, "owner": owner})


def note_losses(connection: Connection, lost: Mapping[str, int]) -> None:
    """Store the points lost, by game. Writing in order keeps two workers from deadlocking."""
    connection.execute(
        _UPDATE, [{"game": game, "lost": points} for game, points in sorted(lost.items())]
    )


def take_up(connection: Connection, game_id: str, ticket: str) -> None:
    connection.execute(_UPDATE, {"game": game_id, "ticket": ticket, "taken_up_at": clock.now()})


def remove(connection: Connection, challenge_id: str, name: str) -> bool:
    """Take a name out of a challenge. Gives False if it was not there."""
    this = (entries.c.challenge == challenge_id) & (entries.c.name_hash == name_hash(name))
    return bool(connection.execute(entries.delete().where(this)).rowcount)


def note_deleted(connection: Connection, game_id: str, *, had_begun: bool) -> None:
    """Note that a card's game was deleted.

    Once a card has begun its name stays taken, or deleting it would buy a second try. The name
    stays in a challenge's standings, which are its organiser's, and leaves the daily game's.
    """
    this = entries.c.game_id == game_id
    if not had_begun:
        connection.execute(entries.delete().where(this))
    is_daily = sa.exists().where(
        challenges.c.id == entries.c.challenge, challenges.c.code.is_(None)
    )
    name = sa.case((is_daily, ""), else_=entries.c.name)
    connection.execute(entries.update().where(this).values(ticket=None, name=name))
