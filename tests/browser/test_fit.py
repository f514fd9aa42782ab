from dataclasses import replace

import pytest

from app.game.modes import CLASSIC
from tests.support.notation import play, play_at_random, table
from tests.support.states import TWELVE, WIDE, midgame

GAMES = {
    "round 1": play(table(*WIDE), "13356"),
    "joker and bonus": play(midgame(*WIDE, joker="upper_first", coach=True), "1--56 33333"),
    "round 13": play(
        play_at_random(table(*[mark * 20 for mark in "漢字龍麗鬱鑫"]), 1, 72), "13356"
    ),
    "twelve seats": play(midgame(*TWELVE, mode=CLASSIC), "13356"),
    "real dice": play(replace(midgame(*WIDE, coach=True), real_dice=True), "33333"),
}
TARGETS = """all("[data-die], [data-roll], [name=box], [data-enter]").map(it => {
    const box = it.getBoundingClientRect();
    const middle = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return {...box.toJSON(), free: it.contains(middle), whole: it.scrollWidth <= it.clientWidth};
})"""


@pytest.mark.parametrize("state", GAMES)
def test_dice_roll_button_and_all_boxes_are_on_screen_and_large_enough(phone, state):
    phone.sit_at(GAMES[state])
    for width, height, least in [(360, 640, 44), (1280, 720, 44), (375, 553, 36), (844, 390, 36)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        targets = phone.page.evaluate(TARGETS)
        assert len(targets) >= 5 + 1 + 13
        for target in targets:
            assert min(target["width"], target["height"]) >= least
            assert min(target["x"], target["y"], width - target["right"]) >= 0
            assert target["bottom"] <= height
            assert target["free"] and target["whole"]


def test_six_long_names_are_shown_whole_with_no_scrolling(phone):
    phone.sit_at(GAMES["round 1"])
    assert phone.page.evaluate("document.documentElement.scrollHeight") == 640
    for name in phone.page.locator(".totals bdi").all():
        assert name.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_right_to_left_name_leaves_its_score_where_it_belongs(phone):
    phone.sit_at(play(table("שרה", "Bob"), "44426 3k"))
    name, points = (phone.page.locator(f".outcome {tag}").bounding_box() for tag in ("bdi", "b"))
    assert name["x"] + name["width"] < points["x"]
