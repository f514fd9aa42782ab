"""The rows of a finished game in the `seats` table, which records and the CSV add up."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from app.game.game import Game
from app.game.names import name_key
from app.game.scoring import BOXES, five_alike
from app.storage.schema import seats


def player_key(name: str, *, computer: bool) -> str:
    """The key that a player's results are added up under.

    Names match ignoring case, and a computer is kept apart from a person of the same name.
    """
    return f"{'computer' if computer else 'person'} {name_key(name)}"


def add(connection: Connection, game: Game, owner: str, finished_at: datetime) -> None:
    shared = {
        "game_id": game.id,
        "owner": owner,
        "finished_at": finished_at,
        "mode": game.mode.id,
        "joker": game.joker.id,
        "short": game.short,
        "alone": game.alone,
    }
    rows = [shared | _of_seat(game, seat) for seat in range(len(game.seats))]
    connection.execute(seats.insert(), rows)


def set_date(connection: Connection, game_id: str, finished_at: datetime | None) -> None:
    connection.execute(
        seats.update().where(seats.c.game_id == game_id), {"finished_at": finished_at}
    )


def remove(connection: Connection, game_id: str) -> None:
    connection.execute(seats.delete().where(seats.c.game_id == game_id))


def _of_seat(game: Game, seat: int) -> dict[str, Any]:
    card, name, computer = game.cards[seat], game.seats[seat].name, game.computer_played(seat)
    return {
        "seat": seat + 1,
        "player": player_key(name, computer=computer),
        "name": name,
        "computer": computer,
        "won": int(game.won(seat)),
        "place": game.places[seat] or None,
        "total": card.total,
        "upper_bonus": card.upper_bonus,
        "five_kind_bonus": card.five_kind_bonus,
        "five_kinds": sum(five_alike(turn.dice) for turn in game.turns_of(seat)),
        "hints": len(game.hinted_rounds(seat)),
        **{str(box): card.written.get(box) for box in BOXES},
    }
