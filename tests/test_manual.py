"""The manual and the templates keep up with the product."""

import re

from app.records import spreadsheet
from tests.support.server import CHECKOUT

REFERENCE = (CHECKOUT / "docs/reference.md").read_text()
PAGES = [CHECKOUT / "README.md", *(CHECKOUT / "docs").glob("*.md")]


def test_the_reference_has_every_route(app):
    def shape(path):
        return re.sub(r"<.*?>|\b[A-Z]+\b", "*", path)

    routes = REFERENCE.partition("## Routes")[2]
    listed = {shape(it) for it in re.findall(r"`(?:GET |POST )?(/[^`? ]*)", routes)}
    listed |= {f"/play/*/{shape(it)}" for it in re.findall(r"`…/([^`? ]*)", REFERENCE)}
    served = {shape(it.rule) for it in app.url_map.iter_rules() if "/static/" not in it.rule}
    assert listed == served - {"/join/"}


def test_the_reference_has_every_setting_hook_and_column(app):
    source = "".join(it.read_text() for it in (CHECKOUT / "templates").rglob("*.html"))
    assert [it for it in re.findall("data-[a-z-]+", REFERENCE) if it not in source] == []
    settings = (CHECKOUT / "app/settings.py").read_text()
    names = re.findall(r'(?:setting|given|number)\("(\w+)"|"(\w+)": \d', settings)
    assert [it for it in map("".join, names) if f"`TACTICS_{it}`" not in REFERENCE] == []
    assert [it for it in spreadsheet.HEADER if f"`{it}`" not in REFERENCE] == []


def test_every_link_in_the_manual_leads_somewhere():
    for page in PAGES:
        for name, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            text = (page.parent / name if name else page).read_text().lower()
            headings = [re.sub(r"[^\w -]", "", it) for it in re.findall("^#+ (.*)", text, re.M)]
            assert not heading or heading in [it.replace(" ", "-") for it in headings], page


def test_no_line_of_a_template_needs_sideways_scrolling():
    for file in (CHECKOUT / "templates").rglob("*.html"):
        assert max(map(len, file.read_text().splitlines())) <= 120, file
