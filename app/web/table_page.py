"""The page on which a game is played, and the answer to a move."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from flask import make_response, render_template, request
from sqlalchemy import Connection
from werkzeug import Response

from app import coach
from app.game.errors import Refused
from app.game.game import Game
from app.party.rights import Rights
from app.records import stats
from app.storage import browsers
from app.storage.faults import Unavailable
from app.web import owner, polls
from app.web.current.base import At, CurrentGame
from app.web.keypad import Entry, pad_asked_for, points_in_doubt
from app.web.play_view import PlayView
from app.web.standings_view import StandingsView
from app.web.storage import play_timeout, storage
from app.web.urls import to_page

T = TypeVar("T")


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
        PlayView(current, shows_hint=bool(advice) or _follows_a_hint(current)),
        Entry(request.values.get("faces", "")[:40], corrects),
        refused=refused,
        advice=advice,
        pad=pad_asked_for(game),
        points_in_doubt=points_in_doubt(game),
        replays=missed[-1:] == ["score"],
        same_turn=set(missed) == {"roll"} and _same_turn(game),
    )


def _follows_a_hint(current: CurrentGame) -> bool:
    """Whether this page answers a form that was refused, and must carry that form's mark on."""
    return bool((at := At.posted()).hinted) and at[:2] == current.at[:2]


def render(template: str, view: PlayView, refused: Refused | None = None, **values: object) -> str:
    """Draw one of the pages that extend play/base.html."""
    if refused and refused.message == view.went_on:
        view.went_on = None  # The alert says it already.
    return render_template(
        template, view=view, game=view.game, mode=view.mode, refused=refused, **values
    )


def _same_turn(game: Game) -> bool:
    """Whether the script already has this turn's sheet and menu, which a roll does not change."""
    return "Tactics-Same-Turn" in request.headers and game.phase == "turn"


def _draw(view: PlayView, entry: Entry, **values: Any) -> str:
    """Draw the page for the game's phase. A device with no seat gets the one for watching."""
    game, me = view.game, view.me
    corrects = bool(game.rolls) and (entry.corrects or not game.rolls_left)
    enters = game.dice_are_entered and me.moves
    page: str = "scorepad" if game.phase == "pass" and enters else game.phase
    return render(
        f"play/{page if me.seats or game.over else 'watch'}.html",
        view,
        slip=slip(game, me),
        records=_from_the_shelf(view, stats.fallen_records),
        earlier=_from_the_shelf(view, stats.earlier_games) if game.alone else None,
        standings=StandingsView.after(game) if game.is_handed_in else None,
        entry=Entry(entry.faces, corrects) if enters else None,
        **values,
    )


def slip(game: Game, me: Rights) -> object:
    """The last turn's worst choice, for someone alone with the coach, if the solver is ready."""
    alone = game.coach and len(game.people) == 1 and game.people[0] in me.seats
    ready = alone and not game.rolls and coach.is_built(game.joker, 0)
    return coach.slip(game, game.people[0]) if ready else None


def _from_the_shelf(view: PlayView, work: Callable[[Connection, str, Game], T]) -> T | None:
    """How a finished game compares with the shelf's others, if that can be told at once."""
    if view.game.over and (saved_id := view.saved_id):
        browser, game = owner.browser(), view.game.with_id(saved_id)
        with suppress(Unavailable):
            return storage().database.read_long(
                lambda it: work(it, browsers.shelf_of(it, browser), game), play_timeout()
            )
    return None
