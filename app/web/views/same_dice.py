"""What the pages of a challenge and of the daily game have in common."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import make_response, render_template, request
from sqlalchemy import Connection
from werkzeug import Response

from app import coach
from app.game import challenge
from app.game.errors import BadInput, NotYours, Refused
from app.game.game import Game
from app.game.modes import CLASSIC
from app.game.names import name_key
from app.game.seats import Seat
from app.records import standings
from app.storage import saved_games
from app.storage.challenges import Challenge
from app.web import current, lobby_cookie, owner, slow_work, spoilers
from app.web.current import cookie
from app.web.forms import NameForm
from app.web.game_view import GameView
from app.web.standings_view import StandingsView, perfect_card
from app.web.storage import storage
from app.web.urls import to_page


def standings_page(
    template: str,
    view: StandingsView,
    refused: Refused | None,
    more: Callable[[], dict[str, object]],
) -> Response:
    """The script polls it by ETag, and gets only the parts that can change."""
    view.add_the_coachs_figures()
    if not refused and request.if_none_match.contains_weak(view.version):
        return Response(status=304)
    is_a_poll = request.headers.get("Prefer") == "return=minimal"
    page = render_template(
        template,
        view=view,
        mode=CLASSIC,
        is_a_poll=is_a_poll,
        own=current.own(),
        refused=refused,
        **more(),
    )
    response = make_response(page)
    response.set_etag(view.version)
    return response


def enter(find: Callable[[Connection], Challenge]) -> Response:
    """Start a card under the posted name, as the session's game."""
    name, browser, ticket, cap = (
        NameForm().read_name(),
        owner.browser(),
        cookie.ticket(),
        storage().cap,
    )
    owner.keep_cookies()
    card = storage().database.write(
        lambda it: standings.enter(it, find(it).id, name, browser, ticket, cap)
    )
    lobby_cookie.remember(card.seats, roll_off=lobby_cookie.recall().roll_off)
    coach.build_ahead(challenge.JOKER)
    return to_page(current.resume(card))


def comparison_page(view: StandingsView) -> str:
    """Two finished cards. `name` is this device's unless given, and `with` is Perfect's."""
    if not view.result:
        raise NotYours(spoilers.NOT_YET)
    one = _card_of(view, request.args.get("name") or view.result.name)
    other = _card_of(view, request.args.get("with", ""))
    both = challenge.side_by_side(one, other)
    return render_template(
        "challenge/compare.html",
        standings=view,
        view=GameView(both),
        game=both,
        mode=CLASSIC,
        parting=challenge.parting(one, other),
    )


def _card_of(view: StandingsView, name: str) -> Game:
    if not name:
        slow_work.await_solver(challenge.JOKER)
        if card := perfect_card(view.challenge.id):
            return card
    for entry in view.standings.entries:
        if name_key(entry.name) == name_key(name) and entry.can_be_compared:
            saved = storage().database.read(partial(saved_games.get, game_id=entry.game_id))
            if saved and saved.game:
                return replace(saved.game, seats=(Seat(entry.name),))
    raise BadInput("There is no finished card under that name.")
