"""Links that let another browser into this one's shelf, and leaving such a shelf again."""

from collections.abc import Callable
from functools import partial

from flask import abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app.game.errors import Refused
from app.game.words import Message
from app.records import merged_names, same_games
from app.storage import browsers, parties, saved_games, shelf
from app.storage.browsers import Shelves
from app.storage.moving import move_shelf
from app.web import links, owner
from app.web.current.shared import this_device
from app.web.errors import error_page
from app.web.storage import storage
from app.web.views.shelf_pages import read, render, shelf_blueprint

blueprint = shelf_blueprint("shelf_link")


@blueprint.before_request
def _only_for_a_shelf_of_ones_own() -> None:
    if current_app.config["HOUSEHOLD"]:
        abort(404)
    owner.keep_cookies()


@blueprint.get("/games/link")
def show() -> str:
    browser = owner.browser()

    def new_link(connection: Connection) -> tuple[str, Shelves]:
        # A reset from another browser must find this one, to give it an empty shelf of its own.
        browsers.put(connection, browser, shelves := browsers.shelves_of(connection, browser))
        return browsers.new_link(connection, shelves.current), shelves

    secret, shelves = storage().database.write(new_link)
    link = links.for_other_phones(url_for(".offer", token=secret))
    return render("link", link=link, is_a_guest=shelves.is_a_guest)


@blueprint.post("/games/link/reset")
def reset() -> Response:
    device, cap = this_device(), storage().cap

    def work(connection: Connection) -> None:
        browsers.reset(connection, device.browser)
        parties.follow_browsers(connection, [device.owner], device, cap)

    storage().outbox.flush()
    storage().database.write(work)
    return redirect(url_for("past_games.games", withdrawn=1), 303)


@blueprint.post("/games/link/leave")
def leave() -> Response:
    return _change_shelf(lambda connection, shelves: shelves._replace(current=shelves.own))


@blueprint.get("/games/link/<token>")
def offer(token: str) -> ResponseReturnValue:
    if not (opened := storage().database.read(partial(browsers.opened_by, secret=token))):
        return _no_such_link()
    shelves = owner.shelves()
    if opened == shelves.current:
        return redirect(url_for("past_games.games"), 303)
    has_games = opened != shelves.own and read(lambda it, _: shelf.has_games(it, shelves.own))
    return render("switch", has_games=has_games)


@blueprint.post("/games/link/<token>")
def switch(token: str) -> ResponseReturnValue:
    """Move this browser to the link's shelf, and with `merge` its games too.

    A game from paper that both shelves have is kept only once.
    """
    if not (opened := storage().database.read(partial(browsers.opened_by, secret=token))):
        return _no_such_link()
    own = owner.shelves().own
    brings_games = request.form.get("merge") == "y" and own != opened
    find_doubles = partial(same_games.doubles, one=own, other=opened)
    doubles = storage().database.read_long(find_doubles) if brings_games else {}

    def enter(connection: Connection, shelves: Shelves) -> Shelves:
        for game_id, its_owner in doubles.items():
            saved_games.delete(connection, its_owner, game_id)
        if brings_games:
            merged_names.keep_from_spreading(connection, shelves.own, to=opened)
            move_shelf(connection, shelves.own, opened)
        return shelves._replace(current=opened)

    return _change_shelf(enter)


def _change_shelf(change: Callable[[Connection, Shelves], Shelves]) -> Response:
    """Move this browser to the shelves that `change` gives, unless that would lose games."""
    device, browser, cap = this_device(), owner.browser(), storage().cap

    def work(connection: Connection) -> None:
        before = browsers.shelves_of(connection, browser)
        after = change(connection, before)
        is_left_behind = before.current not in after and shelf.has_games(connection, before.current)
        if is_left_behind and browsers.is_last_in(connection, browser, before.current):
            raise Refused(
                "No other browser has these games, so they would be lost."
                " Open them on another phone first."
            )
        browsers.put(connection, browser, after)
        parties.follow_browsers(connection, before, device, cap)

    storage().outbox.flush()
    storage().database.write(work)
    return redirect(url_for("past_games.games"), 303)


def _no_such_link() -> tuple[str, int]:
    why = Message(
        "This link is mistyped, over a week old, or was withdrawn. Nothing has changed here."
        " Make a new one on a phone that has the games."
    )
    return error_page(404, Message("This link opens nothing"), why)
