"""The signed session cookie: a game on one device, or the ticket to a shared one."""

import hashlib
from collections.abc import Callable, Sequence

from flask import session

from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.game.modes import MODES, Mode
from app.game.scoring import Box
from app.history.shelf import Outcome
from app.web.present import at

_STAMPS_AT_EACH_END = 8


def own_game(reader: Callable[[str], Game] = record.read) -> Game | None:
    """A game that cannot be read counts as none, and is left in the cookie."""
    try:
        return reader(str(session.get("game")))
    except BadRecord:
        return None


def party_id() -> str | None:
    """Of the shared game that the session is at, in place of a game of its own."""
    return session["party"][0] if "party" in session else None


def party_mode() -> Mode | None:
    return MODES[session["party"][1]] if "party" in session else None


def enter(party_id: str, mode: Mode) -> None:
    forget()
    session["party"] = [party_id, mode.id]


def last_save() -> Outcome | None:
    saved = session.get("saved")
    return Outcome(saved) if saved else None


def continues() -> tuple[str, ...]:
    """The stamp that the shelf last confirmed, and those of any saves since."""
    return tuple(session.get("continues", "").split())


def ticket() -> str:
    """Names this browser. It opens nothing without the signed session that it comes from."""
    return hashlib.sha256(str(session.get("csrf_token")).encode()).hexdigest()[:24]


def put(game: Game) -> None:
    session["game"] = record.write(game)
    session.pop("party", None)
    if "amended" in session and not amendment(game):
        del session["amended"]


def note_save(outcome: Outcome | None, stamps: Sequence[str] = ()) -> None:
    """Of too many stamps, the first stay, which name any branch, and the latest."""
    kept = (*stamps[:_STAMPS_AT_EACH_END], *stamps[_STAMPS_AT_EACH_END:][-_STAMPS_AT_EACH_END:])
    session.update(saved=outcome, continues=" ".join(kept))


def note_amendment(game: Game, seat: int, box: Box) -> None:
    session["amended"] = [at(game), seat, box]


def amendment(game: Game) -> tuple[int, Box] | None:
    """The seat and box, if amending them was the game's last move."""
    made_at, seat, box = session.get("amended") or ("", 0, "")
    return (seat, Box(box)) if made_at == at(game) and box in game.cards[seat].written else None


def forget() -> None:
    session["game"] = ""
    session.pop("party", None)
    note_save(None)
