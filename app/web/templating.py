"""What every template may use: the game's constants and readers, never a rule of its own."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from markupsafe import Markup

from app.game import changes, roll_off, scorepad, scoring
from app.game.dice import FACES, POSITIONS, Dice, digits, faces_at
from app.game.game import ROUNDS
from app.game.guide import GUIDES
from app.game.invitation import in_groups
from app.game.modes import MODES
from app.game.seats import LEVELS, computer_name, worded
from app.game.turn import MAX_ROLLS
from app.history.players import computer_played
from app.settings import ROOT
from app.web import live, present
from app.web.chart import polyline
from app.web.language import say
from app.web.store import current, shared

FELT = re.findall("--felt: (#.+);", (ROOT / "static/css/theme.css").read_text("utf-8"))[0]
"""The theme's colour for the browser's own bars, which cannot read it from the styles."""

_ASIDE = re.compile("([(（].*[)）])")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked in Python on every render and import: a tenth of a move.
        return {**self.globals, **(d or {})}


def init_app(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    app.context_processor(_who_asks)
    app.jinja_env.add_extension("jinja2.ext.do")
    app.jinja_env.filters.update(
        aside=_aside,
        digits=digits,
        faces=_faces,
        in_groups=in_groups,
        isolated=_isolated,
        polyline=polyline,
        without_aside=_without_aside,
    )
    app.jinja_env.globals.update(
        at=present.at,
        changes=changes,
        computer_name=computer_name,
        computer_played=computer_played,
        faces_at=faces_at,
        live=live,
        present=present,
        rights=current.rights,
        roll_off=roll_off,
        scorepad=scorepad,
        scoring=scoring,
        shared=shared,
        worded=worded,
        FACES=FACES,
        FELT=FELT,
        GUIDES=GUIDES,
        LEVELS=LEVELS,
        MAX_ROLLS=MAX_ROLLS,
        MODES=MODES,
        POSITIONS=POSITIONS,
        ROUNDS=ROUNDS,
    )


def _who_asks() -> dict[str, bool]:
    """Today's script always states a preference, and a browser that opens a page accepts HTML."""
    headers = request.headers
    fetched = headers.get("Accept") == "*/*" and "Referer" in headers
    return {"first_script_asks": fetched and "Prefer" not in headers}


def _isolated(name: str) -> Markup:
    """A name whose direction of writing leaves the words around it in order."""
    return Markup("<bdi>%s</bdi>") % say(name)


def _faces(dice: Dice) -> Markup:
    """In the order that they lie, also in a page that reads from the right."""
    return Markup('<bdi dir="ltr">%s</bdi>') % " ".join(map(str, dice))


def _aside(label: str) -> str:
    """A label with its part in brackets, if it has one, set small."""
    parts = _ASIDE.split(label, maxsplit=1)
    return Markup("%s<small>%s</small>%s") % tuple(parts) if parts[1:] else label


def _without_aside(label: str) -> str:
    return _ASIDE.sub("", label).strip()
