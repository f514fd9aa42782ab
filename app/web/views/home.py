"""The home page, with this device's games."""

from flask import Blueprint, render_template

from app.web import current
from app.web.current import cookie

_MOST_RESULTS = 3

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> str:
    games, notices = current.all_games()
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
    )
