"""The home page, with this device's games."""

import time
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, render_template
from sqlalchemy import Connection

from app import clock
from app.records import daily
from app.records.merged_names import MergedNames
from app.storage import browsers, challenges
from app.storage.challenges import Challenge
from app.storage.faults import Unavailable
from app.web import current, owner
from app.web.current import cookie
from app.web.storage import play_timeout, storage

_MOST_RESULTS = 3

blueprint = Blueprint("home", __name__)


class SameDice(NamedTuple):
    """What the page says of this device's challenges, and of its last player's daily games."""

    challenges: tuple[Challenge, ...] = ()
    streak: daily.Streak | None = None


@blueprint.get("/")
def show() -> str:
    deadline = time.monotonic() + play_timeout()
    games, notices = current.all_games(deadline)
    address = cookie.latest_party() or cookie.own_game_id()
    latest = next((it for it in games if it.address == address), None)
    in_play = [it for it in games if not it.game.over and it.takes_part]
    return render_template(
        "home.html",
        latest=latest,
        in_play=sorted(in_play, key=lambda it: not it.waits_for_this_device),
        ended=[it for it in games if it.game.over and (it is latest or it.may_have_ended_unseen)][
            :_MOST_RESULTS
        ],
        watched=[it for it in games if not (it.game.over or it.takes_part)],
        gone_on=[it for it in games if it.went_on],
        notices=notices,
        same_dice=_same_dice(deadline),
    )


def _same_dice(deadline: float) -> SameDice:
    ticket, browser, has_shelf = cookie.ticket(), owner.browser(), owner.may_open_shelf()

    def read(connection: Connection) -> SameDice:
        recent = tuple(
            it for it in challenges.of_device(connection, ticket, most=2) if not it.has_lapsed
        )
        if not (has_shelf and (name := daily.last_name_on(connection, ticket))):
            return SameDice(recent)
        names = MergedNames.of(connection, browsers.shelf_of(connection, browser))
        streaks = daily.streaks(daily.results(connection, names, name), clock.today())
        return SameDice(recent, streaks[0] if streaks else None)

    if cookie.is_known():
        with suppress(Unavailable):
            return storage().database.read(read, deadline - time.monotonic())
    return SameDice()
