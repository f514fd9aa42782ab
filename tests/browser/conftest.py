import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from app import create_app
from tests.support.phone import Phone
from tests.support.server import KEY, Server
from tests.support.visitor import signer

_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def browser(lacking):
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=_QUIET
            )
        except Error:
            lacking("browser tests: install chromium, or run .venv/bin/playwright install chromium")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The address of a running server, and a signer of cookies that it accepts."""
    instance = tmp_path_factory.mktemp("instance")
    with Server("--instance", instance, "--public", SECRET_KEY=KEY) as server:
        app = create_app({"INSTANCE": instance, "SECRET_KEY": KEY})
        yield f"http://127.0.0.1:{server.port}", signer(app)


@pytest.fixture
def make_phone(browser, site):
    phones = []

    def make(size=(360, 640), **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=site[0], viewport=viewport, **options)
        context.set_default_timeout(15_000)
        phones.append(Phone(context, *site))
        return phones[-1]

    yield make
    for phone in phones:
        phone.page.context.close()
        assert not phone.faults


@pytest.fixture
def phone(make_phone):
    return make_phone()
