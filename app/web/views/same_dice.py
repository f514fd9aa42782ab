"""What the pages of a challenge and of the daily game have in common."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import make_response, render_template, request
from sqlalchemy import Connection
from werkzeug import Response

from app import coach
from app.game import challenge
from app.game.errors import BadInput, NameTaken, NotYours, Refused
from app.game.game import Game
from app.game.modes import CLASSIC
from app.game.seats import Seat
from app.records import standings
from app.storage import challenges, saved_games
from app.storage.entries import name_hash
from app.web import current, dice, lobby_cookie, owner, slow_work
from app.web.challenge_figures import perfect_card
from app.web.current import cookie
from app.web.forms import NameForm
from app.web.game_view import GameView
from app.web.standings_view import StandingsView
from app.web.storage import storage
from app.web.table_page import accepted


def standings_page(
    template: str,
    view: StandingsView,
    refused: Refused | None,
    more: Callable[[], dict[str, object]] = dict,
) -> Response:
    """The page with the standings. A poll gets only the parts that can change, or else 304.

    `more` gives the template's further values, and is not called for a poll that gets 304.
    """
    is_a_poll = request.headers.get("Prefer") == "return=minimal"
    view = view.with_figures(may_wait=not is_a_poll)
    if not refused and request.if_none_match.contains_weak(view.version):
        return Response(status=304)
    values = {"view": view, "is_a_poll": is_a_poll, "own": current.own(), "refused": refused}
    response = make_response(render_template(template, mode=CLASSIC, **values, **more()))
    response.set_etag(view.version)
    return response


def enter(view: StandingsView) -> Response:
    """Start a card under the posted name, as the session's game."""
    # The database cannot tell that a challenge's dice can no longer be dealt, but the view can.
    if why := view.standings.why_closed:
        raise Refused(why)
    name, day = NameForm().read_name(), view.challenge.day
    if any(it.in_play and it.name_hash == name_hash(name) for it in view.cards):
        raise NameTaken("%(name)s has an unfinished card here. Carry on with that one.", name=name)
    entrant = {"name": name, "browser": owner.browser(), "ticket": cookie.ticket()}
    challenge_id, cap = view.challenge.id or dice.new_challenge_id(), storage().cap

    def work(connection: Connection) -> Game:
        made = challenges.make_daily(connection, day, challenge_id) if day else view.challenge
        return standings.enter(connection, made.id, cap=cap, **entrant)

    owner.keep_cookies()
    card = storage().database.write(work)
    lobby_cookie.remember(card.seats)
    coach.build_ahead(challenge.JOKER)
    return accepted(current.resume(card))


def comparison_page(view: StandingsView) -> str:
    """Two finished cards. `one` is this device's unless it is given, and `with` is Perfect's."""
    if not view.result:
        raise NotYours("To compare cards, you need a finished card of your own in the standings.")
    handles = request.args.get("one") or view.result.handle, request.args.get("with", "")
    one, other = (_card_of(view, handle) for handle in handles)
    both = challenge.side_by_side(one, other)
    return render_template(
        "challenge/compare.html",
        standings=view,
        handles=handles,
        view=GameView(both),
        game=both,
        mode=CLASSIC,
        parting=challenge.parting(one, other),
    )


def _card_of(view: StandingsView, handle: str) -> Game:
    if not handle:
        slow_work.await_solver(challenge.JOKER)
        if card := perfect_card(view.challenge.id):
            return card
    for entry in view.entries:
        if entry.handle == handle and entry.can_be_compared:
            saved = storage().database.read(partial(saved_games.get, game_id=entry.game_id))
            if saved and saved.game:
                return replace(saved.game, seats=(Seat(entry.name),))
    raise BadInput("There is no finished card under that name.")
