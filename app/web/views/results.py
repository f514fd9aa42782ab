"""A finished game's own link, which anyone who has it may read. Only its shelf may change it."""

from dataclasses import replace
from functools import partial

from flask import abort, make_response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from app import clock
from app.game import record
from app.game.errors import BadRecord, Refused
from app.game.game import Game
from app.game.words import Message
from app.records import paper, stats
from app.records.merged_names import MergedNames
from app.storage import browsers, saved_games
from app.storage.copies import SavedGame
from app.storage.schema import PAPER
from app.web import owner, slow_work, spoilers
from app.web.current.base import DELETED
from app.web.errors import error_page, status_of
from app.web.game_view import GameView
from app.web.paper_forms import DateForm
from app.web.storage import storage
from app.web.views.review import RETRY, Addresses, attempt, retry_page, review_page
from app.web.views.shelf_pages import read, shelf_blueprint

blueprint = shelf_blueprint("results")


@blueprint.get("/games/<id:game_id>")
def show(game_id: str, refused: Refused | None = None) -> str:
    saved = _finished(game_id)
    is_ours = saved.owner == owner.key()
    values = {"saved": saved, "is_ours": is_ours, "form": DateForm(), "refused": refused}
    if saved.record == PAPER:

        def get(connection: Connection) -> dict[str, paper.PaperGame]:
            return paper.get(connection, MergedNames.of(connection, saved.owner), [game_id])

        on_paper = storage().database.read(get).get(game_id) or abort(404)
        return render_template("history/paper_results.html", game=on_paper, **values)
    game = _game(saved)
    earlier = read(partial(stats.earlier_games, game=game)) if game.alone and is_ours else None
    values |= {"view": GameView(game), "game": game, "mode": game.mode, "earlier": earlier}
    return render_template("history/results.html", why_hidden=spoilers.why_hidden(game), **values)


@blueprint.post("/games/<id:game_id>/date")
def correct_date(game_id: str) -> ResponseReturnValue:
    if (saved := _finished(game_id)).owner != owner.key():
        abort(404)
    try:
        day = DateForm().day(required=saved.record != PAPER)
    except Refused as refused:
        return show(game_id, refused), status_of(refused)
    if day != (saved.ended_at and clock.day_of(saved.ended_at)):  # The same day keeps its time.
        moment = clock.moment_of(day) if day else None
        storage().database.write(lambda it: saved_games.set_date(it, saved.owner, game_id, moment))
    return redirect(url_for(".show", game_id=game_id), 303)


@blueprint.get("/games/<id:game_id>/review")
def review(game_id: str) -> str:
    with slow_work.in_turn():
        game = to_look_back_at(game_id)
    return review_page(GameView(game), addresses_of(game_id))


@blueprint.get(f"/games/<id:game_id>{RETRY}")
def retry(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    return retry_page(
        attempt(to_look_back_at(game_id), turn, roll), addresses=addresses_of(game_id)
    )


def addresses_of(game_id: str) -> Addresses:
    address = partial(url_for, game_id=game_id)
    return Addresses(
        address("results.show"), address("results.review"), partial(address, "results.retry")
    )


def to_look_back_at(game_id: str) -> Game:
    """A finished game, for a page that shows its dice."""
    spoilers.check_dice_may_show(game := _game(_finished(game_id)))
    return game


def latest_copy(game_id: str) -> SavedGame:
    """A game's row, or its waiting save if there is one. Answers 404 if there is neither."""
    saved = read(lambda connection, _: saved_games.get(connection, game_id))
    waiting = storage().outbox.latest(game_id)
    if waiting and not (saved and (saved.deleted or saved.party)):
        shelf_of = partial(browsers.shelf_of, browser=waiting.owner)
        owned_by = saved.owner if saved else storage().database.read(shelf_of)
        return replace(SavedGame.of(waiting), owner=owned_by)
    return saved or abort(404)


def readable(saved: SavedGame) -> Game:
    if saved.record == PAPER:
        raise Refused("This game was played on paper, so only its scores are known.")
    if not saved.game:
        raise BadRecord(record.UNREADABLE)
    return saved.game


def _finished(game_id: str) -> SavedGame:
    if (saved := latest_copy(game_id)).deleted:
        abort(make_response(error_page(404, Message("Nothing here"), DELETED)))
    return saved if saved.finished else abort(404)


def _game(saved: SavedGame) -> Game:
    """The game, with its players under the merged names of the shelf that it is on."""
    merged = storage().database.read(partial(MergedNames.of, owner=saved.owner))
    return merged.applied_to(readable(saved))
