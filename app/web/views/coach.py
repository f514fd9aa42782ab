"""The coach at the table."""

from flask import request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app import coach
from app.game.errors import IllegalMove
from app.game.game import Game
from app.game.modes import Mode
from app.party.rights import Rights
from app.web import current, slow_work
from app.web.forms import CoachForm
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.table_page import render, table_page
from app.web.urls import to_page
from app.web.views.game_pages import apply_move, game_blueprint, make_move

blueprint = game_blueprint("coach")


@blueprint.post("/coach")
def switch(mode: Mode) -> Response:
    def move(game: Game) -> Game:
        slow_work.prepare_solver(changed := game.with_coach(CoachForm().coach.data))
        return changed

    return make_move(mode, move, Rights.check_plays)


@blueprint.post("/hint")
def ask(mode: Mode) -> Response:
    """Mark the turn as hinted and lead to the hint, so that going back cannot unmark it."""

    def move(game: Game) -> Game:
        _await_coach(game)
        return game.with_hint()

    playing = apply_move(mode, move)
    return to_page(playing, "coach.hint", turn=len(playing.game.turns))


@blueprint.get("/hint")
def hint(mode: Mode) -> ResponseReturnValue:
    """Show the hint, unless the back button has led here in a later turn."""
    turn = len((playing := current.load(mode)).game.turns)
    if playing.game.phase != "turn" or request.args.get("turn", turn, int) != turn:
        return to_page(playing)
    playing.rights.check_turn()
    _await_coach(playing.game)
    return table_page(playing, advice=coach.advise(playing.game))


@blueprint.get("/chances")
@answers_polls
def chances(mode: Mode) -> ResponseReturnValue:
    if (playing := current.load(mode)).game.phase != "pass":
        return to_page(playing)
    _await_coach(playing.game)
    with slow_work.in_turn():
        found = coach.chances_now(playing.game)
    return render("play/sheet.html", PlayView(playing), chances=found)


def _await_coach(game: Game) -> None:
    if not game.coach:
        raise IllegalMove("This game has no coach. Turn it on in the Menu.")
    slow_work.await_solver(game.joker)
