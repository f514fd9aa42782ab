"""Refusals and errors, as pages in the game's own look."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from app.game.errors import Refused
from app.game.modes import Mode
from app.web import pages
from app.web.security import MAX_BODY
from app.web.session import Stale

_NO_TOKEN = "The form’s security token failed. Allow cookies, then try again."
_ERRORS = {
    400: ("That did not make sense", "The request could not be read, so nothing changed."),
    404: ("Nothing here", "There is no page or game at this address."),
    405: ("Not like that", "This address does not take that kind of request."),
    413: ("Too much at once", f"A form can hold {MAX_BODY // 1024} KB, so nothing changed."),
    500: ("A die fell off the table", "Something went wrong on the server. Your game is safe."),
}


def init_app(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(CSRFError, _bad_token)
    app.register_error_handler(HTTPException, _http_error)


def error_page(status: int, title: str, message: str) -> tuple[str, int]:
    return render_template("error.html", status=status, title=title, message=message), status


def _posted_mode() -> Mode | None:
    return (request.view_args or {}).get("mode")


def _refused(refused: Refused) -> ResponseReturnValue:
    status = 409 if isinstance(refused, Stale) else 422
    if mode := _posted_mode():
        return pages.after_refusal(mode, refused), status
    return error_page(status, "That cannot be done", str(refused))


def _bad_token(_error: CSRFError) -> ResponseReturnValue:
    # A post from another site comes without the cookie. Answering it with a form would issue a
    # new cookie, over the one that holds the game.
    from_here = request.origin is None or request.origin.endswith(f"://{request.host}")
    if from_here and (mode := _posted_mode()):
        return pages.after_refusal(mode, Refused(_NO_TOKEN)), 400
    return error_page(400, "That did not go through", _NO_TOKEN)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    page, _ = error_page(status, *_ERRORS.get(status, (error.name, str(error.description))))
    return page, status, error.get_headers()
