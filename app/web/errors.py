"""Refusals and errors, as pages in the game's own look."""

from collections.abc import Callable

from flask import Blueprint, Flask, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from app.game.errors import NameTaken, NotYours, Refused, SeatTaken, Stale
from app.game.modes import Mode
from app.game.words import Message
from app.storage.faults import Unavailable
from app.web import current, links
from app.web.current import cookie
from app.web.current.base import Gone, NotAtTheTable
from app.web.security import MAX_BODY
from app.web.slow_work import Full, StillWorking

_STATUSES = {
    Stale: 409,
    SeatTaken: 409,
    NameTaken: 409,
    Gone: 409,
    NotYours: 403,
    NotAtTheTable: 403,
}
_NO_TOKEN = Message("This page is too old, or cookies are blocked. Allow cookies, and try again.")
_UNREAD = Message("The request could not be read, so nothing changed.")
_ERRORS = {
    400: (Message("That did not make sense"), _UNREAD),
    404: (Message("Nothing here"), Message("There is no page or game at this address.")),
    405: (Message("Not like that"), Message("This address does not take that kind of request.")),
    413: (
        Message("Too much at once"),
        Message("A form can hold %(size)s KB, so nothing changed.", size=MAX_BODY // 1024),
    ),
    500: (
        Message("A die fell off the table"),
        Message("Something went wrong on the server."),
    ),
}


def init_app(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(Unavailable, out_of_reach)
    app.register_error_handler(StillWorking, _still_working)
    app.register_error_handler(CSRFError, _bad_token)
    app.register_error_handler(HTTPException, http_error)


def show_refusals_on(blueprint: Blueprint, page: Callable[[Mode, Refused], str]) -> None:
    """Have this blueprint show every refused form on that page, as the game now stands."""

    def answer(refused: Refused, status: int) -> ResponseReturnValue:
        current.look_again()
        try:
            return page(requested_mode(), refused), status
        except Unavailable as trouble:
            return out_of_reach(trouble)

    @blueprint.errorhandler(Refused)
    def refused(refused: Refused) -> ResponseReturnValue:
        return answer(refused, status_of(refused))

    @blueprint.errorhandler(CSRFError)
    def bad_token(error: CSRFError) -> ResponseReturnValue:
        # A post from another site comes without the cookie. Answering it with a form would issue
        # a new cookie, over the one that holds the game.
        from_here = request.origin is None or request.origin.endswith(f"://{links.host()}")
        return answer(Refused(_NO_TOKEN), 400) if from_here else _bad_token(error)

    @blueprint.errorhandler(Unavailable)
    def unavailable(trouble: Unavailable) -> ResponseReturnValue:
        if request.method != "POST":
            return out_of_reach(trouble)
        return answer(Refused("That did not go through. %(cause)s", cause=trouble.message), 503)

    @blueprint.errorhandler(StillWorking)
    def still_working(reason: StillWorking) -> ResponseReturnValue:
        if request.method != "POST":
            return _still_working(reason)
        return answer(Refused("The computer is still thinking. Tap again in a moment."), 503)


def error_page(status: int, title: str, message: str) -> tuple[str, int]:
    return render_template("error.html", back=_way_back(), title=title, message=message), status


def status_of(refused: Refused) -> int:
    return _STATUSES.get(type(refused), 422)


def requested_mode() -> Mode:
    """The mode in the address of a route under /play/MODE."""
    mode: Mode = (request.view_args or {})["mode"]
    return mode


def _way_back() -> str | None:
    """A link back to the game. It does not load the game, since that may be what failed."""
    address, mode = request.args.get("game"), (request.view_args or {}).get("mode")
    if mode and address:
        return url_for("play.table", mode=mode.id, game=address)
    return url_for("play.table", mode=mode.id) if (mode := cookie.latest_mode()) else None


def _refused(refused: Refused) -> ResponseReturnValue:
    return error_page(status_of(refused), Message("That cannot be done"), refused.message)


def out_of_reach(trouble: Unavailable) -> ResponseReturnValue:
    """The page for something that cannot go on without the database, such as a shared game."""
    mode = (request.view_args or {}).get("mode")
    page = render_template("party/away.html", mode=mode, cause=trouble.message)
    return page, 503, {"Retry-After": "3"}


def _still_working(reason: StillWorking) -> ResponseReturnValue:
    page = render_template("working.html", back=_way_back())
    return page, 503 if isinstance(reason, Full) else 202, {"Refresh": "1", "Retry-After": "1"}


def _bad_token(_error: CSRFError) -> ResponseReturnValue:
    return error_page(400, Message("That did not go through"), _NO_TOKEN)


def http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    page, _ = error_page(status, *_ERRORS.get(status, _ERRORS[400]))
    return page, status, error.get_headers()
