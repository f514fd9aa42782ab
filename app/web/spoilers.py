"""Keeping a challenge's dice from anyone who has yet to play them."""

from functools import partial

from sqlalchemy import Connection

from app.game.errors import NotYours
from app.game.game import Game
from app.game.words import Message
from app.storage import challenges, entries
from app.web.current import cookie
from app.web.storage import storage

NOT_YET = Message(
    "Everyone gets these same dice, so they show only once your own card is finished."
)


def hides_dice(game: Game) -> bool:
    """A device with no card may see them once nobody can start one."""
    if not game.challenge:
        return False
    ticket, session_game = cookie.ticket(), cookie.own_game_id()

    def hides(connection: Connection) -> bool:
        if cards := entries.on_device(connection, game.challenge, ticket, session_game):
            return not cards[0].finished
        challenge = challenges.get(connection, game.challenge)
        return bool(challenge and challenge.is_open)

    return storage().database.read(hides)


def check_dice_may_show(game: Game) -> None:
    if hides_dice(game):
        raise NotYours(NOT_YET)


def take_up(game: Game) -> None:
    """Before a card is resumed. Nobody with a card in play may look into another device's."""
    if game.over:
        check_dice_may_show(game)
    elif game.challenge:
        storage().database.write(partial(_take_up, game=game, ticket=cookie.ticket()))


def _take_up(connection: Connection, game: Game, ticket: str) -> None:
    in_play = [
        it for it in entries.on_device(connection, game.challenge, ticket) if not it.finished
    ]
    if in_play and game.id not in [it.game_id for it in in_play]:
        raise NotYours(NOT_YET)
    entries.take_up(connection, game.id, ticket)
