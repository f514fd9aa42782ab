"""What holds in every state. With --screenshots DIR, a picture of each is left to look at."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.states import STATES

SIZES = [(360, 640), (375, 553), (844, 390), (820, 1180), (1280, 720), (320, 568)]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
TEXT_FAULTS = (Path(__file__).parent / "text_faults.js").read_text()


@pytest.mark.parametrize("state", STATES)
def test_every_page_fits_can_be_read_and_passes_axe(make_phone, pytestconfig, state):
    phone = make_phone(reduced_motion="reduce")
    STATES[state](phone)
    page = phone.page
    folder = pytestconfig.getoption("--screenshots")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for width, height in SIZES if folder or scheme == "light" else SIZES[:1]:
            page.set_viewport_size({"width": width, "height": height})
            if folder:
                page.screenshot(path=f"{folder}/{state}.{scheme}.{width}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(TEXT_FAULTS) == [], width
            if (scheme, width) in (("light", 360), ("light", 1280), ("dark", 360)):
                found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
                assert not found.violations_count, found.generate_report()
    page.set_viewport_size({"width": 360, "height": 640})
    phone.enlarge_text()
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(TEXT_FAULTS) == []
