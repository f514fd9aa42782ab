"""The Flask app: wiring only."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from app.settings import ROOT
from app.web import errors, language, security, templating, urls, waiting_room
from app.web.store import saving, signing
from app.web.views import changes, coach, history, lobby, play, records, scorepad, site


def build(config: Mapping[str, Any]) -> Flask:
    app = Flask(
        "app",
        template_folder=ROOT / "templates",
        static_folder=ROOT / "static",
        static_url_path=urls.static_path(ROOT / "static"),
        instance_path=str(config["INSTANCE"]),
    )
    app.config.update(config)
    for part in (templating, language, urls, signing, saving, waiting_room, security, errors):
        part.init_app(app)
    for pages in (site, lobby, play, changes, scorepad, coach, history, records):
        app.register_blueprint(pages.blueprint)
    urls.redirect_restored_tabs(app)
    return app
