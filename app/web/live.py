"""Pages that follow a shared game. Devices poll them by ETag, as streams would use up threads."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from flask import Response, g, make_response, request
from flask.typing import ResponseReturnValue

from app.game.dice import digits
from app.game.party import Party
from app.history.database import Unavailable
from app.web.store import shared

View = Callable[..., ResponseReturnValue]


def tag(party: Party) -> str:
    return f"{party.id[:8]}.{party.version}"


def follows_the_game(view: View) -> View:
    """A poll gets 304 if nothing is new, and the script's gets no page for holds alone."""

    @wraps(view)
    def answer(**arguments: object) -> ResponseReturnValue:
        has = re.search(r'"(\w{8})\.(\d{1,9})"', request.headers.get("If-None-Match", ""))
        try:
            response = _poll(has[1], int(has[2])) if has else None
        except Unavailable:
            return Response(status=503)
        response = response or make_response(view(**arguments))
        with suppress(Unavailable):  # The rules can do without the game.
            if party := shared.party():
                response.set_etag(tag(party))
        return response

    return answer


def _poll(party_id: str, version: int) -> Response | None:
    """None if there is a page to draw. `g.changes` then has what led to it, for the script."""
    by_script = request.headers.get("Prefer") == "return=minimal"
    party = shared.glance(at_least=version)
    if not party or not party.id.startswith(party_id):
        return Response(status=410) if by_script else None
    if (changes := party.since(version)) == ():
        return Response(status=304)
    if by_script and changes and set(changes) == {"hold"}:
        return Response(status=204, headers={"Tactics-Held": digits(sorted(party.game.held))})
    if by_script:
        g.changes = changes or ("edit",)
    return None


def changes() -> list[str]:
    """What the script that polled for this page has missed, holds apart."""
    return [change for change in g.get("changes", ()) if change != "hold"]
