"""End the game: finishing early, stopping for tonight, and throwing it away."""

from werkzeug import Response

from app.game import changes
from app.game.errors import Refused
from app.game.modes import Mode
from app.party.rights import Rights
from app.web import current, lobby_cookie
from app.web.current.base import CurrentGame
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.table_page import render, table_page
from app.web.urls import to_mode
from app.web.views.game_pages import game_blueprint, make_move


def ending_page(playing: CurrentGame, refused: Refused | None = None) -> str:
    game = playing.game
    if game.over or not playing.rights.plays:
        return table_page(playing, refused)
    ends_at_once = all(game.played[seat] == game.furthest for seat in game.playing)
    return render("play/end.html", PlayView(playing), ends_at_once=ends_at_once, refused=refused)


blueprint = game_blueprint("ending", ending_page)


@blueprint.get("/end")
@answers_polls
def show(mode: Mode) -> str:
    return ending_page(current.load(mode))


@blueprint.post("/finish")
def finish(mode: Mode) -> Response:
    return make_move(mode, changes.finish, Rights.check_plays)


@blueprint.post("/play-on")
def play_on(mode: Mode) -> Response:
    return make_move(mode, changes.play_on, Rights.check_plays)


@blueprint.post("/discard")
def discard(mode: Mode) -> Response:
    (playing := current.posted(mode)).discard()
    lobby_cookie.remember_table(playing.game)
    return to_mode(mode, deleted=1)
