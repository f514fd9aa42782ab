"""The Flask app: wiring only."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from app.settings import ROOT
from app.web import catalogues, errors, language, security, templating, urls, waiting_room
from app.web.store import database, signing
from app.web.views import (
    changes,
    coach,
    guests,
    history,
    lobby,
    party,
    play,
    records,
    review,
    scorepad,
    shelf_link,
    site,
)


def build(config: Mapping[str, Any]) -> Flask:
    app = Flask(
        "app",
        template_folder=ROOT / "templates",
        static_folder=ROOT / "static",
        static_url_path=urls.static_path(ROOT / "static"),
        instance_path=str(config["INSTANCE"]),
    )
    app.config.update(config)
    for part in (
        templating,
        catalogues,
        language,
        urls,
        signing,
        database,
        waiting_room,
        security,
        errors,
    ):
        part.init_app(app)
    table = (lobby, play, changes, scorepad, party, guests, coach, review)
    for pages in (site, *table, history, records, shelf_link):
        app.register_blueprint(pages.blueprint)
    urls.redirect_restored_tabs(app)
    return app
