"""Telling whether one copy of a game continues another.

A stamp names how a game stands between turns. Rolls and holds leave it as it is.
"""

import hashlib
from base64 import urlsafe_b64encode
from dataclasses import replace

from app.game.game import Game
from app.game.record import spell


def stamp(game: Game) -> str:
    """Short, because a cookie holds several, and only ever compared within one game."""
    seats = "\t".join(f"{seat.kind} {seat.name}" for seat in game.seats)
    turns = ",".join(map(spell, game.turns))
    text = f"{game.edits} {game.finishing} {sorted(game.left)}\n{seats}\n{turns}"
    return urlsafe_b64encode(hashlib.sha256(text.encode()).digest()[:3]).decode()


def plays_on_from(game: Game, earlier: Game) -> bool:
    """Whether nothing lies between the two but more turns."""
    return stamp(_after(game, len(earlier.turns))) == stamp(earlier)


def stamps_on_the_way_to(game: Game) -> set[str]:
    """Of every copy that this one plays on from."""
    return {stamp(_after(game, turns)) for turns in range(len(game.turns) + 1)}


def branch_id(game_id: str, parted_at: str) -> str:
    """The id of the game that parted from this one at that stamp. Every worker finds the same."""
    return hashlib.sha256(f"{game_id} {parted_at}".encode()).hexdigest()[:32]


def _after(game: Game, turns: int) -> Game:
    return replace(game, turns=game.turns[:turns])
