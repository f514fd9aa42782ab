"""The page on which a game is played, and the answer to a move."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import make_response, render_template, request
from sqlalchemy import Connection
from werkzeug import Response

from app import coach
from app.game.errors import Refused
from app.game.game import Game
from app.records.merged_names import MergedNames
from app.records.stats import FallenRecord, fallen_records
from app.storage.faults import Unavailable
from app.web import owner, polls
from app.web.current.base import CurrentGame
from app.web.keypad import Entry, pad_asked_for
from app.web.play_view import PlayView
from app.web.storage import play_timeout, storage
from app.web.urls import to_page


def accepted(current: CurrentGame) -> Response:
    """The answer to a move: a redirect, or the page itself if the script asks (RFC 7240)."""
    if request.headers.get("Prefer") != "return=representation":
        return to_page(current)
    view = PlayView(current)
    page = _draw(view, Entry("", corrects=False), replays=True, same_turn=_same_turn(view.game))
    response = make_response(page)
    response.content_location = view.table
    return response


def table_page(current: CurrentGame, refused: Refused | None = None, advice: object = None) -> str:
    game, missed = current.game, polls.missed()
    corrects = "correct" in request.args or request.endpoint == "scorepad.correct"
    return _draw(
        PlayView(current),
        Entry(request.values.get("faces", "")[:40], corrects),
        refused=refused,
        advice=advice,
        pad=pad_asked_for(game),
        replays=missed[-1:] == ["score"],
        same_turn=set(missed) == {"roll"} and _same_turn(game),
    )


def render(template: str, view: PlayView, refused: Refused | None = None, **values: object) -> str:
    """Any of the pages that extend play/base.html."""
    if refused and refused.message == view.went_on:
        view.went_on = None  # The alert says it already.
    return render_template(
        template, view=view, game=view.game, mode=view.mode, refused=refused, **values
    )


def _same_turn(game: Game) -> bool:
    """A roll changes neither the sheet nor the menu, and a script that has them says so."""
    return "Tactics-Same-Turn" in request.headers and game.phase == "turn"


def _draw(view: PlayView, entry: Entry, **values: Any) -> str:
    game, me = view.game, view.me
    corrects = bool(game.rolls) and (entry.corrects or not game.rolls_left)
    enters = game.dice_are_entered and me.moves
    page: str = "scorepad" if game.phase == "pass" and enters else game.phase
    return render(
        f"play/{page if me.seats or game.over else 'watch'}.html",
        view,
        slip=_slip(view),
        records=_fallen_records(view),
        entry=Entry(entry.faces, corrects) if enters else None,
        **values,
    )


def _slip(view: PlayView) -> object:
    """For someone who plays alone with the coach. A move never waits for the solver's table."""
    game = view.game
    alone = game.coach and len(game.people) == 1 and game.people[0] in view.me.seats
    ready = alone and not game.rolls and coach.is_built(game.joker, 0)
    return coach.slip(game, game.people[0]) if ready else None


def _fallen_records(view: PlayView) -> list[FallenRecord]:
    """Those that a finished game has broken, if they can be told at once."""

    def read(connection: Connection, mine: str, game: Game) -> list[FallenRecord]:
        return fallen_records(connection, MergedNames.of(connection, mine), game)

    if view.game.over and (saved_id := view.saved_id):
        work = partial(read, mine=owner.key(), game=view.game.with_id(saved_id))
        with suppress(Unavailable):
            return storage().database.read_long(work, play_timeout())
    return []
