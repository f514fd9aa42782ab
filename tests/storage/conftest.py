"""Every test here that takes an app runs on SQLite, and under --all on PostgreSQL too."""

import time
from datetime import timedelta

import pytest

from tests.support.outages import unreachable


@pytest.fixture
def make_app(make_app, database_url):
    return lambda **config: make_app(**{"DATABASE_URL": database_url} | config)


@pytest.fixture
def database(app):
    return app.extensions["storage"].database


@pytest.fixture
def home(make_app):
    """A household's server."""
    return make_app(HOUSEHOLD=True)


@pytest.fixture
def household(home, device):
    return device(home), device(home)


@pytest.fixture
def outage(home):
    return lambda: unreachable(home.extensions["storage"].database)


@pytest.fixture
def later(monkeypatch):
    """Call to put the clock forward."""

    def put_forward(**span):
        before, seconds = time.time, timedelta(**span).total_seconds()
        monkeypatch.setattr(time, "time", lambda: before() + seconds)

    return put_forward
