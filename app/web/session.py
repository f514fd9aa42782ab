"""The game in play, kept in the signed session cookie."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from flask import Flask, Response, after_this_request, current_app, request, session
from flask.json.tag import TaggedJSONSerializer
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import URLSafeTimedSerializer

from app.game import record
from app.game.dice import DiceSource, keyed_dice
from app.game.errors import BadRecord, IllegalMove, Refused
from app.game.game import Game
from app.game.modes import Mode
from app.history.shelf import Outcome

COOKIE_LIFETIME = timedelta(days=400)  # The longest that browsers allow.


class Stale(Refused):
    """The form came from a page that the game has since left behind."""


class _Utf8Json(TaggedJSONSerializer):
    """Flask escapes an emoji as twelve bytes, and twelve names of those overflow the cookie."""

    def dumps(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def loads(self, value: str) -> Any:
        return json.loads(value)


class _Cookie(SecureCookieSessionInterface):
    """Follows the request, so that one app serves plain http at home and https under a prefix."""

    serializer = _Utf8Json()

    def __init__(self, app: Flask) -> None:
        self._signing_serializer = super().get_signing_serializer(app)

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        return self._signing_serializer

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return cookie_path()


def cookie_path() -> str:
    return request.script_root or "/"


def set_lasting_cookie(name: str, value: str) -> None:
    """A cookie beside the session's, on the same terms."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=COOKIE_LIFETIME,
            path=cookie_path(),
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response


def init_app(app: Flask) -> None:
    app.session_interface = _Cookie(app)
    app.config.update(
        SESSION_COOKIE_NAME="tactics",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
        # Or a slow GET would put an older cookie back and undo a move. flash() would do the same.
        SESSION_REFRESH_EACH_REQUEST=False,
    )


def current_game() -> Game | None:
    return _stored(record.read)


def _stored(reader: Callable[[str], Game]) -> Game | None:
    """A game that cannot be read counts as none, and is left in the cookie."""
    try:
        return reader(str(session.get("game")))
    except BadRecord:
        return None


def game_of(mode: Mode) -> Game | None:
    game = current_game()
    return game if game and game.mode is mode else None


def at(game: Game | None) -> str:
    """Names the game and its revision, so that a form can say which page it came from."""
    return f"{game.id[:12]}.{game.revision}" if game else ""


def check_at(sent: str | None, game: Game | None) -> None:
    if (sent or "") != at(game):
        raise Stale("That page was out of date. This is how things stand now.")


def game_at(mode: Mode, sent: str | None) -> Game:
    """The game that a posted move is meant for."""
    game = _stored(record.parse)  # The move outdates the cards, so they are not added up yet.
    check_at(sent, game)
    if not game or game.mode is not mode:
        raise IllegalMove("No game of %(mode)s is in play. Start one here.", mode=mode.name)
    return game


def keep(game: Game, saved: Outcome | None = None) -> None:
    """`saved` is how the game's save went. The next move outdates that, but not a full server."""
    if not saved and last_save() == Outcome.AT_CAP:
        saved = Outcome.AT_CAP
    session.permanent = True
    session.update(game=record.write(game), saved=saved)


def last_save() -> str | None:
    return session.get("saved")


def forget() -> None:
    session.update(game="", saved=None)


def dice_source() -> DiceSource:
    return keyed_dice(current_app.config["SECRET_KEY"].encode(errors="replace"))
