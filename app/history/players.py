"""Who is who from one game to the next."""

from app.game.game import Game
from app.game.names import name_key


def computer_played(game: Game, seat: int) -> bool:
    """Even one turn by the computer makes the card the computer's."""
    return any(turn.by_computer for turn in game.turns_of(seat))


def player_key(game: Game, seat: int) -> str:
    """Names match ignoring case, and a computer never passes for the person whose seat it took."""
    kind = "computer" if computer_played(game, seat) else "person"
    return f"{kind} {name_key(game.seats[seat].name)}"
