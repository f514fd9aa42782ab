"""Every later version must open these. Add fixtures for a new format; never change the old."""

import json
import time
from pathlib import Path

import pytest

from app.game import record
from tests.support.visitor import Visitor

FROZEN = json.loads((Path(__file__).parents[1] / "fixtures/v1/cookies.json").read_text("utf-8"))


@pytest.mark.parametrize("frozen", FROZEN["games"], ids=lambda frozen: frozen["name"])
def test_a_frozen_cookie_and_record_open_whole_and_play_on(make_app, monkeypatch, frozen):
    monkeypatch.setattr(time, "time", lambda: FROZEN["signed_at"])  # A cookie lasts 400 days.
    visitor = Visitor(make_app(SECRET_KEY=FROZEN["key"]).test_client(), frozen["mode"])
    visitor.client.set_cookie("tactics", frozen["cookie"])
    page = visitor.open()
    assert frozen["shows"] == {
        "turn_of": page.hook("turn-of"),
        "players": page.each("data-player"),
        "totals": page.each("data-total"),
        "faces": page.each("data-face"),
        "held": page.held,
    }
    assert visitor.game == record.read(frozen["record"])
    faces = {"faces": "12345"} if visitor.game.real_dice else {}
    assert visitor.move("roll", **frozen["form"], **faces).status == 200
