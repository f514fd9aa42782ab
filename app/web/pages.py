"""Drawing the page as it now stands, with a message when something was refused."""

from typing import NamedTuple

from flask import make_response, render_template, request, url_for
from werkzeug import Response

from app.game.dice import FACES, POSITIONS, digits
from app.game.errors import BadInput, Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.seats import BadRows, Kind
from app.web import habits, owner
from app.web.draft import Draft
from app.web.forms import LobbyForm, SeatsForm
from app.web.store import saving
from app.web.store.cookie import current_game, game_of, last_save
from app.web.urls import to_table


class Entry(NamedTuple):
    """Real dice on their way in: what has been tapped or typed, and what it is for."""

    faces: str
    corrects: bool

    @property
    def one_to_go(self) -> bool:
        return sum(mark in digits(FACES) for mark in self.faces) + 1 >= len(POSITIONS)


def accepted(game: Game) -> Response:
    """The answer to a move: a redirect, or the page itself if the script asks (RFC 7240)."""
    if request.headers.get("Prefer") != "return=representation":
        return to_table(game.mode)
    response = make_response(_draw(game, Entry("", corrects=False), replays=True))
    response.content_location = url_for("play.table", mode=game.mode.id)
    return response


def table(mode: Mode, refused: Refused | None = None) -> str:
    """The session's game if it is of this mode, else the lobby."""
    if not (game := game_of(mode)):
        return lobby(mode, refused)
    corrects = "correct" in request.args or request.endpoint == "play.correct"
    return _draw(game, Entry(request.values.get("faces", "")[:40], corrects), refused=refused)


def lobby(mode: Mode, refused: Refused | None = None) -> str:
    game, form, usual = current_game(), LobbyForm(), habits.recall()
    if typed := bool(form.rows()):
        draft = Draft.typed(form, mode)
    else:
        draft = Draft.after(game, mode, roll_off=usual.roll_off).set_for(request.args.get("with"))
    named = [row.kind for row in draft.rows if row.name.strip() or row.is_computer]
    alone = named == [Kind.HUMAN] and mode.min_seats > 1 and isinstance(refused, BadInput)
    return render_template(
        "lobby/lobby.html",
        game=game,
        mode=mode,
        draft=draft,
        typed=typed,
        alone=alone and not isinstance(refused, BadRows),
        earlier_names=usual.names,
        focus=request.args.get("row", 1 if request.args.get("with") == "computer" else 0, int),
        last_save=last_save(),
        trouble=saving.archive().trouble,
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
    pages = {"lobby.start": lobby, "lobby.edit": lobby, "lobby.reseat": seats}
    return pages.get(request.endpoint or "", table)(mode, refused)


def _draw(game: Game, entry: Entry, **values: object) -> str:
    receipt = saving.standing(game)
    corrects = bool(game.rolls) and (entry.corrects or not game.rolls_left)
    return render_template(
        f"play/{game.phase}.html",
        game=game,
        mode=game.mode,
        receipt=receipt,
        has_link=receipt and receipt.outcome in saving.ON_THE_SHELF and owner.may_open_shelf(),
        records=saving.records_broken(game, receipt),
        entry=Entry(entry.faces, corrects) if game.dice_are_entered else None,
        **values,
    )


def _faults(refused: Refused | None) -> dict[str, object]:
    return {"refused": refused, "faults": refused.faults if isinstance(refused, BadRows) else {}}
