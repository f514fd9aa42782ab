import gc
import os
import pickle
from functools import cache

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from app import coach, create_app
from app import settings as app_settings
from app.web import slow_work, storage
from tests.support.postgres import Postgres, find_programs
from tests.support.push import PushService
from tests.support.server import KEY, PATIENT, Server
from tests.support.visitor import Visitor, signer

# Tests that need one of these fixtures, or are marked `slow`, run only under --all.
OUTSIDE_PROGRAMS = {"browser", "postgres", "nginx"}

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=10_000)
settings.load_profile("quick")

# Parsed pages are many small objects, and by default the collector walks them again and again.
gc.set_threshold(50_000)

# NumPy's spare threads would spin on the core that another worker needs.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A developer's own settings must never point a test at real games.
for name in [name for name in os.environ if name.startswith("TACTICS_")]:
    del os.environ[name]


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="also browsers, PostgreSQL and real servers"
    )
    parser.addoption("--screenshots", metavar="DIR", help="picture every state of every page")


def pytest_collection_modifyitems(config, items):
    def is_quick(item):
        return not (OUTSIDE_PROGRAMS & set(item.fixturenames) or item.get_closest_marker("slow"))

    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for all the workers of this run."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def solver_tables(shared_folder):
    """Each is built by the first worker that needs it, and loaded by the others."""
    build = coach.Table

    def build_once(joker):
        file = shared_folder / f"{joker.id}.table"
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.write_bytes(pickle.dumps(build(joker)))
        return pickle.loads(file.read_bytes())

    coach.Table = build_once


@pytest.fixture(scope="session")
def built_app(shared_folder):
    """Compiling routes and templates would be most of what a short test does, so apps are reused.

    Call for the nth app of a test under these keys, with the config that it began with.
    """
    templates = FileSystemBytecodeCache(str(shared_folder))

    @cache
    def build(_nth, key, fallbacks):
        app = create_app(
            {"INSTANCE": shared_folder, "SECRET_KEY": key, "SECRET_KEY_FALLBACKS": fallbacks}
        )
        app.jinja_env.bytecode_cache = templates
        return app, dict(app.config)

    return build


@pytest.fixture
def make_app(tmp_path, built_app):
    """Call for one more worker, with this config and nothing left of any earlier test."""
    storages = []

    def make(**config):
        config = {"INSTANCE": tmp_path, "SECRET_KEY": KEY} | PATIENT | config
        keys = config["SECRET_KEY"], config.get("SECRET_KEY_FALLBACKS")
        app, defaults = built_app(len(storages), *keys)
        app.config.clear()
        app.config.update(defaults | app_settings.load(config))
        for part in (storage, slow_work):
            part.init_app(app)
        app.extensions["fragments"].clear()
        storages.append(app.extensions["storage"])
        return app

    yield make
    for each in storages:
        each.close()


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
    with Server("--instance", instance, "--public", SECRET_KEY=KEY, **PATIENT) as server:
        app = create_app({"INSTANCE": instance, "SECRET_KEY": KEY})
        yield f"http://127.0.0.1:{server.port}", signer(app)


@pytest.fixture(scope="session")
def postgres():
    if not (programs := find_programs()):
        pytest.fail("PostgreSQL tests: install postgresql, or put its initdb on PATH")
    server = Postgres(programs)
    server.start()
    yield server
    server.remove()


@pytest.fixture
def push_service(tmp_path, monkeypatch):
    service = PushService(tmp_path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(service.certificate))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield service
    service.close()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def device(app):
    """Call for one more browser."""
    return lambda of=app: Visitor(of.test_client())
