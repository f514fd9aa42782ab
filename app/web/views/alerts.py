"""Turning alerts on and off, and the service worker that shows them. Only the script asks here."""

import json
import re
from functools import partial

from flask import Blueprint, abort, current_app, jsonify, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from app.game.errors import BadInput, NotYours
from app.hosts import host_name
from app.settings import ROOT
from app.storage import subscriptions
from app.storage.subscriptions import Subscription
from app.web import catalogues, links, push
from app.web.current import cookie
from app.web.storage import storage

_KEY = re.compile("[A-Za-z0-9_-]{22,87}={0,2}")
_IDS = re.compile("[a-z0-9.]{0,80}")

blueprint = Blueprint("alerts", __name__)


@blueprint.before_request
def _only_with_the_extra() -> None:
    if not push.IS_INSTALLED:
        abort(404)


@blueprint.post("/alerts/key")
def key() -> Response:
    database = storage().database
    private = database.read(subscriptions.key) or database.write(
        partial(subscriptions.keep_key, new=push.new_key())
    )
    return jsonify(key=push.public_key(private))


@blueprint.post("/alerts/on")
def turn_on() -> Response:
    """Store this device's subscription.

    The script posts it again whenever a turn or result is on the screen, which then needs no alert.
    """
    endpoint, p256dh, auth, party_id, seen = (
        request.form.get(name, "") for name in ("endpoint", "p256dh", "auth", "game", "seen")
    )
    if not (_KEY.fullmatch(p256dh) and _KEY.fullmatch(auth) and _IDS.fullmatch(party_id + seen)):
        abort(400)
    if not push.is_allowed(endpoint, current_app.config["PUSH_HOSTS"]):
        raise BadInput("This server sends no alerts through this browser’s push service.")
    site, language = host_name(links.host()), catalogues.current()
    new = Subscription(cookie.ticket(), endpoint, p256dh, auth, site, language)

    def write(connection: Connection) -> None:
        if not subscriptions.put(connection, new):
            raise NotYours("This device is in no shared game.")
        if party_id:  # With nothing to see, the device has seen its turn taken back.
            subscriptions.note_known(connection, party_id, new.ticket, seen)

    storage().database.write(write)
    return Response(status=204)


@blueprint.post("/alerts/off")
def turn_off() -> Response:
    storage().database.write(partial(subscriptions.drop, ticket=cookie.ticket()))
    return Response(status=204)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """The service worker, with the offline page in it.

    It must be at the root to serve every page.
    """
    theme = (ROOT / "static/css/theme.css").read_text("utf-8")
    parts = {
        "offline": render_template("offline.html", theme=theme),
        "icon": url_for("static", filename="icons/192.png"),
    }
    code = (ROOT / "static/js/service_worker.js").read_text("utf-8")
    return Response(f"const PARTS = {json.dumps(parts)};\n{code}", mimetype="text/javascript")
