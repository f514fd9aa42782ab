"""What all the pages that read a shelf have in common."""

import re
from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from app.game.words import Message
from app.storage.faults import Unavailable
from app.web import current, owner
from app.web.errors import error_page
from app.web.storage import storage

T = TypeVar("T")


def shelf_blueprint(name: str) -> Blueprint:
    blueprint = Blueprint(name, __name__)
    blueprint.before_request(_only_under_a_trusted_name)
    blueprint.register_error_handler(Unavailable, _unavailable)
    return blueprint


def read(work: Callable[[Connection, str], T]) -> T:
    """Try any waiting saves, and then call `work` with a connection and this visitor's shelf."""
    database, mine = storage().database, owner.key()
    storage().outbox.flush()
    return database.read(lambda it: work(it, mine))


def render(template: str, **values: object) -> str:
    values = {"trouble": storage().fault, "current": current.peek()} | values
    return render_template(f"history/{template}.html", **values)


def page_number() -> int:
    if not re.fullmatch("[1-9][0-9]{0,5}", number := request.values.get("page", "1")):
        abort(404)
    return int(number)


def _only_under_a_trusted_name() -> ResponseReturnValue | None:
    if owner.may_open_shelf():
        return None
    why = Message(
        "The household’s games do not open under this address. If it is yours, add its name to"
        " TACTICS_TRUSTED_HOSTS. You can play on."
    )
    return error_page(400, Message("Past games are closed here"), why)


def _unavailable(trouble: Unavailable) -> ResponseReturnValue:
    return render("unavailable", trouble=trouble.message), 503
