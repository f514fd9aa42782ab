"""Every test here that takes an app runs on SQLite and on PostgreSQL."""

import pytest

from app.history import archive
from app.web.store import saving
from tests.support.visitor import Visitor


@pytest.fixture(autouse=True)
def patient_saves(monkeypatch):
    """A busy test machine must not look like a slow database."""
    monkeypatch.setattr(archive, "AT_ONCE", 2)
    monkeypatch.setattr(saving, "AT_ONCE", 2)


@pytest.fixture
def make_app(make_app, database_url):
    return lambda **config: make_app(**{"DATABASE_URL": database_url} | config)


@pytest.fixture
def database(app):
    return app.extensions["archive"].database


@pytest.fixture
def household(make_app):
    app = make_app(HOUSEHOLD=True)
    return Visitor(app.test_client()), Visitor(app.test_client())
