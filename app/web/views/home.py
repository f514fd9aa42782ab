"""The home page, with this device's games."""

from flask import Blueprint, render_template

from app.party.rights import Role
from app.web import current
from app.web.current import cookie
from app.web.current.base import CurrentGame

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> str:
    games, notices = current.all_games()
    address = cookie.latest_party() or cookie.own_game_id()
    latest = next((it for it in games if it.address == address), None)
    notices += [it.went_on for it in games if it.went_on]
    in_play = [it for it in games if not it.game.over and it.rights.role != Role.WATCHER]
    return render_template(
        "home.html",
        latest=latest,
        in_play=sorted(in_play, key=lambda it: not it.rights.moves),
        ended=[it for it in games if it.game.over and (it is latest or _is_news(it))],
        notices=notices,
    )


def _is_news(ended: CurrentGame) -> bool:
    """Whether it may have ended while this device was not looking."""
    return bool(ended.went_on or (ended.version and not ended.rights.final))
