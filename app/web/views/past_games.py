"""Past games: listing the shelf, and resuming or deleting a game on it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from app.game.errors import BadRecord, NotYours, Refused, Stale
from app.game.names import MAX_NAME, tidy
from app.game.seats import Seat
from app.party.devices import Device
from app.party.party import NOT_AT_THE_TABLE, Party
from app.party.rights import FINAL
from app.records import listing
from app.records.importing import imports
from app.storage import browsers, parties, saved_games, shelf
from app.web import current, lobby_cookie, owner, spoilers
from app.web.current import cookie
from app.web.current.base import DELETED, OUT_OF_DATE, Gone
from app.web.current.shared import SharedGame
from app.web.errors import status_of
from app.web.game_view import GameView
from app.web.storage import storage
from app.web.urls import to_page
from app.web.views.results import latest_copy, readable
from app.web.views.shelf_pages import page_number, read, render, shelf_blueprint

blueprint = shelf_blueprint("past_games")


class Listed(NamedTuple):
    """One game on the page, and what this device may do with it."""

    entry: shelf.Entry
    view: GameView | None
    here: bool  # Whether this device is playing it.
    may_resume: bool
    may_delete: bool


@blueprint.get("/games")
def games(refused: Refused | None = None) -> str:
    number, player = page_number(), _player()
    page = _page(number)
    if number > 1 and not page.entries and not refused:
        abort(404)
    imported = request.args.get("imported")
    signed_out = partial(browsers.was_signed_out, browser=owner.browser())
    return render(
        "games",
        listed=list(map(_listed, page.entries)),
        on_paper=page.on_paper,
        challenges=page.challenges,
        people=list(dict.fromkeys(page.people)),
        narrowed={"player": player or None},
        is_a_guest=owner.shelves().is_a_guest,
        was_signed_out=not page.entries and storage().database.read(signed_out),
        page=number,
        more=page.more,
        imported=imported and next((it for it in read(imports.listed) if it.id == imported), None),
        refused=refused,
    )


@blueprint.get("/games/names")
def names() -> list[str]:
    """The names in the latest games. The lobby's script asks for them, so the lobby never waits."""
    return lobby_cookie.people(map(Seat, _page(1).people))


@blueprint.post("/games/<id:game_id>/resume")
def resume(game_id: str) -> ResponseReturnValue:
    try:
        if shared := _party_or_salvage(game_id):
            shared.change_party(partial(Party.resume, household=_household()))
            current.enter(shared)
            return to_page(shared)
        saved = latest_copy(game_id)
        if saved.owner == owner.key() and saved.deleted:
            return games(Gone(DELETED)), 404
        if saved.owner != owner.key() or not saved.record:
            abort(404)
        if saved.party:
            raise NotYours(FINAL)
        spoilers.check_not_anothers(saved)
        if (game := readable(saved)).over:
            spoilers.check_dice_may_show(game)
        elif game.challenge:
            spoilers.take_up(game)
        return to_page(current.resume(game))
    except Refused as refused:
        return games(refused), status_of(refused)


@blueprint.post("/games/<id:game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    """Delete a game from this shelf. Doing it twice does no harm."""
    is_own, mine, latest = game_id == _own_id(), owner.key(), current.peek()
    try:
        if not _delete_from_party(game_id, mine):
            if (saved := latest_copy(game_id)).owner != mine:
                abort(404)
            spoilers.check_not_anothers(saved)
            state = request.form.get("state")
            storage().database.write(partial(_delete, mine=mine, game_id=game_id, shown=state))
    except Refused as refused:
        return games(refused), status_of(refused)
    if is_own:
        cookie.forget_own_game()
    if latest and not latest.game.over and (is_own or latest.game.id == game_id):
        lobby_cookie.remember_table(latest.game)
    page = page_number()
    if page > 1 and not _page(page).entries:
        page -= 1
    return redirect(
        url_for(".games", page=page if page > 1 else None, player=_player() or None, deleted=1), 303
    )


def _player() -> str:
    """The name that the list is narrowed to, if any."""
    return tidy(request.values.get("player", ""))[: 2 * MAX_NAME].replace("\0", "")


def _page(number: int) -> listing.Page:
    return read(partial(listing.page, number=number, player=_player()))


def _listed(entry: shelf.Entry) -> Listed:
    if entry.party:
        party, device = SharedGame(entry.party).seating()
        return Listed(
            entry,
            GameView(party.game),
            here=bool(party.device(device.ticket)),
            may_resume=party.may_resume(device, household=_household()),
            may_delete=party.may_delete(device, household=_household()),
        )
    # Resume opens a save that is still waiting, so that is what the list shows.
    game = waiting.game if (waiting := storage().outbox.latest(entry.id)) else entry.game
    here = entry.id == _own_id()
    return Listed(entry, GameView(game) if game else None, here, may_resume=True, may_delete=True)


def _party_or_salvage(game_id: str) -> SharedGame | None:
    """The shared game with this id, if there is one. A damaged one becomes an ordinary game."""
    if party_id := read(partial(parties.listed_as, game_id=game_id)):
        try:
            party = storage().database.read(partial(parties.get, party_id=party_id))
            return SharedGame(party) if party else None
        except BadRecord:
            storage().database.write(partial(parties.salvage, party_id=party_id))
    return None


def _delete_from_party(game_id: str, mine: str) -> bool:
    """Delete a shared game. Gives False if no party has it, as after a rematch has begun."""

    def change(party: Party, device: Device) -> Party:
        if parties.id_on_shelf(party, mine) != game_id:
            raise Gone(OUT_OF_DATE)
        after = party.delete(replace(device, owner=mine), household=_household())
        _check_state(party.game.over, request.form.get("state"))
        return after

    with suppress(Gone):
        if shared := _party_or_salvage(game_id):
            shared.change_party(change, delete_from=mine)
            return True
    return False


def _delete(connection: Connection, mine: str, game_id: str, shown: str | None) -> None:
    """Delete an ordinary game, after checking under its lock that it has not just changed."""
    if saved := saved_games.get(connection, game_id, lock=True):
        if saved.party and not saved.finished:
            raise NotYours(NOT_AT_THE_TABLE)
        _check_state(saved.finished, shown)
    saved_games.delete(connection, mine, game_id)


def _check_state(finished: bool, shown: str | None) -> None:
    """Raises Stale if the page showed as unfinished a game that now has a result."""
    if finished and shown == "unfinished":
        raise Stale("That game has been finished meanwhile, so it was not deleted.")


def _own_id() -> str | None:
    """The id that the device's own game has on the shelf."""
    return own.saved_id if (own := current.own()) else None


def _household() -> bool:
    """Whether this is a household's device. On a public site, a link has let it into that shelf."""
    return owner.key() == browsers.HOUSEHOLD
