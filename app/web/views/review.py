"""Looking back at a finished game: the session's, or any that has a link."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from app.game.dice import faces_at
from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.turn import MAX_ROLLS
from app.web import live, waiting_room
from app.web.chart import Chart
from app.web.forms import RetryForm
from app.web.store.current import game_of
from app.web.urls import to_table

RETRY = f"/retry/<int(min=1, max=999):turn>/<int(min=1, max={MAX_ROLLS}):roll>"

blueprint = Blueprint("review", __name__, url_prefix="/play/<mode:mode>")


@blueprint.get("/review")
@live.follows_the_game
def review(mode: Mode) -> ResponseReturnValue:
    if not (game := game_of(mode)) or not game.over:
        return to_table(mode)
    return review_page(game, url_for("play.table", mode=mode.id))


@blueprint.get(RETRY)
def retry(mode: Mode, turn: int, roll: int) -> ResponseReturnValue:
    if not (game := game_of(mode)) or not game.over:
        return to_table(mode)
    return retry_page(game, url_for("play.table", mode=mode.id), turn, roll)


def review_page(game: Game, results: str) -> str:
    """The review's own pages lie under the address of the `results`."""
    waiting_room.await_solver(game.joker)
    with waiting_room.in_turn():
        return _review_page(game, results)


def _review_page(game: Game, results: str) -> str:
    from app.coach.chances import chances_by_turn, deciding_turn
    from app.coach.review import leaders, played_best, review

    reviews = review(game)
    # Of those who stayed, since fewer turns leave less room for luck.
    luckiest = leaders([reviews[seat].luck for seat in game.playing])
    by_turn = chances_by_turn(game) if game.playing[1:] else None
    return render_template(
        "coach/review.html",
        game=game,
        mode=game.mode,
        reviews=reviews,
        by_turn=by_turn,
        deciding=by_turn and deciding_turn(game, by_turn),
        chart=Chart.of_chances(game, by_turn) if by_turn else Chart.of_totals(game, reviews),
        rolled_best=[game.playing[nth] for nth in luckiest],
        played_best=played_best(game, reviews),
        results=results,
    )


def retry_page(game: Game, results: str, turn: int, roll: int) -> ResponseReturnValue:
    """That position, and the verdict on the move that the address names, if it names one."""
    if game.real_dice or turn > len(game.turns) or roll > len(game.turns[turn - 1].rolls):
        abort(404)
    waiting_room.await_solver(game.joker)
    from app.coach.advice import judge

    position, form, verdict, refused = game.as_it_stood(turn - 1, roll), RetryForm(), None, None
    try:
        position = form.holding(position)
        if box := form.checked().box.data:
            position.score(box)  # These two raise if the rules forbid the move.
            verdict = judge(position, box, ())
        elif form.roll.data is not None:
            position.roll(lambda *_: position.dice)
            verdict = judge(position, None, faces_at(position.dice, position.held))
    except Refused as fault:
        refused = fault
    values = {"game": position, "mode": game.mode, "verdict": verdict, "refused": refused}
    return render_template("coach/retry.html", results=results, **values), 422 if refused else 200
