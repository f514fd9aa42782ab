"""What a shelf adds up to: the records and the spreadsheet."""

from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import chain
from typing import TypeVar

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug import Response

from app.game.errors import Refused
from app.game.modes import MODES
from app.game.names import read_name
from app.history import renaming, spreadsheet, stats
from app.web import moves, owner, waiting_room
from app.web.errors import status_of
from app.web.forms import RenameForm
from app.web.shelf_pages import page_number, render, shelf_blueprint
from app.web.store import cookie, saving
from app.web.store.database import archive

T = TypeVar("T")

_A_WHILE = 20.0  # Seconds of patience, for work that grows with the shelf.

blueprint = shelf_blueprint("records")


@blueprint.get("/games.csv")
def csv() -> Response:
    room, ask, mine = waiting_room.room(), archive().ask, owner.key()

    def in_turn(work: Callable[[Connection], T]) -> T:
        with room.desk:
            return ask(work, _A_WHILE)

    def parts() -> Generator[bytes, None, None]:
        with room.place():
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
    page, mine, shown = page_number(), owner.key(), request.args.get("mode")
    if shown not in (None, *MODES):
        abort(404)
    with waiting_room.in_turn():
        found = archive().ask(lambda database: stats.stats(database, mine, page, shown), _A_WHILE)
    if page > 1 and not found.players:
        abort(404)
    paging = {"page": page, "more": found.more, "shown": shown}
    return render("stats", stats=found, form=RenameForm(), refused=refused, **paging)


@blueprint.get("/stats/player")
def player() -> str:
    name, mine = read_name(request.args.get("name", "")), owner.key()
    found = archive().ask(lambda database: stats.own_games(database, mine, name), _A_WHILE)
    for joker in {game.joker for _, game, _ in found}:
        waiting_room.await_solver(joker)
    from app.coach import progress  # Late, so that the other records never load NumPy.

    with waiting_room.in_turn():
        played = [progress.played(game, seat) for _, game, seat in found]
    return render(
        "player",
        name=found[-1][1].seats[found[-1][2]].name if found else name,
        played=played,
        copies=[copy for copy, *_ in found],
        weakness=progress.weakness(played),
    )


@blueprint.post("/stats/rename")
def rename() -> ResponseReturnValue:
    form, mine, here = RenameForm(), owner.key(), cookie.own_game()
    try:
        moves.check_own_at()
        old, new = read_name(form.old.data or ""), read_name(form.new.data or "")
        changed = here and renaming.renamed(here, old, new)
        with waiting_room.in_turn():
            archive().ask(lambda database: renaming.rename(database, mine, old, new), _A_WHILE)
    except Refused as refused:
        return records(refused), status_of(refused)
    if here and changed:  # The same change as its copy got, so the two stay level.
        with suppress(saving.Stale):
            saving.commit(here, changed)
    return redirect(url_for(".records", renamed=1 if "tell" in request.form else None), 303)
