"""Past games: the shelf, and a finished game's own link."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.errors import BadRecord
from app.game.game import Game
from app.history import parties, shelf
from app.web import habits, owner, waiting_room
from app.web.shelf_pages import ask, page_number, render, shelf_blueprint
from app.web.store import cookie, saving, shared
from app.web.store.database import archive
from app.web.urls import to_table
from app.web.views.review import RETRY, retry_page, review_page

blueprint = shelf_blueprint("history")


@blueprint.get("/games")
def games() -> str:
    page = page_number()
    copies, more = ask(lambda database, mine: shelf.page(database, mine, page))
    if page > 1 and not copies:
        abort(404)
    # Resume opens a save that is still waiting, so that is what the list shows.
    copies = [save.copy if (save := archive().outbox.latest(it.id)) else it for it in copies]
    paging = {"page": page, "more": more, "deleted": "deleted" in request.args}
    in_play = ask(parties.copies_on_shelf)
    return render("games", copies=copies, in_play=in_play, here=_id_on_this_device(), **paging)


@blueprint.get("/games/names")
def names() -> list[str]:
    """Who played lately. The lobby's script asks once the page is up, so that it never waits."""
    copies, _ = ask(lambda database, mine: shelf.page(database, mine, 1))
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


@blueprint.get(f"/games/<id:game_id>{RETRY}")
def retry(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    return retry_page(_finished(game_id), url_for(".results", game_id=game_id), turn, roll)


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
    here = _id_on_this_device()
    if game_id == here and (party := shared.party()):
        party.check_may_delete(shared.device_in(party))
    if not (
        archive().delete(owner.key(), game_id)
        or ask(lambda database, mine: shelf.was_deleted(database, mine, game_id))
    ):
        abort(404)
    if game_id == here:
        cookie.forget()
    if "page" not in request.form:  # A program's post, which needs no word that it is gone.
        return redirect(url_for(".games"), 303)
    page = page_number()
    if page > 1 and not ask(lambda database, mine: shelf.page(database, mine, page))[0]:
        page -= 1
    return redirect(url_for(".games", page=page if page > 1 else None, deleted=1), 303)


def _id_on_this_device() -> str | None:
    if party := shared.party():
        return parties.copy_for(party, owner.key()).id
    return game.id if (game := cookie.own_game()) else None


def _find(game_id: str) -> shelf.Copy:
    return archive().find(game_id) or abort(404)


def _open(copy: shelf.Copy) -> Game:
    if not (game := copy.game()):
        raise BadRecord("This game's record is damaged, or from a newer version of Tactics.")
    return game


def _finished(game_id: str) -> Game:
    game = _open(_find(game_id))
    return game if game.over else abort(404)
