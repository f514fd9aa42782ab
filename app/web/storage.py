"""The app's storage."""

from flask import Flask, current_app

from app.storage.storage import Storage


def init_app(app: Flask) -> None:
    app.extensions["storage"] = Storage(app.config)


def storage() -> Storage:
    found: Storage = current_app.extensions["storage"]
    return found


def play_timeout() -> float:
    """How long a game on one device waits for the database, before it goes on without."""
    seconds: float = current_app.config["PLAY_TIMEOUT"]
    return seconds
