"""What holds in every state. With --screenshots DIR, a picture of each is left to look at."""

import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from app import create_app
from tests.support import fit, pseudo
from tests.support.fit import CHECKS
from tests.support.server import KEY, PATIENT, Server
from tests.support.states import STATES
from tests.support.visitor import signer

SIZES = [*fit.SIZES, (320, 568)]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
TEXT_FAULTS = (Path(__file__).parent / "text_faults.js").read_text()
FIT_FAULTS = (Path(__file__).parent / "fit_faults.js").read_text()
UNMARKED = (Path(__file__).parent / "unmarked.js").read_text()
# Between them, the three cover both themes and both layouts.
AXE = {"en": ("light", 1280), "de": ("light", 360), "ar": ("dark", 360)}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    instance, command = tmp_path_factory.mktemp("pseudo"), (sys.executable, "-m", pseudo.__name__)
    with Server(
        "--instance", instance, "--public", command=command, SECRET_KEY=KEY, **PATIENT
    ) as server:
        app = create_app({"INSTANCE": instance, "SECRET_KEY": KEY})
        yield f"http://127.0.0.1:{server.port}", signer(app)


@pytest.fixture(autouse=True)
def pseudo_language_here_too(monkeypatch):
    pseudo.install(monkeypatch.setattr)
    pseudo.forget_words()
    yield
    pseudo.forget_words()


def test_each_check_of_the_fit_names_a_state():
    assert set(CHECKS) <= set(STATES)


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".scored form", "position: absolute; left: 20px", "Undo"),
        (".board", "position: fixed; inset: 0", "Menu is covered"),
        (".sheet td", "min-width: 3.4rem", "is cut"),
        (".sheet", "overflow: hidden; max-height: 20rem", "is cut"),
    ],
)
def test_the_check_of_the_fit_sees_a_planted_fault(phone, selector, style, fault):
    STATES["pass-twelve"](phone)
    phone.page.emulate_media(reduced_motion="reduce")
    assert phone.page.evaluate(FIT_FAULTS) == []
    phone.page.locator(selector).first.evaluate("(it, css) => it.style.cssText = css", style)
    assert any(fault in found.replace("\u2063", "") for found in phone.page.evaluate(FIT_FAULTS))


@pytest.mark.parametrize("language", AXE)
@pytest.mark.parametrize("state", STATES)
def test_every_page_is_marked_fits_and_passes_axe(make_phone, pytestconfig, state, language):
    phone = make_phone(reduced_motion="reduce")
    STATES[state](phone)
    page, folder = phone.page, pytestconfig.getoption("--screenshots")
    if state in CHECKS:
        CHECKS[state](phone)
    if language == "en":
        assert set(page.evaluate(UNMARKED)) <= {"and"}  # Lists, like dates, are worded by Babel.
    for scheme in ("light", "dark") if folder else AXE[language][:1]:
        page.emulate_media(color_scheme=scheme)
        for width, height in SIZES:
            phone.resize(width, height)
            if folder:
                picture = f"{folder}/{state}.{language}.{scheme}.{width}.png"
                page.screenshot(path=picture, full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(TEXT_FAULTS) + page.evaluate(FIT_FAULTS) == [], width
            if (scheme, width) == AXE[language]:
                found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
                assert not found.violations_count, found.generate_report()
    page.set_viewport_size({"width": 360, "height": 640})
    phone.enlarge_text()
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(TEXT_FAULTS) == []
