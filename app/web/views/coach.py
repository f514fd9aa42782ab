"""Hints and the review. The coach is imported late, so that a plain game never loads NumPy."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from app.game.errors import IllegalMove
from app.game.game import Game
from app.game.modes import Mode
from app.web import live, waiting_room
from app.web.chart import Chart
from app.web.store.current import game_of, rights
from app.web.urls import to_table

blueprint = Blueprint("coach", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/hint")
def hint(mode: Mode) -> ResponseReturnValue:
    game = game_of(mode)
    if not game or game.phase != "turn":
        return to_table(mode)
    rights(game).check_turn()
    if not game.coach:
        raise IllegalMove("This game has no coach. Tick “Coach” in the lobby to get hints.")
    waiting_room.await_solver(game.joker)
    from app.coach.hints import hints

    return render_template("coach/hint.html", game=game, mode=mode, hints=hints(game))


@blueprint.get("/review")
@live.follows_the_game
def review(mode: Mode) -> ResponseReturnValue:
    game = game_of(mode)
    if not game or not game.over:
        return to_table(mode)
    return review_page(game, to_table(mode).location)


def review_page(game: Game, results: str) -> str:
    waiting_room.await_solver(game.joker)
    with waiting_room.in_turn():
        return _review_page(game, results)


def _review_page(game: Game, results: str) -> str:
    from app.coach.review import leaders, review

    def best(figures: list[float]) -> list[int]:
        """Of those who stayed, since fewer turns leave less room for luck and for mistakes."""
        return [game.playing[nth] for nth in leaders([figures[seat] for seat in game.playing])]

    reviews = review(game)
    chart = Chart([each.expected for each in reviews])
    return render_template(
        "coach/review.html",
        game=game,
        mode=game.mode,
        reviews=reviews,
        chart=chart,
        rolled_best=best([each.luck for each in reviews]),
        played_best=best([-each.cost for each in reviews]),
        results=results,
    )
