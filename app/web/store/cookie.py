"""The game in play, kept in the signed session cookie."""

from collections.abc import Callable, Sequence

from flask import session

from app.game import record
from app.game.errors import BadRecord
from app.game.game import Game
from app.game.modes import Mode
from app.game.scoring import Box
from app.history.shelf import Outcome
from app.web.present import at

_STAMPS_AT_EACH_END = 8


def current_game(reader: Callable[[str], Game] = record.read) -> Game | None:
    """A game that cannot be read counts as none, and is left in the cookie."""
    try:
        return reader(str(session.get("game")))
    except BadRecord:
        return None


def game_of(mode: Mode) -> Game | None:
    game = current_game()
    return game if game and game.mode is mode else None


def last_save() -> Outcome | None:
    saved = session.get("saved")
    return Outcome(saved) if saved else None


def continues() -> tuple[str, ...]:
    """The stamp that the shelf last confirmed, and those of any saves since."""
    return tuple(session.get("continues", "").split())


def device() -> str:
    """The same for all of one browser's requests."""
    return str(session.get("csrf_token"))


def put(game: Game) -> None:
    session["game"] = record.write(game)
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
    note_save(None)
