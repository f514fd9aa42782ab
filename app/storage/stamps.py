"""Stamps. A stamp is a short hash of how a game stands between turns, so rolls leave it as it is.

Cookies and rows hold stamps, so what is hashed here can never change.
"""

import hashlib
from base64 import urlsafe_b64encode
from dataclasses import replace

from app.game.game import Game
from app.game.record import spell


def stamp(game: Game) -> str:
    """The game's stamp. It can be short, since it is only ever compared within one game."""
    seats = "\t".join(f"{seat.kind} {seat.name}" for seat in game.seats)
    text = f"{game.edits} {game.finishing} {sorted(game.left)}\n{seats}\n{spell(*game.turns)}"
    return urlsafe_b64encode(hashlib.sha256(text.encode()).digest()[:3]).decode()


def plays_on_from(game: Game, earlier: Game) -> bool:
    """Whether `game` is `earlier` with more turns played, and no other change."""
    return stamp(_after(game, len(earlier.turns))) == stamp(earlier)


def stamps_by_turn(game: Game) -> list[str]:
    """The stamps of this game and of every copy that it plays on from."""
    return [stamp(_after(game, turns)) for turns in range(len(game.turns) + 1)]


def fork_id(game_id: str, cause: str) -> str:
    """The id of a second game that comes from this one. Every worker derives the same."""
    return hashlib.sha256(f"{game_id} {cause}".encode()).hexdigest()[:32]


def _after(game: Game, turns: int) -> Game:
    return replace(game, turns=game.turns[:turns])
