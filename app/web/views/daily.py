"""The daily game: that day's challenge, with only this shelf in its standings."""

from datetime import date
from functools import partial

from flask import abort, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app import clock
from app.game.errors import Refused
from app.records import daily
from app.records.merged_names import MergedNames
from app.records.standings import CLOSED
from app.storage import challenges
from app.web import dice, lobby_cookie
from app.web.errors import status_of
from app.web.standings_view import StandingsView
from app.web.views import same_dice
from app.web.views.shelf_pages import read, shelf_blueprint

_NAMES_OFFERED = 4

blueprint = shelf_blueprint("daily")


@blueprint.get("/daily")
def show(refused: Refused | None = None) -> Response:
    view, today = _view(), clock.today()

    def history() -> dict[str, object]:
        found = read(lambda it, owner: daily.results(it, MergedNames.of(it, owner)))
        names = [it for it in lobby_cookie.recall().names if not view.standings.is_taken(it)]
        return {
            "streaks": daily.streaks(found, today),
            "last_days": daily.last_days(found, today),
            "names": names[:_NAMES_OFFERED],
        }

    return same_dice.standings_page("challenge/daily.html", view, refused, history)


@blueprint.post("/daily")
def enter() -> ResponseReturnValue:
    make = partial(challenges.make_daily, day=clock.today(), challenge_id=dice.new_challenge_id())
    try:
        if not _view().is_open:
            raise Refused(CLOSED)
        return same_dice.enter(make)
    except Refused as refused:
        return show(refused), status_of(refused)


@blueprint.get("/daily/compare")
def compare() -> ResponseReturnValue:
    try:
        return same_dice.comparison_page(_view())
    except Refused as refused:
        return show(refused), status_of(refused)


def _view() -> StandingsView:
    """Of today, or of the earlier day that the address names."""
    day = request.args.get("day", clock.today(), date.fromisoformat)
    view = StandingsView.load(partial(challenges.of_day, day=day))
    return view if view and day <= clock.today() else abort(404)
