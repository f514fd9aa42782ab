"""The session's game, wherever it is kept."""

from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.history.archive import AT_ONCE
from app.history.database import Unavailable
from app.web.store import cookie, shared


def game_of(mode: Mode) -> Game | None:
    """Raises Unavailable if it is a shared one that cannot be reached."""
    if cookie.party_mode() not in (None, mode):
        return None
    game = party.game if (party := shared.party()) else cookie.own_game()
    return game if game and game.mode is mode else None


def known_game() -> Game | None:
    """For a page that only mentions the game, and must not wait for the database."""
    try:
        return party.game if (party := shared.party(AT_ONCE)) else cookie.own_game()
    except Unavailable:
        return None


def rights(game: Game) -> Rights:
    """This device's, in the session's game."""
    party = shared.party()
    return party.rights(shared.device_in(party)) if party else Rights.alone(game)
