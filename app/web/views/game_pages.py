"""What the routes under /play/MODE that need a game have in common."""

from collections.abc import Callable

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.game.errors import Refused
from app.game.game import Game
from app.game.modes import Mode
from app.party.rights import Rights
from app.web import current
from app.web.current.base import At, Check, CurrentGame, Move, NoGame
from app.web.errors import requested_mode, show_refusals_on, status_of
from app.web.table_page import accepted, table_page
from app.web.urls import to_mode
from app.web.views.lobby import lobby_page

Page = Callable[[CurrentGame, Refused], str]


def game_blueprint(name: str, page: Page = table_page) -> Blueprint:
    """A blueprint under /play/MODE that shows refusals on `page`, or in the lobby with no game."""
    blueprint = Blueprint(name, __name__, url_prefix="/play/<mode:mode>")

    def page_or_lobby(mode: Mode, refused: Refused) -> str:
        try:
            return page(current.load(mode), refused)
        except NoGame:
            return lobby_page(mode, refused)

    show_refusals_on(blueprint, page_or_lobby)
    blueprint.register_error_handler(NoGame, _no_game)
    return blueprint


def make_move(
    mode: Mode, move: Move, allowed: Check = Rights.check_turn, *, combines: bool = False
) -> Response:
    return accepted(apply_move(mode, move, allowed, combines=combines))


def apply_move(
    mode: Mode, move: Move, allowed: Check = Rights.check_turn, *, combines: bool = False
) -> CurrentGame:
    """Apply the move to the game that the form names. See `CurrentGame.apply`.

    A form from a page that showed a hint marks that turn too.
    """

    def marked(game: Game) -> Game:
        return move(game.with_hint() if At.posted().hinted and not combines else game)

    (playing := current.posted(mode)).apply(marked, allowed, combines=combines)
    return playing


def _no_game(missing: NoGame) -> ResponseReturnValue:
    if request.method == "POST":
        return lobby_page(requested_mode(), missing), status_of(missing)
    return to_mode(requested_mode(), game=request.args.get("game"))
