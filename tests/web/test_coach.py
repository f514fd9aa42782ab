import subprocess
import sys

import pytest

from app import coach
from app.game.seats import Kind, Seat
from tests.support.notation import play, play_at_random, table
from tests.support.server import CHECKOUT
from tests.support.visitor import Visitor

BOT = Seat("Bot", Kind.PERFECT)


def test_the_review_adds_up_for_every_seat_but_only_once_the_game_is_over(visitor):
    visitor.start()
    assert not visitor.open("/play/tactics/review").select("[data-review]")
    page = visitor.sit_at(play_at_random(table("Ann", "<q>Bob"), 5))
    page = visitor.open(page.find("a", string="Was it luck?")["href"])
    assert page.each("data-review") == ["Ann", "<q>Bob"]
    for total, luck, cost in zip(
        *map(page.each, ("data-total", "data-luck", "data-cost")), strict=True
    ):
        assert 253.9702 + float(luck) - float(cost) == pytest.approx(int(total), abs=0.02)
    luckier = max(page.select("[data-review]"), key=lambda tag: float(tag["data-luck"]))
    assert f"{luckier['data-review']} rolled best" in page.says()
    surer = min(page.select("[data-review]"), key=lambda tag: float(tag["data-cost"]))
    assert f"{surer['data-review']} played best" in page.says()
    assert (len(page.select("svg.chart polyline")), page.select("q")) == (2, [])


def test_one_person_plays_a_whole_game_with_computers_and_never_passes_the_device(visitor):
    page = visitor.start("Ann", "", "", "", kind=["human", "casual", "sharp", "perfect"])
    assert page.each("data-player") == ["Ann", "Casual Bot", "Sharp Bot", "Perfect Bot"]
    for _ in range(52):
        assert "Pass the device" not in page.says()
        page = visitor.take_turn()
    assert page.hook("phase") == "over"
    assert len(page.select(".rolls li")) == len(visitor.game.turns[-1].rolls)


def test_the_same_request_twice_gives_the_same_computer_turn(app, visitor):
    page = visitor.sit_at(table(BOT, "Ann"))
    again = Visitor(app.test_client())
    again.client.set_cookie("tactics", visitor.cookie)
    visitor.roll()
    again.move("roll", page)
    assert visitor.game == again.game
    assert visitor.move("undo").status == 422


def test_a_seat_is_handed_over_in_mid_turn_taken_back_and_renamed(visitor):
    visitor.sit_at(play(table(), "11111 22222 33333"))
    page = visitor.move("seats", name=["Ann", "Bob"], kind=["sharp", "human"])
    assert not page.offers
    assert "computer’s turn" in visitor.move("score", box="ones").alert
    assert visitor.roll().each("data-total") == ["50", "0"]
    page = visitor.move("seats", name=["Anne", "Bob"], kind=["human", "human"])
    assert (page.each("data-player"), page.each("data-total")) == (["Anne", "Bob"], ["50", "0"])
    assert "Pass the device to Anne" in visitor.take_turn().says()


@pytest.mark.parametrize(
    ("names", "kinds", "cause"),
    [
        (["Ann", "Bob"], ["casual", "sharp"], "at least one person"),
        (["Ann", "ann"], ["human", "human"], "already has this name"),
        (["Ann", ""], ["human", "human"], "Player 2: Enter a name"),
        (["Ann", "Bob", "Cy"], ["human"] * 3, "2 seats"),
    ],
)
def test_a_bad_change_of_seats_is_refused(visitor, names, kinds, cause):
    visitor.start()
    cookie = visitor.cookie
    page = visitor.move("seats", name=names, kind=kinds)
    assert (page.status, visitor.cookie) == (422, cookie)
    assert cause in page.alert


@pytest.mark.parametrize(
    ("options", "builds"), [({}, 0), ({"coach": "y"}, 1), ({"kind": ["human", "perfect"]}, 1)]
)
def test_a_coach_or_a_computer_gets_its_table_built_ahead(visitor, monkeypatch, options, builds):
    asked = []
    monkeypatch.setattr(coach, "build_ahead", asked.append)
    visitor.start(joker="free", **options)
    assert [joker.id for joker in asked] == ["free"] * builds


@pytest.mark.slow
def test_a_plain_game_and_its_results_do_not_import_numpy(tmp_path):
    script = f"""
import sys, app.game.record
assert "flask" not in sys.modules
import app.cli.command
from tests.support.visitor import Visitor
visitor = Visitor(app.create_app({{"INSTANCE": {str(tmp_path)!r}}}).test_client())
visitor.start()
visitor.finish()
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT).returncode == 0
