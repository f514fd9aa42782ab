"""Adding past games: one by hand, or many from a spreadsheet."""

import secrets
from collections import Counter
from functools import lru_cache, partial
from typing import get_args

from flask import current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Connection
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from app.game.errors import BadInput, Refused
from app.game.seats import BadRows
from app.game.words import Message
from app.records import listing, paper
from app.records.importing import comparing, files, imports, reading
from app.records.importing.files import Row, Worksheet
from app.storage import saved_games
from app.storage.cap import NO_ROOM
from app.storage.stamps import fork_id
from app.web import owner, slow_work
from app.web.errors import error_page, http_error, status_of
from app.web.language import locale
from app.web.paper_forms import BadTotals, PaperGameForm
from app.web.storage import storage
from app.web.views.shelf_pages import read, render, shelf_blueprint

blueprint = shelf_blueprint("adding")


@blueprint.get("/games/add")
def by_hand(refused: Refused | None = None) -> str:
    return render(
        "add",
        form=PaperGameForm(),
        page_id=secrets.token_hex(16),
        people=list(dict.fromkeys(read(partial(listing.page, number=1)).people)),
        refused=refused,
        faults=refused.faults if isinstance(refused, BadRows) else {},
        bad_totals=refused.faults if isinstance(refused, BadTotals) else {},
    )


@blueprint.post("/games/add")
def add() -> ResponseReturnValue:
    """Add the game that was typed in."""
    form, mine, cap = PaperGameForm(), owner.key(), storage().cap

    def write(connection: Connection, game: paper.PaperGame, game_id: str) -> None:
        if not saved_games.get(connection, game_id):
            if not cap.has_room(connection):
                raise Refused(NO_ROOM)
            paper.add(connection, mine, [(game, {"id": game_id})])

    try:
        game = form.game()
        # A second tap comes to the same id. The same page with other figures is another game.
        game_id = fork_id(form.page_id.data or secrets.token_hex(16), f"{mine} {game}")
        owner.keep_cookies()
        storage().database.write(partial(write, game=game, game_id=game_id))
    except Refused as refused:
        return by_hand(refused), status_of(refused)
    return redirect(url_for("results.show", game_id=game_id, added=1), 303)


@blueprint.get("/games/import")
def upload(refused: Refused | None = None) -> str:
    limits = {"megabytes": files.MAX_MEGABYTES, "rows": files.MAX_ROWS}
    return render("import", imports=read(imports.listed), limits=limits, refused=refused)


@blueprint.post("/games/import")
def preview_or_confirm() -> ResponseReturnValue:
    """Show what is in a file, or add its games once that is confirmed.

    The file's rows travel in the preview's form, so that any worker can take the next step.
    """
    is_confirmed = "confirm" in request.form and "again" not in request.form
    storage().outbox.flush()
    try:
        with slow_work.in_turn():
            with slow_work.garbage_collection_paused():
                rows = _posted_rows()
                file_name, found = _read(rows, _posted_answers())
            if is_confirmed and not found.in_doubt:
                return _confirm(file_name, found)
            work = partial(comparing.compare, owner=owner.key(), found=found)
            new, known = storage().database.read_long(work)
            return render(
                "import_preview",
                file_name=file_name,
                rows=rows,
                reading=found,
                new=list(new.values()),
                known=known,
                people=Counter(card.name for game in new.values() for card in game.cards),
            )
    except Refused as refused:
        return upload(refused), status_of(refused)


@blueprint.post("/games/import/<id:import_id>/undo")
def take_back(import_id: str) -> Response:
    with slow_work.in_turn():
        imports.take_back(storage().database, owner.key(), import_id)
    return redirect(url_for("past_games.games", taken_back=1), 303)


@blueprint.errorhandler(RequestEntityTooLarge)
def too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    if request.endpoint != "adding.preview_or_confirm":
        return http_error(error)
    return error_page(413, Message("Too much at once"), files.TOO_LARGE)


def _confirm(file_name: str, found: reading.Reading) -> Response:
    _read.cache_clear()
    owner.keep_cookies()
    import_id = imports.add(storage().database, storage().cap, owner.key(), file_name, found)
    # With nothing new, as after a second tap, the import's own page lists what was added.
    page = (
        url_for("past_games.games", imported=import_id)
        if import_id
        else url_for(".upload", known=1)
    )
    return redirect(page, 303)


def _posted_answers() -> reading.Answers:
    """The preview's ticks if they came along, and otherwise the answers that it was drawn with."""
    form, prefix = request.form, "ticked_" if "has_ticks" in request.form else ""
    order = next((it for it in get_args(reading.Order) if it == form.get("order")), None)
    left_out = frozenset(form.getlist(f"{prefix}leave_out"))
    return reading.Answers(order, left_out, f"{prefix}fill_dates" in form)


def _posted_rows() -> str:
    """The file's name and rows, signed: from the upload, or as the preview has sent them back."""
    if (file := request.files.get("file")) and file.filename:
        _read.cache_clear()  # A date that was in the future may be past by now.
        name = "".join(filter(str.isprintable, file.filename))[-100:]
        return _signer().dumps([name, files.read(file.read(), locale().language)])
    return request.form.get("rows", "")


@lru_cache(maxsize=1)  # So that confirming the last preview need not read its rows again.
def _read(signed_rows: str, answers: reading.Answers) -> tuple[str, reading.Reading]:
    """The file's name, and the games in it."""
    try:
        name, sheets = _signer().loads(signed_rows)
    except BadData:
        raise BadInput("Choose a file first.") from None
    worksheets = [Worksheet(title, [Row(*it) for it in rows]) for title, rows in sheets]
    return name, reading.read(worksheets, answers)


def _signer() -> URLSafeSerializer:
    """Signs and compresses the rows. The signature stops a forged form that unpacks without end."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="import")
