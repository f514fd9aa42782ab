"""The Flask app: wiring only."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from app.settings import ROOT
from app.web import (
    assets,
    catalogues,
    cookies,
    errors,
    fragments,
    language,
    security,
    slow_work,
    storage,
    templating,
    urls,
)
from app.web.views import (
    adding,
    alerts,
    challenges,
    coach,
    daily,
    ending,
    guests,
    home,
    lobby,
    party,
    past_games,
    person,
    play,
    players,
    practice,
    records,
    results,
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
        static_url_path=assets.static_path(ROOT / "static"),
        instance_path=str(config["INSTANCE"]),
    )
    app.config.update(config)
    for part in (
        templating,
        fragments,
        catalogues,
        language,
        urls,
        assets,
        cookies,
        storage,
        slow_work,
        security,
        errors,
    ):
        part.init_app(app)
    playing = (lobby, play, players, ending, scorepad, party, guests, alerts, coach, review)
    shelves = (past_games, results, adding, records, person, practice, shelf_link)
    for pages in (home, site, *playing, challenges, daily, *shelves):
        app.register_blueprint(pages.blueprint)
    urls.redirect_restored_tabs(app)
    return app
