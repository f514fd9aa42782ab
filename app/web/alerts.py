"""Telling a device that its turn has come, or that its game has ended."""

import json
import logging
import threading
from functools import partial

from flask import current_app, g, request, url_for
from sqlalchemy import Connection

from app.game.errors import BadRecord
from app.game.words import Message
from app.hosts import host_name, is_loopback
from app.party.alerts import alert_ids, new_alert_ids
from app.party.party import Party
from app.storage import parties, subscriptions
from app.storage.faults import Unavailable
from app.storage.subscriptions import Subscription
from app.web import catalogues, links, push
from app.web.language import listed, say
from app.web.storage import storage

log = logging.getLogger(__name__)


def can_work() -> bool:
    """Whether alerts can work here. Browsers allow them only on https and on this machine."""
    return push.IS_INSTALLED and (request.is_secure or is_loopback(host_name(links.host())))


def due(connection: Connection, before: Party, after: Party, mover: str) -> dict[str, str]:
    """By ticket, the ids of the alerts that this change calls for."""
    ids = new_alert_ids(before, after) if push.IS_INSTALLED else {}
    ids.pop(mover, None)
    return {it: ids[it] for it in subscriptions.of_devices(connection, ids)} if ids else {}


def send_soon(party: Party, ticket: str, alert_id: str) -> None:
    """Send an alert after a delay, in which the move may be undone or seen on that device."""
    address = url_for("play.table", mode=party.game.mode.id, game=party.id)
    context = current_app.app_context()

    def send() -> None:
        with context:
            try:
                _send(party.id, ticket, alert_id, address)
            except (Unavailable, BadRecord) as fault:
                log.warning("An alert was not sent: %s", fault)

    timer = threading.Timer(current_app.config["ALERT_DELAY"], send)
    timer.daemon = True
    timer.start()


def _send(party_id: str, ticket: str, alert_id: str, address: str) -> None:
    """Send the alert, unless it is out of date, already seen, or taken by another worker."""

    def claim(connection: Connection) -> tuple[Party, Subscription, str] | None:
        party, key = parties.get(connection, party_id), subscriptions.key(connection)
        to = subscriptions.of_devices(connection, [ticket]).get(ticket)
        if not (party and to and key and alert_ids(party).get(ticket) == alert_id):
            return None
        is_news = subscriptions.note_known(connection, party_id, ticket, alert_id)
        return (party, to, key) if is_news else None

    if not (claimed := storage().database.write(claim)):
        return
    party, to, key = claimed
    if not push.is_allowed(to.endpoint, current_app.config["PUSH_HOSTS"]):
        log.warning("An alert was not sent: its push service is no longer allowed.")
        return
    g.language = catalogues.nearest(to.language) or "en"
    message = {"address": address, "tag": party.id, "lang": g.language, **_words(party)}
    try:
        push.send(to, json.dumps(message, ensure_ascii=False), party.id, key)
    except push.Gone:
        storage().database.write(partial(subscriptions.drop, ticket=ticket, endpoint=to.endpoint))


def _words(party: Party) -> dict[str, str]:
    game = party.game
    names = [say(seat.name) for seat in game.seats]
    if game.over:
        title = Message("The game has ended")
    elif (seat := game.next_person) is None:
        title = Message("See how the game ends")
    else:
        title = Message("Your turn, %(name)s", name=names[seat])
    best_first = sorted(game.playing, key=game.places.__getitem__)
    totals = listed(f"{names[seat]} {game.cards[seat].total}" for seat in best_first)
    return {"title": say(title), "body": totals.unescape()}
