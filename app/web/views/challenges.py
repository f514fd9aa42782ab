"""A challenge: making one, entering it, its standings, and what its organiser can do."""

import io
from collections.abc import Callable
from functools import partial

from flask import (
    Blueprint,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from app.game.errors import BadInput, NotYours, Refused
from app.game.words import Message
from app.party.invitation import read_code
from app.records import spreadsheet
from app.storage import challenges, entries
from app.web import dice
from app.web.current import cookie
from app.web.errors import error_page, status_of
from app.web.forms import NameForm
from app.web.standings_view import StandingsView, link_to
from app.web.storage import storage
from app.web.views import same_dice
from app.web.views.guests import unknown_code

_MOST_LISTED = 100

blueprint = Blueprint("challenges", __name__, url_prefix="/challenges")


@blueprint.get("")
def listed(refused: Refused | None = None) -> str:
    found = storage().database.read(
        partial(challenges.of_device, ticket=cookie.ticket(), most=_MOST_LISTED)
    )
    return render_template("challenge/list.html", challenges=found, refused=refused)


@blueprint.post("")
def make() -> Response:
    work = partial(
        challenges.make,
        challenge_id=dice.new_challenge_id(),
        organiser=cookie.ticket(),
        cap=storage().cap,
    )
    return redirect(link_to(storage().database.write(work)), 303)


@blueprint.get("/of/<id:challenge_id>")
def of_card(challenge_id: str) -> ResponseReturnValue:
    """Redirect to a challenge by its id, which is all that a card knows of it."""
    if challenge := storage().database.read(partial(challenges.get, challenge_id=challenge_id)):
        return redirect(link_to(challenge), 303)
    why = Message("Its organiser has deleted it. Your card stays yours, as an ordinary game.")
    return error_page(404, Message("This challenge is gone"), why)


@blueprint.get("/<code>")
def show(code: str, refused: Refused | None = None) -> Response:
    return same_dice.standings_page("challenge/challenge.html", _view(code), refused)


@blueprint.post("/<code>")
def enter(code: str) -> Response:
    return same_dice.enter(_view(code))


@blueprint.get("/<code>/compare")
def compare(code: str) -> str:
    return same_dice.comparison_page(_view(code))


@blueprint.get("/<code>/standings.csv")
def csv(code: str) -> Response:
    view, separator = _view(code).with_all_losses(), request.args.get("separator", ",")
    data = spreadsheet.of_standings(view.standings, separator)
    name = "tactics-standings.csv"
    return send_file(io.BytesIO(data), "text/csv", as_attachment=True, download_name=name)


@blueprint.post("/<code>/close")
def close(code: str) -> Response:
    return _organise(code, partial(challenges.set_closed, closed=True))


@blueprint.post("/<code>/open")
def reopen(code: str) -> Response:
    return _organise(code, partial(challenges.set_closed, closed=False))


@blueprint.post("/<code>/remove")
def remove(code: str) -> Response:
    form = NameForm()

    def work(connection: Connection, challenge_id: str) -> None:
        if not entries.remove(connection, challenge_id, name := form.read_name()):
            raise BadInput("Nobody called %(name)s is in this challenge.", name=name)

    return _organise(code, work, then=url_for(".show", code=code, removed=1))


@blueprint.post("/<code>/delete")
def delete(code: str) -> Response:
    return _organise(code, challenges.delete, then=url_for(".listed", deleted=1))


@blueprint.errorhandler(Refused)
def _show_refusal(refused: Refused) -> ResponseReturnValue:
    try:
        code = (request.view_args or {}).get("code")
        return show(code, refused) if code else listed(refused), status_of(refused)
    except HTTPException as unknown:  # The challenge has been deleted just now.
        return unknown


def _organise(code: str, work: Callable[[Connection, str], None], then: str = "") -> Response:
    if not (view := _view(code)).is_organiser:
        raise NotYours("Only the device that made this challenge can do that.")
    storage().database.write(lambda connection: work(connection, view.challenge.id))
    return redirect(then or view.link(), 303)


def _view(code: str) -> StandingsView:
    find = partial(challenges.with_code, code=(clean := read_code(code)))
    view = StandingsView.load(find) if clean.isascii() else None
    return view or abort(make_response(unknown_code(code)))
