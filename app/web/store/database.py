"""The app's ways to the database."""

from flask import Flask, current_app

from app.history.archive import Archive
from app.history.database import Database
from app.history.lookout import Lookout


def init_app(app: Flask) -> None:
    instance = app.config["INSTANCE"]
    database = Database(app.config["DATABASE_URL"], instance)
    cap = None if app.config["HOUSEHOLD"] else app.config["MAX_GAMES"]
    app.extensions["archive"] = Archive(database, cap, instance / "waiting")
    app.extensions["lookout"] = Lookout(app.extensions["archive"])


def archive() -> Archive:
    found: Archive = current_app.extensions["archive"]
    return found


def lookout() -> Lookout:
    found: Lookout = current_app.extensions["lookout"]
    return found
