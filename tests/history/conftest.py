"""Every test here that takes an app runs on SQLite and on PostgreSQL."""

import pytest

from tests.support.visitor import Visitor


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
