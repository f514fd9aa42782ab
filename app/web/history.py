"""Past games: the shelf, a finished game's lasting link, the records and the spreadsheet."""

import re
from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app.game.errors import BadRecord
from app.game.game import Game
from app.history import shelf, spreadsheet, stats
from app.history.archive import A_MOMENT
from app.history.database import Unavailable
from app.web import habits, session
from app.web.coach import review_page
from app.web.saving import archive, owner, replace_game
from app.web.urls import to_table

T = TypeVar("T")

blueprint = Blueprint("history", __name__)


@blueprint.errorhandler(Unavailable)
def unavailable(trouble: Unavailable) -> ResponseReturnValue:
    current_app.logger.warning("Past games could not be shown. %s", trouble)
    return _render("unavailable", trouble=trouble), 503


@blueprint.get("/games")
def games() -> str:
    page = _page_number()
    copies, more = _ask(lambda database, mine: shelf.page(database, mine, page))
    if page > 1 and not copies:
        abort(404)
    return _render("games", copies=copies, page=page, more=more)


@blueprint.get("/games/names")
def names() -> list[str]:
    """Who played lately. The lobby's script asks once the page is up, so that it never waits."""
    copies, _ = _ask(lambda database, mine: shelf.page(database, mine, 1))
    games = filter(None, map(shelf.Copy.game, copies))
    return habits.people(seat for game in games for seat in game.seats)


@blueprint.get("/games/<id:game_id>")
def results(game_id: str) -> str:
    game = _finished(game_id)
    return render_template("history/results.html", game=game, mode=game.mode)


@blueprint.get("/games/<id:game_id>/review")
def review(game_id: str) -> str:
    return review_page(_finished(game_id), url_for(".results", game_id=game_id))


@blueprint.get("/games/<id:game_id>/<any(resume, delete):form>")
def restored_tab(game_id: str, form: str) -> Response:
    return _to_shelf()


@blueprint.post("/games/<id:game_id>/resume")
def resume(game_id: str) -> Response:
    copy = _find(game_id)
    if copy.owner != owner():
        abort(404)
    game, here = _open(copy), session.current_game()
    # The session may be ahead of its copy, and going back would buy a roll.
    if not (here and here.id == game.id and here.revision >= game.revision):
        replace_game(game)
    return to_table(game.mode)


@blueprint.post("/games/<id:game_id>/delete")
def delete(game_id: str) -> Response:
    if not archive().delete(owner(), game_id):
        abort(404)
    if (here := session.current_game()) and here.id == game_id:
        session.forget()
    return _to_shelf()


@blueprint.get("/games.csv")
def csv() -> Response:
    return Response(
        _ask(spreadsheet.as_csv, patience=20),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=tactics-games.csv"},
    )


@blueprint.get("/stats")
def records() -> str:
    page = _page_number()
    found = _ask(lambda database, mine: stats.stats(database, mine, page))
    if page > 1 and not found.players:
        abort(404)
    return _render("stats", stats=found, page=page, more=found.more)


def _ask(work: Callable[[Connection, str], T], patience: float = A_MOMENT) -> T:
    mine = owner()
    return archive().ask(lambda database: work(database, mine), patience)


def _render(template: str, **values: object) -> str:
    values = {"trouble": archive().trouble, "current": session.current_game()} | values
    return render_template(f"history/{template}.html", **values)


def _page_number() -> int:
    if not re.fullmatch("[1-9][0-9]{0,5}", number := request.args.get("page", "1")):
        abort(404)
    return int(number)


def _find(game_id: str) -> shelf.Copy:
    return archive().find(game_id) or abort(404)


def _open(copy: shelf.Copy) -> Game:
    if not (game := copy.game()):
        raise BadRecord("This game's record is damaged, or from a newer version of Tactics.")
    return game


def _finished(game_id: str) -> Game:
    game = _open(_find(game_id))
    return game if game.over else abort(404)


def _to_shelf() -> Response:
    return redirect(url_for(".games"), 303)
