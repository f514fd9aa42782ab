"""What holds in every state. With --screenshots DIR, a picture of each is left to look at."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.states import STATES

SIZES = [(360, 640), (375, 553), (844, 390), (1280, 720), (320, 568)]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@pytest.mark.parametrize("state", STATES)
def test_no_page_scrolls_sideways_and_axe_finds_nothing(make_phone, pytestconfig, state):
    phone = make_phone(reduced_motion="reduce")
    STATES[state](phone)
    page = phone.page
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if folder := pytestconfig.getoption("--screenshots"):
                page.screenshot(path=f"{folder}/{state}.{scheme}.{width}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            if (scheme, width) in (("light", 360), ("light", 844), ("dark", 360)):
                found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
                assert not found.violations_count, found.generate_report()
