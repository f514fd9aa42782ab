"""Refusals and errors, as pages in the game's own look."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from app.game.errors import NotYours, Refused, SeatTaken
from app.game.modes import Mode
from app.game.words import Message
from app.history.database import Unavailable
from app.web import pages
from app.web.security import MAX_BODY
from app.web.store import cookie
from app.web.store.current import known_game
from app.web.store.saving import Stale
from app.web.waiting_room import Full, StillWorking

_NO_TOKEN = Message("The form’s security token failed. Allow cookies, then try again.")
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
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(StillWorking, _still_working)
    app.register_error_handler(CSRFError, _bad_token)
    app.register_error_handler(HTTPException, _http_error)


def error_page(status: int, title: str, message: str) -> tuple[str, int]:
    words = {"status": status, "title": title, "message": message}
    return render_template("error.html", game=known_game(), **words), status


def status_of(refused: Refused) -> int:
    return {Stale: 409, SeatTaken: 409, NotYours: 403}.get(type(refused), 422)


def _posted_mode() -> Mode | None:
    return (request.view_args or {}).get("mode")


def _refused(refused: Refused) -> ResponseReturnValue:
    status = status_of(refused)
    if mode := _posted_mode():
        return _page_with(mode, refused, status)
    return error_page(status, Message("That cannot be done"), refused.message)


def _page_with(mode: Mode, refused: Refused, status: int) -> ResponseReturnValue:
    try:
        return pages.after_refusal(mode, refused), status
    except Unavailable as trouble:
        return _out_of_reach(trouble)


def _unavailable(trouble: Unavailable) -> ResponseReturnValue:
    """A shared game has no copy but the database's, so it waits for that."""
    if request.method == "POST" and (mode := _posted_mode()) and not cookie.party_id():
        refused = Refused("That did not go through. %(cause)s", cause=trouble.message)
        return pages.after_refusal(mode, refused), 503
    return _out_of_reach(trouble)


def _out_of_reach(trouble: Unavailable) -> ResponseReturnValue:
    page = render_template("party/away.html", mode=_posted_mode(), cause=trouble.message)
    return page, 503, {"Retry-After": "3"}


def _still_working(reason: StillWorking) -> ResponseReturnValue:
    if request.method == "POST" and (mode := _posted_mode()):
        busy = Refused("The computer is still thinking. Tap again in a moment.")
        return _page_with(mode, busy, 503)
    page = render_template("working.html", game=known_game())
    return page, 503 if isinstance(reason, Full) else 202, {"Refresh": "1", "Retry-After": "1"}


def _bad_token(_error: CSRFError) -> ResponseReturnValue:
    # A post from another site comes without the cookie. Answering it with a form would issue a
    # new cookie, over the one that holds the game.
    from_here = request.origin is None or request.origin.endswith(f"://{request.host}")
    if from_here and (mode := _posted_mode()):
        return _page_with(mode, Refused(_NO_TOKEN), 400)
    return error_page(400, Message("That did not go through"), _NO_TOKEN)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    page, _ = error_page(status, *_ERRORS.get(status, _ERRORS[400]))
    return page, status, error.get_headers()
