"""Looking back at a finished game: the session's, or any that has a link."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from flask import abort, render_template
from flask.typing import ResponseReturnValue

from app import coach
from app.game.dice import faces_at
from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.turn import MAX_ROLLS
from app.web import current, slow_work
from app.web.chart import Chart
from app.web.current.base import CurrentGame
from app.web.forms import RetryForm
from app.web.game_view import GameView
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.urls import link_to, to_page
from app.web.views.game_pages import game_blueprint

if TYPE_CHECKING:
    from app.coach.advice import Verdict

RETRY = f"/retry/<int(min=1, max=999):turn>/<int(min=1, max={MAX_ROLLS}):roll>"

blueprint = game_blueprint("review")


class Addresses(NamedTuple):
    """The addresses of the pages that belong to one finished game."""

    results: str
    review: str
    retry: Callable[..., str]  # Given `turn` and `roll`.


@blueprint.get("/review")
@answers_polls
def review(mode: Mode) -> ResponseReturnValue:
    if not (played := current.load(mode)).game.over:
        return to_page(played)
    return review_page(PlayView(played), _addresses(played))


@blueprint.get(RETRY)
def retry(mode: Mode, turn: int, roll: int) -> ResponseReturnValue:
    if not (played := current.load(mode)).game.over:
        return to_page(played)
    return retry_page(attempt(played.game, turn, roll), addresses=_addresses(played))


def _addresses(played: CurrentGame) -> Addresses:
    return Addresses(
        link_to(played), link_to(played, "review.review"), partial(link_to, played, "review.retry")
    )


def review_page(view: GameView, addresses: Addresses) -> str:
    """The review of a finished game, for which the solver may first have to be built."""
    game = view.game
    slow_work.await_solver(game.joker)
    with slow_work.in_turn():
        reviews = coach.review_game(game)
        # Of those who stayed, since fewer turns leave less room for luck.
        luckiest = coach.leaders([reviews[seat].luck for seat in game.playing])
        by_turn = None if game.alone else coach.chances_by_turn(game)
        return render_template(
            "coach/review.html",
            view=view,
            game=game,
            mode=game.mode,
            reviews=reviews,
            by_turn=by_turn,
            deciding=by_turn and coach.deciding_turn(game, by_turn),
            chart=Chart.of_chances(game, by_turn) if by_turn else Chart.of_totals(game, reviews),
            rolled_best=[game.playing[nth] for nth in luckiest],
            played_best=coach.played_best(game, reviews),
            addresses=addresses,
        )


class Attempt(NamedTuple):
    """A position that is tried again, as the request's fields leave it."""

    position: Game
    verdict: "Verdict | None"  # If they name a move.
    refused: Refused | None

    @property
    def is_right(self) -> bool:
        return bool(self.verdict and self.verdict.grade == "best")


def attempt(game: Game, turn: int, roll: int) -> Attempt:
    """Set up that roll of that turn again, and judge the move that the request names."""
    if game.real_dice or turn > len(game.turns) or roll > len(game.turns[turn - 1].rolls):
        abort(404)
    slow_work.await_solver(game.joker)
    position, form, verdict = game.as_it_stood(turn - 1, roll), RetryForm(), None
    try:
        position = form.holding(position)
        played = game.turns[turn - 1].choices[roll - 1]
        if box := form.checked().box.data:
            position.score(box)  # These two raise if the rules forbid the move.
            verdict = coach.judge(position, (box, ()), played)
        elif form.roll.data is not None:
            position.roll(lambda *_: position.dice)
            verdict = coach.judge(position, (None, faces_at(position.dice, position.held)), played)
    except Refused as refused:
        return Attempt(position, None, refused)
    return Attempt(position, verdict, None)


def retry_page(
    tried: Attempt, template: str = "coach/retry.html", **values: object
) -> ResponseReturnValue:
    game, verdict, refused = tried
    values |= {"game": game, "mode": game.mode, "verdict": verdict, "refused": refused}
    return render_template(template, view=GameView(game), **values), 422 if refused else 200
