import os

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from app import create_app
from app.history import archive
from app.web.store import current, saving, shared
from tests.support.postgres import Postgres, find_programs
from tests.support.server import KEY, Server
from tests.support.visitor import Visitor, signer

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=10_000)
settings.load_profile("quick")

# A developer's own settings must never point a test at real games.
for name in [name for name in os.environ if name.startswith("TACTICS_")]:
    del os.environ[name]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if a needed program is missing")
    parser.addoption("--screenshots", metavar="DIR", help="picture every state of every page")


def pytest_terminal_summary(terminalreporter):
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    for reason in sorted(set(reasons)):
        terminalreporter.write_line(reason.replace("Skipped:", f"Skipped {reasons.count(reason)}"))


@pytest.fixture(scope="session")
def lacking(pytestconfig):
    """Call with what cannot run and how to mend that: it skips, or under --no-skips fails."""
    return pytest.fail if pytestconfig.getoption("--no-skips") else pytest.skip


@pytest.fixture(autouse=True)
def patient_saves(monkeypatch):
    """A busy test machine must not look like a slow database."""
    monkeypatch.setattr(archive, "AT_ONCE", 5)
    for module in (current, saving, shared):
        monkeypatch.setattr(module, "AT_ONCE", 5)


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Shared by the apps, or compiling them would be most of what a short test does."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def make_app(tmp_path, compiled_templates):
    apps = []

    def make(**config):
        apps.append(create_app({"INSTANCE": tmp_path, "SECRET_KEY": KEY} | config))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["archive"].outbox.finish(0)
        app.extensions["archive"].database.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def visitor(app):
    return Visitor(app.test_client())


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a running server, and a signer of cookies that it accepts."""
    instance = tmp_path_factory.mktemp("instance")
    with Server("--instance", instance, "--public", SECRET_KEY=KEY) as server:
        app = create_app({"INSTANCE": instance, "SECRET_KEY": KEY})
        yield f"http://127.0.0.1:{server.port}", signer(app)


@pytest.fixture(scope="session")
def postgres(lacking):
    if not (programs := find_programs()):
        lacking("PostgreSQL tests: install postgresql, or put its initdb on PATH")
    server = Postgres(programs)
    server.start()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def device(app):
    """Call for one more browser."""
    return lambda of=app: Visitor(of.test_client())
