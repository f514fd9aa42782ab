"""A page is the same however many others are being drawn beside it."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.notation import play, table
from tests.support.server import CHECKOUT


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_pages_that_are_drawn_at_once_are_whole(device, restless_threads):
    def offers(_):
        visitor = device()
        return {len(visitor.sit_at(play(table(), "12345")).offers) for _ in range(15)}

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(offers, range(8))) == [{13}] * 8


def test_no_template_switches_escaping():
    """An imported macro's switch is shared by all threads, so it would reach other requests."""
    files = (CHECKOUT / "templates").rglob("*.html")
    assert [it.name for it in files if "autoescape" in it.read_text()] == []
