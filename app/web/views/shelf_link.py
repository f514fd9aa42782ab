"""The private link that opens a browser's own shelf on another device."""

from flask import abort, current_app, redirect, url_for
from werkzeug import Response

from app.history import shelf
from app.web import owner, reach
from app.web.shelf_pages import ask, render, shelf_blueprint
from app.web.store import cookie, saving, shared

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
        return redirect(url_for("history.games"), 303)
    has_games = ask(lambda database, mine: shelf.page(database, mine, 1))[0]
    return render("switch", link=_own_link() if has_games else None)


@blueprint.post("/games/link/<id:token>")
def switch(token: str) -> Response:
    """The game in play stays with the shelf that it was begun on, if it has got that far."""
    if token != owner.token() and (cookie.party_id() or cookie.continues()):
        saving.put_away()
        shared.step_away()
        cookie.forget()
    owner.become(token)
    return redirect(url_for("history.games"), 303)


def _own_link() -> reach.Link:
    return reach.link_to(url_for(".offer", token=owner.token()))
