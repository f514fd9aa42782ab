"""Past games: the shelf, a finished game's lasting link, the records and the spreadsheet."""

import re
from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import chain
from typing import TypeVar

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app.game.errors import BadRecord, Refused
from app.game.game import Game
from app.game.modes import MODES
from app.game.names import read_name
from app.game.words import Message
from app.history import renaming, shelf, spreadsheet, stats
from app.history.database import Unavailable
from app.web import habits, moves, owner, waiting_room
from app.web.errors import error_page
from app.web.forms import RenameForm
from app.web.store import cookie, saving
from app.web.store.saving import archive
from app.web.urls import to_table
from app.web.views.coach import review_page

T = TypeVar("T")

_A_WHILE = 20.0  # Seconds of patience, for work that grows with the shelf.

blueprint = Blueprint("history", __name__)


@blueprint.before_request
def only_under_a_trusted_name() -> ResponseReturnValue | None:
    if owner.may_open_shelf():
        return None
    why = Message(
        "The household’s games do not open under this address. If it is yours, add its name to"
        " TACTICS_TRUSTED_HOSTS. You can play on."
    )
    return error_page(400, Message("Past games are closed here"), why)


@blueprint.errorhandler(Unavailable)
def unavailable(trouble: Unavailable) -> ResponseReturnValue:
    return _render("unavailable", trouble=trouble.message), 503


@blueprint.get("/games")
def games() -> str:
    page = _page_number()
    copies, more = _ask(lambda database, mine: shelf.page(database, mine, page))
    if page > 1 and not copies:
        abort(404)
    # Resume opens a save that is still waiting, so that is what the list shows.
    copies = [save.copy if (save := archive().outbox.latest(it.id)) else it for it in copies]
    return _render("games", copies=copies, page=page, more=more, deleted="deleted" in request.args)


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
    with waiting_room.in_turn():
        game = _finished(game_id)
    return review_page(game, url_for(".results", game_id=game_id))


@blueprint.post("/games/<id:game_id>/resume")
def resume(game_id: str) -> Response:
    copy = _find(game_id)
    if copy.owner != owner.key():
        abort(404)
    saving.resume(game := _open(copy))
    return to_table(game.mode)


@blueprint.post("/games/<id:game_id>/delete")
def delete(game_id: str) -> Response:
    """Doing it twice does no harm."""
    if not (
        archive().delete(owner.key(), game_id)
        or _ask(lambda database, mine: shelf.was_deleted(database, mine, game_id))
    ):
        abort(404)
    if (here := cookie.current_game()) and here.id == game_id:
        cookie.forget()
    if "page" not in request.form:  # A program's post, which needs no word that it is gone.
        return redirect(url_for(".games"), 303)
    page = _page_number()
    if page > 1 and not _ask(lambda database, mine: shelf.page(database, mine, page))[0]:
        page -= 1
    return redirect(url_for(".games", page=page if page > 1 else None, deleted=1), 303)


@blueprint.get("/games.csv")
def csv() -> Response:
    room, ask, mine = waiting_room.room(), archive().ask, owner.key()

    def in_turn(work: Callable[[Connection], T]) -> T:
        with room.desk:
            return ask(work, _A_WHILE)

    def parts() -> Generator[bytes, None, None]:
        with room.place():
            yield from spreadsheet.stream(in_turn, mine)

    rest = parts()
    response = Response(
        chain([next(rest)], rest),  # A fault in the first part still gets its page.
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=tactics-games.csv"},
    )
    response.call_on_close(rest.close)
    return response


@blueprint.get("/stats")
def records(refused: Refused | None = None) -> str:
    page, mine, shown = _page_number(), owner.key(), request.args.get("mode")
    if shown not in (None, *MODES):
        abort(404)
    with waiting_room.in_turn():
        found = archive().ask(lambda database: stats.stats(database, mine, page, shown), _A_WHILE)
    if page > 1 and not found.players:
        abort(404)
    paging = {"page": page, "more": found.more, "shown": shown}
    return _render("stats", stats=found, form=RenameForm(), refused=refused, **paging)


@blueprint.post("/stats/rename")
def rename() -> ResponseReturnValue:
    form, mine, here = RenameForm(), owner.key(), cookie.current_game()
    try:
        moves.check_at(here)
        old, new = read_name(form.old.data or ""), read_name(form.new.data or "")
        changed = here and renaming.renamed(here, old, new)
        with waiting_room.in_turn():
            archive().ask(lambda database: renaming.rename(database, mine, old, new), _A_WHILE)
    except Refused as refused:
        return records(refused), 409 if isinstance(refused, saving.Stale) else 422
    if here and changed:  # The same change as its copy got, so the two stay level.
        with suppress(saving.Stale):
            saving.commit(here, changed)
    return redirect(url_for(".records"), 303)


def _ask(work: Callable[[Connection, str], T]) -> T:
    mine = owner.key()
    return archive().ask(lambda database: work(database, mine))


def _render(template: str, **values: object) -> str:
    values = {"trouble": archive().trouble, "current": cookie.current_game()} | values
    return render_template(f"history/{template}.html", **values)


def _page_number() -> int:
    if not re.fullmatch("[1-9][0-9]{0,5}", number := request.values.get("page", "1")):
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
