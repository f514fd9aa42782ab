"""What a shelf adds up to: the records and the spreadsheet."""

from collections.abc import Callable, Generator
from functools import partial
from itertools import chain
from typing import TypeVar

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app import coach
from app.game.errors import Refused
from app.game.modes import MODES
from app.game.names import read_name
from app.records import merged_names, spreadsheet, stats
from app.records.merged_names import MergedNames
from app.web import owner, slow_work
from app.web.errors import status_of
from app.web.forms import RenameForm
from app.web.storage import storage
from app.web.views.past_games import addresses_of
from app.web.views.shelf_pages import page_number, read, render, shelf_blueprint

T = TypeVar("T")

blueprint = shelf_blueprint("records")


@blueprint.get("/games.csv")
def csv() -> Response:
    queue, database, mine = slow_work.queue(), storage().database, owner.key()
    storage().outbox.flush()

    def in_turn(work: Callable[[Connection], T]) -> T:
        with queue.running:
            return database.read_long(work)

    def parts() -> Generator[bytes, None, None]:
        with queue.place():
            yield from spreadsheet.stream(in_turn, mine)

    rest = parts()
    response = Response(
        chain([next(rest)], rest),  # A fault in the first part still gets its page.
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=tactics-games.csv"},
    )
    response.call_on_close(rest.close)
    return response


@blueprint.get("/stats")
def records(refused: Refused | None = None) -> str:
    page, shown = page_number(), request.args.get("mode")
    if shown not in (None, *MODES):
        abort(404)
    names = read(MergedNames.of)
    with slow_work.in_turn():
        work = partial(stats.stats, names=names, page=page, mode=shown)
        found = storage().database.read_long(work)
    if page > 1 and not found.players:
        abort(404)
    paging = {"page": page, "more": found.more, "shown": shown}
    return render(
        "stats", stats=found, merges=names.merges, form=RenameForm(), refused=refused, **paging
    )


@blueprint.get("/stats/player")
def player() -> str:
    name, names = read_name(request.args.get("name", "")), read(MergedNames.of)
    found = storage().database.read_long(partial(stats.own_games, names=names, name=name))
    for joker in {it.game.joker for it in found}:
        slow_work.await_solver(joker)
    with slow_work.in_turn():
        played = [coach.played(it.game, it.seat) for it in found]
    weakness = coach.weakness(played)
    return render(
        "player",
        name=found[-1].game.seats[found[-1].seat].name if found else name,
        played=played,
        dates=[it.date for it in found],
        weakness=weakness,
        addresses=weakness and addresses_of(weakness.played.game.id),
    )


@blueprint.post("/stats/rename")
def rename() -> ResponseReturnValue:
    form, database = RenameForm(), storage().database
    try:
        old, new = read_name(form.old.data or ""), read_name(form.new.data or "")
        storage().outbox.flush()
        with slow_work.in_turn():
            database.read_long(partial(merged_names.check, owner=owner.key(), old=old, new=new))
    except Refused as refused:
        return records(refused), status_of(refused)
    database.write(partial(merged_names.add, owner=owner.key(), old=old, new=new))
    return redirect(url_for(".records", renamed=1), 303)


@blueprint.post("/stats/unmerge/<int(max=2147483647):merge_id>")
def unmerge(merge_id: int) -> Response:
    storage().database.write(partial(merged_names.take_back, owner=owner.key(), merge_id=merge_id))
    return redirect(url_for(".records", unmerged=1), 303)
