from dataclasses import replace

import pytest
from playwright.sync_api import expect

from app.game.modes import CLASSIC
from tests.support.fit import SIZES, TARGETS, scrolls
from tests.support.games import TWELVE, WIDE, midgame
from tests.support.notation import play, play_at_random, table
from tests.support.states import STATES

in_three_languages = pytest.mark.parametrize("language", ["en", "de", "ar"])

GAMES = {
    "round 1": play(table(*WIDE), "13356"),
    "joker and bonus": play(midgame(*WIDE, joker="upper_first", coach=True), "1--56 33333"),
    "round 13": play(
        play_at_random(table(*[mark * 20 for mark in "漢字龍麗鬱鑫"]), 1, 72), "13356"
    ),
    "twelve seats": play(midgame(*TWELVE, mode=CLASSIC), "13356"),
    "real dice": play(replace(midgame(*WIDE, coach=True), real_dice=True), "33333"),
}


@pytest.mark.parametrize("state", GAMES)
@in_three_languages
def test_dice_roll_button_and_all_boxes_are_on_screen_and_large_enough(phone, state):
    phone.sit_at(GAMES[state])
    assert state in ("twelve seats", "real dice") or not scrolls(phone)
    for (width, height), least in SIZES.items():
        phone.resize(width, height)
        targets = phone.page.evaluate(TARGETS)
        assert len(targets) >= 5 + 1 + 13
        for target in targets:
            assert min(target["width"], target["height"]) >= least
            assert min(target["x"], target["y"], width - target["right"]) >= 0
            assert target["bottom"] <= height
            assert target["free"] and target["whole"]


def test_the_sheet_stands_beside_the_turn_from_1000_px(phone):
    STATES["turn"](phone)
    phone.page.set_viewport_size({"width": 999, "height": 700})
    expect(phone.page.locator("[data-sheet]")).to_be_hidden()
    phone.page.set_viewport_size({"width": 1000, "height": 700})
    card, sheet = (phone.page.locator(it).bounding_box() for it in (".card", "[data-sheet]"))
    assert card["x"] + card["width"] <= sheet["x"]
    assert not scrolls(phone)


def test_at_200_percent_text_the_points_of_a_box_belong_to_it(phone):
    phone.enlarge_text()
    phone.sit_at(play(table(), "33312"))
    assert not phone.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    for box in phone.page.locator("[name=box]").all():
        assert box.evaluate("it => it.scrollWidth <= it.clientWidth")
    phone.move("[value=threes] b")
    assert phone.each("[data-latest]", "data-cell") == ["1:threes"]
    assert phone.each("[data-latest]", "data-written") == ["9"]


def test_a_right_to_left_name_leaves_its_score_where_it_belongs(phone):
    phone.sit_at(play(table("שרה", "Bob"), "44426 3k"))
    name, points = (phone.page.locator(f".outcome {tag}").bounding_box() for tag in ("bdi", "b"))
    assert name["x"] + name["width"] < points["x"]


@pytest.mark.parametrize("language", ["en", "ar", "de", "es", "fr", "pt-BR", "zh"])
def test_what_a_box_pays_stays_on_one_line_on_a_narrow_phone(phone):
    STATES["turn"](phone)
    wrapped = """all => all
        .filter(it => it.offsetHeight > 1.5 * parseFloat(getComputedStyle(it).fontSize))
        .map(it => it.textContent)"""
    for width in (320, 344, 360):
        phone.resize(width, 568)
        assert phone.page.locator(".box > small").evaluate_all(wrapped) == [], width
