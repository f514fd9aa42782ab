"""Keeping a challenge's dice from those who have yet to play them, and its cards from others."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from app import clock
from app.game.errors import NotYours
from app.game.game import Game
from app.game.words import Message
from app.storage import challenges, entries, shelf
from app.storage.challenges import Challenge
from app.storage.copies import SavedGame
from app.storage.faults import Unavailable
from app.web.current import cookie
from app.web.storage import play_timeout, storage

_NOT_YET = Message("Only someone with a finished card in the standings can see these dice.")

_IDLE_MINUTES = 10  # A card that lies idle for this long may be on a device that has died.


def why_hidden(game: Game) -> Message | None:
    """Why this device may not see the dice of this finished game, if it may not."""
    ticket, session_game = cookie.ticket(), cookie.own_game_id()

    def why(connection: Connection) -> Message | None:
        challenge = challenges.get(connection, game.challenge)
        return _why_hidden(connection, challenge, ticket, session_game) if challenge else None

    return storage().database.read(why) if game.challenge and game.id != session_game else None


def hidden_cards(owner: str) -> set[str]:
    """The ids of all the cards on this shelf for which `why_hidden` would give a reason."""
    ticket, session_game = cookie.ticket(), cookie.own_game_id()

    def find(connection: Connection) -> set[str]:
        running = challenges.not_lapsed(connection)
        cards = shelf.challenge_cards(connection, owner) if running else {}
        hiding = {
            challenge_id
            for challenge_id in running.keys() & cards.values()
            if _why_hidden(connection, running[challenge_id], ticket, session_game)
        }
        return {card for card, challenge_id in cards.items() if challenge_id in hiding}

    return storage().database.read_long(find) - {session_game}


def check_dice_may_show(game: Game) -> None:
    if why := why_hidden(game):
        raise NotYours(why)


def check_not_anothers(saved: SavedGame) -> None:
    """Raises NotYours if this is an unfinished card that another device is playing.

    A whole class may share one shelf, where anyone could otherwise resume or delete it. Once it
    has lain idle it is free, except to a device whose own card it would spoil.
    """
    game, ticket = saved.game, cookie.ticket()
    if not (game and game.challenge) or game.over or game.id == cookie.own_game_id():
        return
    database = storage().database
    is_ours = database.read(partial(entries.ticket_of, game_id=game.id)) == ticket
    if is_ours or not database.read(partial(challenges.get, challenge_id=game.challenge)):
        return
    if clock.now() < saved.saved_at + timedelta(minutes=_IDLE_MINUTES):
        raise NotYours(
            "%(name)s is playing that card on another device. If that device has stopped working,"
            " try again in %(minutes)s minutes.",
            name=game.seats[0].name,
            minutes=_IDLE_MINUTES,
        )
    own = database.read(partial(entries.on_device, challenge_id=game.challenge, ticket=ticket))
    if unfinished := next((it for it in own if not it.finished), None):
        raise NotYours(_finish_first(unfinished.name))


def take_up(card: Game) -> None:
    """Note that this device has just resumed the card or scored. Play never waits long for it."""
    work = partial(entries.take_up, game_id=card.id, ticket=cookie.ticket())
    database = storage().database
    with suppress(Unavailable):
        database.writers.run(partial(database.transact, work), play_timeout())


def _why_hidden(
    connection: Connection, challenge: Challenge, ticket: str, session_game: str
) -> Message | None:
    if challenge.has_lapsed:
        return None
    if cards := entries.on_device(connection, challenge.id, ticket, session_game):
        return None if cards[0].finished else _finish_first(cards[0].name)
    return _NOT_YET if challenge.is_open else None


def _finish_first(name: str) -> Message:
    return Message(
        "Everyone gets these same dice, and %(name)s is still playing on this device."
        " Finish that card first.",
        name=name,
    )
