"""What every template may use: the game's constants, and a few plain functions."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment

from app.game import roll_off, scorepad, scoring
from app.game.dice import FACES, POSITIONS, digits, faces_at
from app.game.game import ROUNDS
from app.game.guide import GUIDES
from app.game.modes import MODES
from app.game.seats import LEVELS, computer_name, worded
from app.game.turn import MAX_ROLLS
from app.party.invitation import in_groups
from app.settings import ROOT
from app.web.forms import hidden_fields
from app.web.language import initial
from app.web.links import absolute, for_other_phones
from app.web.urls import link_to, path_to

FELT = re.findall("--felt: (#.+);", (ROOT / "static/css/theme.css").read_text("utf-8"))[0]
"""The theme's colour for the browser's own bars, which cannot read it from the styles."""


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked in Python on every render and import: a tenth of a move.
        return {**self.globals, **(d or {})}


def init_app(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    app.jinja_env.add_extension("jinja2.ext.do")
    app.jinja_env.filters.update(
        chance_hook=_chance_hook,
        digits=digits,
        heats=roll_off.heats,
        in_groups=in_groups,
        initial=initial,
        leaders=roll_off.leaders,
    )
    app.jinja_env.globals.update(
        absolute=absolute,
        path_to=path_to,
        computer_name=computer_name,
        faces_at=faces_at,
        for_other_phones=for_other_phones,
        hidden_fields=hidden_fields,
        link_to=link_to,
        points_for=scorepad.choices,
        worded=worded,
        BOXES=scoring.BOXES,
        FACES=FACES,
        FELT=FELT,
        FIVE_KIND_BONUS=scoring.FIVE_KIND_BONUS,
        FIXED_POINTS=scoring.FIXED_POINTS,
        GUIDES=GUIDES,
        JOKERS=scoring.JOKERS,
        LEVELS=LEVELS,
        LOWER=scoring.LOWER,
        MAX_ROLLS=MAX_ROLLS,
        MODES=MODES,
        POSITIONS=POSITIONS,
        ROUNDS=ROUNDS,
        UPPER=scoring.UPPER,
        UPPER_BONUS=scoring.UPPER_BONUS,
        UPPER_TARGET=scoring.UPPER_TARGET,
    )


def _chance_hook(chance: float) -> str:
    """A chance out of 100 for `data-chance`, kept from rounding to 0 or 100."""
    return f"{min(max(100 * chance, 0.01), 99.99) if 0 < chance < 1 else 100 * chance:.4f}"
