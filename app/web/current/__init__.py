"""The game that this request is about.

A form names it in `at`, and an address in `?game=`. With neither, it is the game that this device
last started, joined or resumed.
"""

import re
import time
from contextlib import suppress
from functools import partial

from flask import g, request

from app.game.errors import Refused, Stale
from app.game.game import ID_PATTERN, Game
from app.game.modes import Mode
from app.game.words import Message
from app.storage import parties
from app.storage.cap import NO_ROOM
from app.storage.copies import Copy
from app.storage.faults import Unavailable
from app.storage.saved_games import Outcome
from app.web import owner
from app.web.current import cookie, session
from app.web.current.base import ID_IN_AT, OUT_OF_DATE, At, CurrentGame, Gone, NoGame
from app.web.current.session import SessionGame
from app.web.current.shared import NO_LONGER_HERE, SharedGame
from app.web.storage import play_timeout, storage


def load(mode: Mode) -> CurrentGame:
    """The request's game, which is read only once.

    Raises NoGame if there is none, or Unavailable for a shared game while the database is away.
    """
    if "current_game" not in g:
        g.current_game = _find(mode, timeout=None)
    current: CurrentGame | None = g.current_game
    if not current or current.game.mode is not mode:
        raise NoGame("No game of %(mode)s is in play. Start one here.", mode=mode.name)
    return current


def posted(mode: Mode) -> CurrentGame:
    """`load` for a form, which must never act on another game than the one that it names."""
    if not (current := load(mode)).is_named_by(At.posted()):
        raise Stale(OUT_OF_DATE)
    return current


def polled(at_least: int) -> SharedGame:
    """The shared game that a poll asks about, from this process's cache."""
    party_id = _address() or cookie.latest_party()
    shared = SharedGame.at_the_table(
        storage().party_cache.get(party_id, at_least) if party_id else None
    )
    g.current_game = shared
    return shared


def peek() -> CurrentGame | None:
    """The request's game or None, for a page that only mentions it and must not wait long."""
    with suppress(NoGame, Unavailable):
        if "current_game" not in g:
            g.current_game = _find(None, play_timeout())
        current: CurrentGame | None = g.current_game
        return current
    return None


def look_again() -> None:
    """Forget the loaded game, so that the page for a refusal shows it as it now stands."""
    g.pop("current_game", None)
    g.pop("own_game", None)


def own() -> SessionGame | None:
    """The game that starting or resuming another would replace."""
    with suppress(NoGame, Unavailable):
        if isinstance(current := _from_session(), SessionGame) and current.takes_part:
            return current
    return None


def start(game: Game) -> CurrentGame:
    return SessionGame.begin(Copy(game, owner.browser()), None, replaces=own())


def start_apart(game: Game) -> CurrentGame:
    """Start a game that is shared from the beginning. The device's own game is left alone."""
    _, shared = SharedGame.start(Copy(game, owner.browser()), apart=True)
    if not shared:
        raise Refused(NO_ROOM)
    return shared


def resume(game: Game) -> CurrentGame:
    """Take up a game from the shelf. If the session has it already, it keeps its turn in play."""
    if (here := own()) and here.saved_id == game.id:
        cookie.forget_latest_party()
        return here
    copy = session.confirmed(Copy(game, owner.browser()))
    return SessionGame.begin(copy, Outcome.SAVED, replaces=here)


def enter(shared: SharedGame) -> None:
    """Make a shared game the latest, and drop any copy of it from before it was shared."""
    shared.make_latest()
    with suppress(NoGame, Unavailable):
        if isinstance(_from_session(), SharedGame):
            cookie.forget_own_game()


def all_games(deadline: float) -> tuple[list[CurrentGame], list[Message]]:
    """Every game that this device has, and a message for any that cannot be opened."""
    games: list[CurrentGame] = []
    notices = []
    with suppress(NoGame, Unavailable):
        games += filter(None, [_from_session()])
    try:
        of_device = partial(parties.of_device, ticket=cookie.ticket(), or_id=cookie.latest_party())
        time_left = deadline - time.monotonic()
        found = storage().database.read(of_device, time_left) if cookie.is_known() else []
    except Unavailable:
        found = []
        if cookie.latest_party():
            notices.append(Message("Your shared games cannot be loaded just now. Nothing is lost."))
    if None in found:
        notices.append(Message("One of your shared games is damaged."))
    games += [SharedGame(party) for party in found if party and party.device(cookie.ticket())]
    return list({it.address: it for it in games}.values()), notices


def _find(mode: Mode | None, timeout: float | None) -> CurrentGame | None:
    """Load the game that the form or the address names, or else the device's latest.

    `timeout` is for a shared game. The device's own never waits longer than PLAY_TIMEOUT.
    """
    if request.method == "POST":
        at = At.posted()
        if at.party:
            return SharedGame.load(_checked(at.party), timeout)
        if at.game and at.game == cookie.own_game_id()[:ID_IN_AT]:
            return _from_session()
    elif address := _address():
        return (
            _from_session()
            if address == cookie.own_game_id()
            else SharedGame.load(address, timeout)
        )
    if not (party_id := cookie.latest_party(mode)):
        return _from_session()
    try:
        return SharedGame.load(party_id, timeout)
    except Gone:
        if (current := own()) and mode in (None, current.game.mode):
            return current
        raise


def _from_session() -> CurrentGame | None:
    """The session's game, which may turn out to have been shared since."""
    if "own_game" not in g:
        copy = cookie.own_copy()
        g.own_game = copy and session.load(copy, play_timeout())
    current: CurrentGame | None = g.own_game
    return current


def _address() -> str | None:
    address = request.args.get("game")
    return _checked(address) if address else None


def _checked(address: str) -> str:
    if not re.fullmatch(ID_PATTERN, address):
        raise Gone(NO_LONGER_HERE)
    return address
