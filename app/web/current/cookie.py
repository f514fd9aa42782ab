"""What the session cookie holds. docs/formats.md lists its keys."""

import hashlib

from flask import session

from app.game import record
from app.game.game import Game
from app.game.modes import MODES, Mode
from app.game.scoring import Box
from app.storage.copies import Copy
from app.storage.saved_games import Outcome
from app.web import lobby_cookie, owner
from app.web.current.base import At

_STAMPS_AT_EACH_END = 8


def ticket() -> str:
    """The id of this browser. It is of no use without the signed session that it comes from."""
    return hashlib.sha256(str(session.get("csrf_token")).encode()).hexdigest()[:24]


def is_known() -> bool:
    """Whether this browser has been here before."""
    return "csrf_token" in session


def own_game_id() -> str:
    return record.id_in(str(session.get("game")))


def own_copy() -> Copy | None:
    """The device's own game. One that cannot be read counts as none, and stays in the cookie."""
    if not (game := record.read_or_none(session.get("game"))):
        return None
    trail = tuple(session.get("continues", "").split())
    by_version_1 = last_save() == Outcome.SAVED and not trail
    return Copy(game, owner.browser(), trail, saved_by_version_1=by_version_1)


def last_save() -> Outcome | None:
    saved = session.get("saved")
    return Outcome(saved) if saved else None


def keep(copy: Copy, outcome: Outcome | None) -> None:
    """Store the device's own game in the session.

    A long trail is cut to its first stamps, which name any fork, and its last.
    """
    first, rest = copy.trail[:_STAMPS_AT_EACH_END], copy.trail[_STAMPS_AT_EACH_END:]
    trail = " ".join((*first, *rest[-_STAMPS_AT_EACH_END:]))
    session.update(game=record.write(copy.game), saved=outcome, continues=trail)
    lobby_cookie.forget_table()


def forget_own_game() -> None:
    session.update(game="", saved=None, continues="")


def amendment(game: Game) -> tuple[int, Box] | None:
    """The seat and box, if amending them was the game's last move."""
    made_at, seat, box = session.get("amended") or ("", 0, "")
    current = made_at == _revision_of(game) and box in game.cards[seat].written
    return (seat, Box(box)) if current else None


def note_amendment(game: Game, amended: tuple[int, Box] | None) -> None:
    if amended:
        session["amended"] = [_revision_of(game), *amended]
    else:
        session.pop("amended", None)


def latest_party(mode: Mode | None = None) -> str | None:
    """The party's id, if the game that the device last started, joined or resumed is shared."""
    party_id, mode_id = session.get("party") or ("", "")
    return party_id if party_id and mode in (None, MODES[mode_id]) else None


def latest_mode() -> Mode | None:
    """The mode of the game that the device last started, joined or resumed."""
    if latest_party():
        return MODES[session["party"][1]]
    return game.mode if (game := record.read_or_none(session.get("game"))) else None


def set_latest_party(party_id: str, mode: Mode) -> None:
    session["party"] = [party_id, mode.id]


def forget_latest_party() -> None:
    session.pop("party", None)


def _revision_of(game: Game) -> str:
    return str(At.of(game))
