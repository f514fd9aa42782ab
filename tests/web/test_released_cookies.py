"""Every later version must open these. Add fixtures for a new format; never change the old."""

import json
from pathlib import Path

import pytest

from app.game import record
from tests.support.visitor import Visitor

FILES = sorted((Path(__file__).parents[1] / "fixtures").glob("*/cookies.json"))
FROZEN = [json.loads(file.read_text("utf-8")) for file in FILES]
GAMES = [game | {"key": each["key"]} for each in FROZEN for game in each["games"]]


@pytest.mark.parametrize("frozen", GAMES, ids=lambda frozen: frozen["name"])
def test_a_frozen_cookie_and_record_open_whole_and_play_on(make_app, frozen):
    visitor = Visitor(make_app(SECRET_KEY=frozen["key"]).test_client(), frozen["mode"])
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
