"""Pages that follow a shared game. Devices poll them by ETag, as streams would use up threads."""

import re
from collections.abc import Callable
from functools import wraps

from flask import Response, g, make_response, request
from flask.typing import ResponseReturnValue

from app.game.dice import digits
from app.game.errors import BadRecord
from app.storage.faults import Unavailable
from app.web import current
from app.web.current.base import NoGame

View = Callable[..., ResponseReturnValue]


def answers_polls(view: View) -> View:
    """Let a page be polled: 304 if nothing is new, and 204 if only the holds have changed."""

    @wraps(view)
    def answer(**arguments: object) -> ResponseReturnValue:
        has = re.search(r'"(\w{8})\.(\d{1,9})"', request.headers.get("If-None-Match", ""))
        try:
            response = _without_a_page(has[1], int(has[2])) if has else None
        except Unavailable:
            return Response(status=503)
        response = response or make_response(view(**arguments))
        if (shown := g.get("current_game")) and shown.version:
            response.set_etag(shown.version)
        return response

    return answer


def missed() -> list[str]:
    """The changes, other than holds, since the version that this poll already had."""
    return [change for change in g.get("missed", ()) if change != "hold"]


def _without_a_page(party_id: str, version: int) -> Response | None:
    """The answer to a poll if it needs no page, or None if the page must be drawn."""
    by_script = request.headers.get("Prefer") == "return=minimal"
    try:
        party = current.polled(at_least=version).party
    except (NoGame, BadRecord):
        party = None
    if not party or not party.id.startswith(party_id):
        return Response(status=410) if by_script else None
    if (changes := party.since(version)) == ():
        return Response(status=304)
    if by_script and changes and set(changes) == {"hold"}:
        return Response(status=204, headers={"Tactics-Held": digits(sorted(party.game.held))})
    if by_script:
        g.missed = changes or ("edit",)
    return None
