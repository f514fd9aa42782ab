import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.phone import Phone

_UNWANTED = [
    # Chromium's own toolbar, which costs each new window a second of the processor.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # These use the network. They are named here since this list replaces Playwright's own.
    *("MediaRouter", "DialMediaRouteProvider", "OptimizationHints", "Translate", "HttpsUpgrades"),
    "PaintHolding",  # It drops taps on a new page.
]
_QUIET = [
    *("--disable-quic", "--disable-background-networking", "--disable-component-update"),
    f"--disable-features={','.join(_UNWANTED)}",
]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=_QUIET
            )
        except Error:
            pytest.fail(
                "browser tests: install chromium, or run .venv/bin/playwright install chromium"
            )
        yield chromium
        chromium.close()


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def make_phone(browser, site, language):
    phones = []

    def make(size=(360, 640), **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(
            base_url=site[0], viewport=viewport, locale=language, **options
        )
        context.set_default_timeout(15_000)
        phones.append(Phone(context, *site, language))
        return phones[-1]

    yield make
    for phone in phones:
        phone.page.context.close()
        assert not phone.faults


@pytest.fixture
def phone(make_phone):
    return make_phone()
