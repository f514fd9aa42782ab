from dataclasses import replace

import pytest
from playwright.sync_api import expect

from app.game.modes import CLASSIC
from tests.support.games import TWELVE, WIDE, midgame
from tests.support.notation import play, play_at_random, table
from tests.support.states import STATES

in_three_languages = pytest.mark.parametrize("language", ["en", "de", "ar"])

SIZES = {(360, 640): 44, (820, 1180): 60, (1280, 720): 44, (375, 553): 36, (844, 390): 36}
GAMES = {
    "round 1": play(table(*WIDE), "13356"),
    "joker and bonus": play(midgame(*WIDE, joker="upper_first", coach=True), "1--56 33333"),
    "round 13": play(
        play_at_random(table(*[mark * 20 for mark in "漢字龍麗鬱鑫"]), 1, 72), "13356"
    ),
    "twelve seats": play(midgame(*TWELVE, mode=CLASSIC), "13356"),
    "real dice": play(replace(midgame(*WIDE, coach=True), real_dice=True), "33333"),
}
TARGETS = """[
    ...document.querySelectorAll("[data-die], [data-roll], button[name=box], [data-enter]")
].map(it => {
    const box = it.getBoundingClientRect();
    const middle = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return {...box.toJSON(), free: it.contains(middle), whole: it.scrollWidth <= it.clientWidth};
})"""


@pytest.mark.parametrize("state", GAMES)
@in_three_languages
def test_dice_roll_button_and_all_boxes_are_on_screen_and_large_enough(phone, state):
    phone.sit_at(GAMES[state])
    for (width, height), least in SIZES.items():
        phone.page.set_viewport_size({"width": width, "height": height})
        targets = phone.page.evaluate(TARGETS)
        assert len(targets) >= 5 + 1 + 13
        for target in targets:
            assert min(target["width"], target["height"]) >= least
            assert min(target["x"], target["y"], width - target["right"]) >= 0
            assert target["bottom"] <= height
            assert target["free"] and target["whole"]


@pytest.mark.parametrize("state", ["hint", "hint-box", "hint-real-dice", "retry-tried"])
@in_three_languages
def test_advice_leaves_the_whole_table_on_screen(phone, state):
    STATES[state](phone)
    assert not scrolls(phone)
    assert all(target["free"] for target in phone.page.evaluate(TARGETS))


def scrolls(phone, selector="html"):
    return phone.page.locator(selector).evaluate(
        "it => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth"
    )


@pytest.mark.parametrize("state", ["round 1", "joker and bonus", "round 13"])
@in_three_languages
def test_a_turn_of_six_long_names_needs_no_scrolling(phone, state):
    phone.sit_at(GAMES[state])
    assert not scrolls(phone)


@pytest.mark.parametrize(
    "state",
    [
        "pass",
        "pass-bonuses",
        "pass-last-round",
        "pass-after-computer",
        "pass-untidy",
        "pass-rematch",
        "pass-chances",
        "pass-slip",
    ],
)
@in_three_languages
def test_the_whole_sheet_and_roll_fit_between_turns(phone, state):
    phone.page.emulate_media(reduced_motion="reduce")  # A score that is landing overhangs.
    STATES[state](phone)
    for width, height in [(360, 640), (820, 1180), (1280, 720)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        assert not scrolls(phone)
        assert not scrolls(phone, "[data-sheet]")
        for part in ("[data-sheet] tfoot", "[data-roll]", ".band"):
            expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("state", [state for state in STATES if state.startswith("scorepad")])
@in_three_languages
def test_the_scorepad_needs_no_scrolling_and_its_targets_are_large(phone, state):
    STATES[state](phone)
    for (width, height), least in SIZES.items():
        phone.page.set_viewport_size({"width": width, "height": height})
        assert not scrolls(phone)
        for target in phone.page.locator("a.box, .points > *, .others button").all():
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= least


@in_three_languages
def test_with_twelve_seats_the_labels_stay_put_and_the_new_entry_is_in_view(phone):
    STATES["pass-twelve"](phone)
    sheet, label = phone.page.locator("[data-sheet]"), phone.page.locator("tbody th").first
    for part in ("[data-latest]", "[data-sheet] [aria-current]"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.9)
    before = label.bounding_box()
    sheet.evaluate("it => it.scrollLeft = document.dir == 'rtl' ? -999 : 999")
    expect(phone.page.locator('[data-cell="12:chance"]')).to_be_in_viewport(ratio=0.9)
    assert (label.bounding_box(), scrolls(phone)) == (before, False)


def test_the_sheet_stands_beside_the_turn_from_1000_px(phone):
    STATES["turn"](phone)
    phone.page.set_viewport_size({"width": 999, "height": 700})
    expect(phone.page.locator("[data-sheet]")).to_be_hidden()
    phone.page.set_viewport_size({"width": 1000, "height": 700})
    card, sheet = (phone.page.locator(it).bounding_box() for it in (".card", "[data-sheet]"))
    assert card["x"] + card["width"] <= sheet["x"]
    assert not scrolls(phone)


@pytest.mark.parametrize("state", ["pass-roll-off", "pass-roll-off-twelve"])
@in_three_languages
def test_every_throw_of_a_roll_off_is_seen_and_the_highest_is_marked(phone, state):
    STATES[state](phone)
    for throw in phone.page.locator("[data-roll-off]").all():
        expect(throw).to_be_in_viewport(ratio=0.99)
    assert phone.each(".highest", "data-roll-off") == phone.each("main", "data-turn-of")
    assert len(phone.each(".tied", "data-faces")) == 2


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
