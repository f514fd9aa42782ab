"""Past games: the shelf, and a finished game's own link."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from flask import abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from app.game import record
from app.game.errors import BadRecord, NotYours, Refused, Stale
from app.game.game import Game
from app.party.devices import Device
from app.party.party import NOT_AT_THE_TABLE, Party
from app.party.rights import FINAL
from app.records.merged_names import MergedNames
from app.storage import parties, saved_games, shelf
from app.storage.copies import SavedGame
from app.web import current, lobby_cookie, owner, slow_work
from app.web.current import cookie
from app.web.current.base import OUT_OF_DATE, Gone
from app.web.current.shared import SharedGame
from app.web.errors import status_of
from app.web.game_view import GameView
from app.web.storage import storage
from app.web.urls import to_page
from app.web.views.review import RETRY, Addresses, retry_page, review_page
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
    page = page_number()
    entries, more = read(partial(_page, number=page))
    if page > 1 and not entries and not refused:
        abort(404)
    listed = list(map(_listed, entries))
    deleted = "deleted" in request.args
    return render("games", listed=listed, page=page, more=more, deleted=deleted, refused=refused)


@blueprint.get("/games/names")
def names() -> list[str]:
    """Who played lately. The lobby's script asks once the page is up, so that it never waits."""
    entries, _ = read(partial(_page, number=1))
    return lobby_cookie.people(seat for it in entries if it.game for seat in it.game.seats)


@blueprint.get("/games/<id:game_id>")
def results(game_id: str) -> str:
    game = _finished(game_id)
    return render_template("history/results.html", view=GameView(game), game=game, mode=game.mode)


@blueprint.get("/games/<id:game_id>/review")
def review(game_id: str) -> str:
    with slow_work.in_turn():
        game = _finished(game_id)
    return review_page(GameView(game), addresses_of(game_id))


@blueprint.get(f"/games/<id:game_id>{RETRY}")
def retry(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    return retry_page(_finished(game_id), addresses_of(game_id), turn, roll)


@blueprint.post("/games/<id:game_id>/resume")
def resume(game_id: str) -> ResponseReturnValue:
    try:
        if shared := _party_or_salvage(game_id):
            shared.change_party(partial(Party.resume, household=_household()))
            current.enter(shared)
            return to_page(shared)
        saved = _saved(game_id)
        if saved.owner != owner.key() or not saved.record:
            abort(404)
        if saved.party:
            raise NotYours(FINAL)
        return to_page(current.resume(_readable(saved)))
    except Refused as refused:
        return games(refused), status_of(refused)


@blueprint.post("/games/<id:game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    """Doing it twice does no harm."""
    is_own, mine = game_id == _own_id(), owner.key()
    try:
        if not _delete_from_party(game_id, mine):
            if _saved(game_id).owner != mine:
                abort(404)
            state = request.form.get("state")
            storage().database.write(partial(_delete, mine=mine, game_id=game_id, shown=state))
    except Refused as refused:
        return games(refused), status_of(refused)
    storage().cap.reached = False
    if is_own:
        cookie.forget_own_game()
    page = page_number()
    if page > 1 and not read(partial(_page, number=page))[0]:
        page -= 1
    return redirect(url_for(".games", page=page if page > 1 else None, deleted=1), 303)


def addresses_of(game_id: str) -> Addresses:
    address = partial(url_for, game_id=game_id)
    results, review = address("past_games.results"), address("past_games.review")
    return Addresses(results, review, partial(address, "past_games.retry"))


def _page(connection: Connection, mine: str, number: int) -> tuple[list[shelf.Entry], bool]:
    entries, more = shelf.page(connection, mine, number)
    merged = MergedNames.of(connection, mine)
    return [it._replace(game=it.game and merged.applied_to(it.game)) for it in entries], more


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
    """The game, if a party has it. One that is damaged first becomes an ordinary game."""
    if party_id := read(partial(parties.listed_as, game_id=game_id)):
        try:
            party = storage().database.read(partial(parties.get, party_id=party_id))
            return SharedGame(party) if party else None
        except BadRecord:
            storage().database.write(partial(parties.salvage, party_id=party_id))
    return None


def _delete_from_party(game_id: str, mine: str) -> bool:
    """False if no party has the game, as when it has just gone on to the rematch."""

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
    """The row is checked under its lock, in case it is being finished or shared just now."""
    if saved := saved_games.get(connection, game_id, lock=True):
        if saved.party and not saved.finished:
            raise NotYours(NOT_AT_THE_TABLE)
        _check_state(saved.finished, shown)
    saved_games.delete(connection, mine, game_id)


def _check_state(finished: bool, shown: str | None) -> None:
    """Nobody deletes a result because an old page showed its game as unfinished."""
    if finished and shown == "unfinished":
        raise Stale("That game has been finished meanwhile, so it was not deleted.")


def _own_id() -> str | None:
    """The id that the device's own game has on the shelf."""
    return own.saved_id if (own := current.own()) else None


def _saved(game_id: str) -> SavedGame:
    """The latest copy, which is the waiting one if the database reads but does not write."""
    saved = read(lambda connection, _: saved_games.get(connection, game_id))
    waiting = storage().outbox.latest(game_id)
    if waiting and not (saved and (saved.deleted or saved.party)):
        return SavedGame.of(waiting)
    return saved or abort(404)


def _readable(saved: SavedGame) -> Game:
    if not saved.game:
        raise BadRecord(record.UNREADABLE)
    return saved.game


def _finished(game_id: str) -> Game:
    """Under the names that its own shelf gives the players, whoever reads it."""
    if not (saved := _saved(game_id)).finished:
        abort(404)
    merged = storage().database.read(partial(MergedNames.of, owner=saved.owner))
    return merged.applied_to(_readable(saved))


def _household() -> bool:
    return bool(current_app.config["HOUSEHOLD"])
