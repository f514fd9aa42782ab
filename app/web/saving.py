"""Copying the session's game to the visitor's shelf."""

import contextlib
import hashlib
import re
import secrets

from flask import Flask, current_app, g, request
from sqlalchemy import Connection

from app.game import record
from app.game.game import Game
from app.history.archive import AT_ONCE, Archive
from app.history.database import Database, Unavailable
from app.history.shelf import Outcome, find
from app.history.stats import FallenRecord, fallen_records
from app.web.session import current_game, forget, keep, last_save, set_lasting_cookie

_HOUSEHOLD = "household"
_OWNER_COOKIE = "tactics_owner"


def init_app(app: Flask) -> None:
    database = Database(app.config["DATABASE_URL"], app.config["INSTANCE"])
    cap = None if app.config["HOUSEHOLD"] else app.config["MAX_GAMES"]
    app.extensions["archive"] = Archive(database, cap)


def archive() -> Archive:
    found: Archive = current_app.extensions["archive"]
    return found


def owner() -> str:
    """Whose shelf this is. The cookie is random and unsigned, so it outlives a change of key."""
    if current_app.config["HOUSEHOLD"]:
        return _HOUSEHOLD
    # Hashed, so that a copy of the database opens nobody's shelf.
    return hashlib.sha256(_owner_token().encode()).hexdigest()[:32]


def keep_and_save(game: Game) -> None:
    keep(game, saved=_save(game))


def replace_game(game: Game) -> None:
    """Make this the session's game, once the one that it replaces is on the shelf."""
    old = current_game()
    # One that is already there is not saved again, or a deleted game would come back.
    saved = _save(old) if old and old.id != game.id and last_save() != Outcome.SAVED else None
    _renew_owner_cookie()
    forget()
    keep(game, saved if saved == Outcome.AT_CAP else None)


def after_the_game(game: Game) -> tuple[str | None, list[FallenRecord]]:
    """How a finished game's save stands and the records that it broke, if that is known at once."""
    mine = owner()

    def look(database: Connection) -> tuple[str | None, list[FallenRecord]]:
        copy = find(database, game.id)
        stored = copy and copy.record == record.write(game)
        return Outcome.SAVED if stored else saved, fallen_records(database, mine, game)

    saved = last_save()
    if not archive().trouble:
        with contextlib.suppress(Unavailable):
            return archive().ask(look, AT_ONCE)
    return saved, []


def _save(game: Game) -> Outcome:
    if _owner_token() != request.cookies.get(_OWNER_COOKIE):
        _renew_owner_cookie()
    return archive().save(game, owner())


def _owner_token() -> str:
    if "owner_token" not in g:
        sent = request.cookies.get(_OWNER_COOKIE, "")
        g.owner_token = sent if re.fullmatch("[0-9a-f]{32}", sent) else secrets.token_hex(16)
    return str(g.owner_token)


def _renew_owner_cookie() -> None:
    if not current_app.config["HOUSEHOLD"]:
        set_lasting_cookie(_OWNER_COOKIE, _owner_token())
