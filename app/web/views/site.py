"""The pages around the game: the rules, the language, the health check and the web manifest."""

import re
from contextlib import suppress

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from app.game.errors import BadInput
from app.game.game import ID_PATTERN
from app.game.modes import MODES, Mode
from app.game.words import Message
from app.storage.faults import Unavailable
from app.web import catalogues, current
from app.web.forms import LanguageForm, LobbyForm
from app.web.language import say
from app.web.lobby_draft import Draft
from app.web.play_view import PlayView
from app.web.polls import answers_polls
from app.web.storage import play_timeout, storage
from app.web.table_page import render
from app.web.templating import FELT

blueprint = Blueprint("site", __name__)


@blueprint.get("/play/<mode:mode>/rules")
@answers_polls
def rules(mode: Mode) -> str:
    form = LobbyForm()
    # What leads back to the lobby as it was: its fields, or with the script on, its way in.
    way = {"with": request.args["with"]} if "with" in request.args else None
    lobby = Draft.typed(form, mode).query() if form.rows() else way
    if not lobby and (playing := current.peek()) and playing.game.mode is mode:
        return render("rules.html", PlayView(playing))
    return render_template("rules.html", mode=mode, lobby=lobby)


@blueprint.post("/language")
def language() -> Response:
    """Set this device's language. That changes no game, so `at` is not checked."""
    form = LanguageForm()
    if not (tag := catalogues.nearest(form.lang.data or "")):
        raise BadInput("There is no such language. Pick one from the list.")
    catalogues.choose(tag)
    back = form.next.data or ""
    table = re.sub(rf"\?game={ID_PATTERN}\Z", "", back)
    if table not in [url_for("play.table", mode=mode) for mode in MODES]:
        back = url_for("home.show")
    return redirect(back, 303)


@blueprint.get("/healthz")
def health() -> Response:
    """Answer 200 as long as the process serves, since play goes on without the database."""
    if storage().cap.limit:  # Another worker may have stored the last game that there was room for.
        with suppress(Unavailable):
            storage().database.read_long(storage().cap.has_room, play_timeout())
    at_cap = storage().cap.reached and "New games are not saved: TACTICS_MAX_GAMES is reached."
    return jsonify(status="ok", saves=storage().fault or at_cap or "ok")


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": url_for("static", filename=f"icons/{size}.png"), "sizes": f"{size}x{size}"}
        for size in (192, 512)
    ]
    response = jsonify(
        name="Tactics",
        short_name="Tactics",
        description=say(Message("Five dice, thirteen boxes")),
        lang=catalogues.current(),
        dir=catalogues.LANGUAGES[catalogues.current()].text_direction,
        start_url=url_for("home.show"),
        display="standalone",
        background_color=FELT,
        theme_color=FELT,
        icons=[icon | {"type": "image/png", "purpose": "any maskable"} for icon in icons],
    )
    response.mimetype = "application/manifest+json"
    return response
