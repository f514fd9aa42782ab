"""Drawing the page as it now stands, with a message when something was refused."""

from typing import NamedTuple

from flask import render_template, request

from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import BadRows, Kind
from app.history.shelf import Outcome
from app.web import saving
from app.web.forms import LobbyForm, SeatsForm
from app.web.session import current_game, game_of, last_save


class Entry(NamedTuple):
    """Real dice on their way in: what has been tapped or typed, and what it is for."""

    faces: str
    corrects: bool


def table(mode: Mode, refused: Refused | None = None) -> str:
    """The session's game if it is of this mode, else the lobby."""
    if not (game := game_of(mode)):
        return lobby(mode, refused)
    saved, records = saving.after_the_game(game) if game.over else (last_save(), [])
    return render_template(
        f"play/{game.phase}.html",
        game=game,
        mode=mode,
        refused=refused,
        saved=saved,
        records=records,
        entry=_entry(game) if game.dice_are_entered else None,
    )


def lobby(mode: Mode, refused: Refused | None = None) -> str:
    game = current_game()
    form = LobbyForm()
    rows = form.rows() or (list(game.seats[: mode.max_seats]) if game else [])
    rows += [("", Kind.HUMAN)] * (mode.max_seats - len(rows))
    can_save = last_save() != Outcome.AT_CAP and not saving.archive().trouble
    return render_template(
        "lobby.html",
        game=game,
        mode=mode,
        form=form,
        rows=rows,
        can_save=can_save,
        **_faults(refused),
    )


def seats(mode: Mode, refused: Refused | None = None) -> str:
    if not (game := game_of(mode)) or game.over:
        return table(mode, refused)
    typed = SeatsForm().rows()
    rows = typed if len(typed) == len(game.seats) else game.seats
    return render_template("play/seats.html", game=game, mode=mode, rows=rows, **_faults(refused))


def after_refusal(mode: Mode, refused: Refused) -> str:
    """The page that the refused form belongs on, with whatever was typed into it."""
    page = {"lobby.start": lobby, "lobby.reseat": seats}.get(request.endpoint or "", table)
    return page(mode, refused)


def _entry(game: Game) -> Entry:
    asked = "correct" in request.args or request.endpoint == "play.correct"
    corrects = bool(game.rolls) and (asked or not game.rolls_left)
    return Entry(request.values.get("faces", "")[:40], corrects)


def _faults(refused: Refused | None) -> dict[str, object]:
    return {"refused": refused, "faults": refused.faults if isinstance(refused, BadRows) else {}}
