"""A page of Past games, under the merged names, with games from paper among the others."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from app.game.names import name_key
from app.records import paper
from app.records.merged_names import MergedNames, player_keys
from app.records.paper import PaperGame
from app.storage import challenges, shelf
from app.storage.challenges import Challenge


class Page(NamedTuple):
    entries: list[shelf.Entry]
    on_paper: dict[str, PaperGame]  # By id.
    challenges: dict[str, Challenge]  # Those of its cards, by id, unless they have been deleted.
    more: bool

    @property
    def people(self) -> list[str]:
        """The names on the page, the latest first. Some come more than once."""
        names: list[str] = []
        for entry in self.entries:
            if entry.game:
                names += [seat.name for seat in entry.game.seats if not seat.is_computer]
            elif game := self.on_paper.get(entry.id):
                names += [card.name for card in game.cards if not card.computer]
        return names


def page(connection: Connection, owner: str, number: int, player: str = "") -> Page:
    names = MergedNames.of(connection, owner)
    only = _games_of(connection, names, player) if player else None
    entries, more = shelf.page(connection, owner, number, only)
    ids = [entry.id for entry in entries if entry.on_paper]
    dealt_by = [it.game.challenge for it in entries if it.game and it.game.challenge]
    return Page(
        [it._replace(game=it.game and names.applied_to(it.game)) for it in entries],
        paper.get(connection, names, ids) if ids else {},
        challenges.with_ids(connection, dealt_by) if dealt_by else {},
        more,
    )


def _games_of(connection: Connection, names: MergedNames, player: str) -> shelf.Only:
    player = names.counts_as(player)
    finished = sa.select(names.seats.c.game_id).where(names.played_by(*player_keys(player)))
    in_play = [
        game_id
        for game_id, game in shelf.unfinished(connection, names.owner).items()
        if any(name_key(names.counts_as(seat.name)) == name_key(player) for seat in game.seats)
    ]
    return lambda game_id: game_id.in_(finished) | game_id.in_(in_play)
