"""The private link that opens a browser's own shelf on another device."""

from flask import abort, current_app, redirect, url_for
from werkzeug import Response

from app.storage import shelf
from app.web import current, links, owner
from app.web.current import cookie
from app.web.views.shelf_pages import read, render, shelf_blueprint

blueprint = shelf_blueprint("shelf_link")


@blueprint.before_request
def _only_for_a_shelf_of_ones_own() -> None:
    if current_app.config["HOUSEHOLD"]:
        abort(404)


@blueprint.get("/games/link")
def show() -> str:
    owner.keep_cookie()
    return render("link", link=_own_link())


@blueprint.get("/games/link/<id:token>")
def offer(token: str) -> Response | str:
    if token == owner.token():
        return redirect(url_for("past_games.games"), 303)
    has_games = read(lambda database, mine: shelf.page(database, mine, 1))[0]
    return render("switch", link=_own_link() if has_games else None)


@blueprint.post("/games/link/<id:token>")
def switch(token: str) -> Response:
    """The game in play stays with the shelf that it was begun on, if it has got that far."""
    if token != owner.token() and (own := current.own()) and own.receipt:
        own.put_away()
        cookie.forget_own_game()
    owner.become(token)
    return redirect(url_for("past_games.games"), 303)


def _own_link() -> links.Link:
    return links.for_other_phones(url_for(".offer", token=owner.token()))
