"""What a shelf adds up to: the records and the spreadsheet."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import TypeVar

from flask import abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app.game.errors import Refused
from app.game.modes import MODES
from app.game.names import read_name
from app.records import merged_names, spreadsheet, stats
from app.records.merged_names import MergedNames
from app.web import owner, slow_work, spoilers
from app.web.errors import status_of
from app.web.forms import RenameForm
from app.web.storage import storage
from app.web.views.shelf_pages import page_number, read, render, shelf_blueprint

T = TypeVar("T")

_CSV_IN_MEMORY = 1024 * 1024  # Bytes. A longer one goes to a temporary file.

blueprint = shelf_blueprint("records")


@blueprint.get("/games.csv")
def csv() -> Response:
    """The shelf as CSV.

    It is written whole first, so that a fault cannot look like a short file.
    """
    queue, database, mine = slow_work.queue(), storage().database, owner.key()
    separator = request.args.get("separator", ",")
    storage().outbox.flush()
    hidden = spoilers.hidden_cards(mine)

    def in_turn(work: Callable[[Connection], T]) -> T:
        with queue.running:
            return database.read_long(work)

    with ExitStack() as unless_sent, queue.place():
        file = unless_sent.enter_context(SpooledTemporaryFile(_CSV_IN_MEMORY))
        for part in spreadsheet.stream(in_turn, mine, separator, hidden):
            file.write(part)
        unless_sent.pop_all()
    size = file.tell()
    file.seek(0)
    response = send_file(file, "text/csv", as_attachment=True, download_name="tactics-games.csv")
    response.content_length = size
    return response


@blueprint.get("/stats")
def records(refused: Refused | None = None) -> str:
    page, shown, year = page_number(), request.args.get("mode"), request.args.get("year") or None
    if shown not in (None, *MODES) or not re.fullmatch("(19|2[0-9])[0-9]{2}", year or "2000"):
        abort(404)
    names, years = read(MergedNames.of), read(stats.years)
    with slow_work.in_turn():
        hidden = spoilers.hidden_cards(names.owner)
        work = partial(
            stats.stats, names=names, page=page, mode=shown, year=int(year or 0), hidden=hidden
        )
        found = storage().database.read_long(work)
    if page > 1 and not found.players:
        abort(404)
    return render(
        "stats",
        stats=found,
        merges=names.merges,
        years=years,
        narrowed={"mode": shown, "year": year and int(year)},
        page=page,
        more=found.more,
        form=RenameForm(),
        refused=refused,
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
