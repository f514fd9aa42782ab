"""The daily game: that day's challenge, with only this shelf in its standings."""

from datetime import date, timedelta
from functools import partial

from flask import abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app import clock
from app.game.errors import Refused
from app.records import daily
from app.records.merged_names import MergedNames
from app.storage import challenges, entries
from app.storage.entries import Entry
from app.storage.faults import Unavailable
from app.web import lobby_cookie
from app.web.current import cookie
from app.web.errors import out_of_reach, status_of
from app.web.standings_view import StandingsView
from app.web.views import same_dice
from app.web.views.shelf_pages import read, shelf_blueprint

_NAMES_OFFERED = 4

blueprint = shelf_blueprint("daily")
blueprint.register_error_handler(Unavailable, out_of_reach)


@blueprint.get("/daily")
def show(refused: Refused | None = None) -> Response:
    view = _view()
    return same_dice.standings_page("challenge/daily.html", view, refused, partial(_history, view))


@blueprint.post("/daily")
def enter() -> Response:
    return same_dice.enter(_view())


@blueprint.get("/daily/compare")
def compare() -> str:
    return same_dice.comparison_page(_view())


@blueprint.errorhandler(Refused)
def _show_refusal(refused: Refused) -> ResponseReturnValue:
    return show(refused), status_of(refused)


def _history(view: StandingsView) -> dict[str, object]:
    today, ticket = clock.today(), cookie.ticket()

    def yesterdays_cards(connection: Connection, _owner: str) -> list[Entry]:
        yesterday = challenges.of_day(connection, today - timedelta(days=1))
        return entries.on_device(connection, yesterday.id, ticket)

    found = read(lambda it, owner: daily.results(it, MergedNames.of(it, owner)))
    names = [it for it in lobby_cookie.recall().names if not view.standings.is_taken(it)]
    return {
        "streaks": daily.streaks(found, today),
        "last_days": daily.last_days(found, today),
        "names": names[:_NAMES_OFFERED],
        "yesterdays": [] if view.challenge.has_lapsed else read(yesterdays_cards),
    }


def _view() -> StandingsView:
    """The standings of today, or of the earlier day that the address names."""
    day = request.args.get("day", clock.today(), date.fromisoformat)
    view = StandingsView.load(partial(challenges.of_day, day=day))
    return view if view and day <= clock.today() else abort(404)
