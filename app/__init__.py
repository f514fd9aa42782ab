"""Tactics, the game of five dice and thirteen boxes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """The WSGI app. `config` overrides the TACTICS_* settings, named without that prefix."""
    # Imported here, so that `import app.game` does not load Flask.
    from app import settings, web

    return web.build(settings.load(config or {}))
