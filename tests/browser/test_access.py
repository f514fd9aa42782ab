"""Keys, screen readers, zoom and forced colours."""

import pytest
from playwright.sync_api import expect

from tests.support.notation import play, table
from tests.support.phone import OPEN_BOX

ROLLED = play(table(), "13356")


def press(phone, *keys):
    for key in keys:
        phone.page.keyboard.press(key)


def test_a_turn_is_played_and_undone_by_keys(phone):
    phone.sit_at(table())
    phone.move(key="r")
    press(phone, "1", "3", "5", "3")
    phone.move(key="R")
    assert phone.held == "15"
    press(phone, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp")
    expect(phone.page.locator("[value=three_kind]")).to_be_focused()
    phone.move(key="Enter")
    expect(phone.page.locator(".outcome")).to_contain_text("3 of a Kind")
    expect(phone.page.locator("[data-roll]")).to_be_focused()
    phone.move(key="u")
    assert phone.held == "15"


def test_tab_and_space_alone_will_do_and_focus_is_never_lost(phone):
    phone.sit_at(ROLLED)
    phone.page.focus("#die-4")
    press(phone, "Space", "Tab", "Tab")
    phone.move(key="Space")
    phone.move(key="Space")
    assert phone.held == "4"
    expect(phone.page.locator("form.card")).to_be_focused()  # One press too many must not score.
    press(phone, "Tab")
    expect(phone.page.locator(OPEN_BOX)).to_be_focused()


def test_the_question_mark_lists_the_keys_and_they_can_be_turned_off(phone):
    phone.sit_at(ROLLED)
    press(phone, "?", "1")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Undo")
    phone.page.click("text=Shortcuts")
    press(phone, "Escape", "2")
    assert phone.held == ""


def test_keys_stay_quiet_while_someone_types(phone):
    phone.sit_at(play(table(real_dice=True), "13356 ch"), "?pad=dice")
    phone.page.locator("#faces").press_sequentially("12u?")
    expect(phone.page.locator("#faces")).to_have_value("12u?")
    expect(phone.page.get_by_role("dialog")).to_be_hidden()
    phone.expect_hook("phase", "pass")


def test_rolls_scores_and_the_change_of_player_are_announced(phone):
    phone.sit_at(table())
    announcer = phone.page.get_by_role("status")
    phone.move("[data-roll]")
    expect(announcer).to_contain_text(f"Ann’s turn. Roll 1 of 3: {', '.join(phone.faces)}.")
    total = sum(map(int, phone.faces))
    phone.move("[value=chance]")
    expect(announcer).to_have_text(f"Ann scored {total} in Chance. Pass the device to Bob")


def test_held_dice_and_scratches_are_plain_in_forced_colours_at_200_percent(make_phone):
    phone = make_phone(
        (640, 360), device_scale_factor=2, forced_colors="active", color_scheme="dark"
    )
    phone.sit_at(ROLLED)
    phone.page.click("#die-2")
    expect(phone.page.locator(".held:visible")).to_have_text("Held")
    paint = "it => [getComputedStyle(it).fill, getComputedStyle(it).backgroundColor]"
    for die in ("#die-1 svg", "#die-2 svg"):
        assert len(set(phone.page.locator(die).evaluate(paint))) == 2
    stroke = "it => getComputedStyle(it, '::after').borderTopStyle"
    assert phone.page.locator("[value=twos] s").evaluate(stroke) == "solid"
    phone.move("[value=twos]")
    expect(phone.page.locator(".outcome")).to_contain_text("scratched Twos")


def test_keys_are_not_offered_on_a_touch_screen(make_phone):
    for has_touch in (False, True):
        phone = make_phone(has_touch=has_touch)
        phone.sit_at(ROLLED)
        phone.page.click("#menu")
        assert phone.page.locator("#list-keys").is_visible() != has_touch


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_open_boxes_are_brighter_than_filled_ones(make_phone, scheme):
    phone = make_phone(color_scheme=scheme)
    phone.sit_at(play(table(), "12345 ch", "12345 ch", "13356"))
    light = "it => getComputedStyle(it).backgroundColor.match(/\\d+/g).reduce((a, b) => +a + +b)"
    open_, filled = (phone.page.locator(it).evaluate(light) for it in (".card .lower", ".filled"))
    assert open_ > filled + 40


@pytest.mark.parametrize(("path", "summary"), [("", "#menu"), ("/hint", "#why summary")])
def test_no_key_acts_behind_what_is_open_and_escape_returns_to_its_button(phone, path, summary):
    phone.sit_at(play(table(coach=True), "13356"), path)
    posts = []
    phone.page.on("request", lambda it: it.method == "POST" and posts.append(it.url))
    phone.page.click(summary)
    press(phone, "r", "1", "h", "ArrowDown")
    expect(phone.page.locator("details[open] :focus")).to_have_count(1)
    phone.page.focus("[data-roll]")  # Where Safari leaves it, as a tap there gives no focus.
    press(phone, "Enter", "Space", "Escape")
    expect(phone.page.locator(summary)).to_be_focused()
    assert (phone.page.locator("details[open]").count(), posts, phone.held) == (0, [], "")


def test_the_arrows_step_through_the_menu(phone):
    phone.sit_at(ROLLED)
    phone.page.click("#menu")
    press(phone, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp")
    phone.pause()
    press(phone, "Enter")
    expect(phone.page.locator("h1")).to_have_text("Players")


@pytest.mark.parametrize(
    ("key", "code", "rolls", "held"),
    [("ق", "KeyR", 2, ""), ("٣", "Digit3", 1, "3"), ("é", "Digit2", 1, "2"), ("p", "KeyR", 1, "")],
)
def test_a_key_that_types_no_latin_letter_acts_by_its_place(phone, key, code, rolls, held):
    phone.sit_at(ROLLED)
    phone.send("Input.dispatchKeyEvent", type="keyDown", key=key, code=code)
    phone.page.wait_for_load_state("networkidle")
    phone.expect_hook("rolls", rolls)
    assert phone.held == held


@pytest.mark.parametrize("typed", ["١٣٣٥٦", "۱ ۳ ۳ ۵ ۶", "१३३५६", "１３３５６"])
def test_real_dice_typed_in_any_script_are_shown(phone, typed):
    phone.sit_at(table(real_dice=True), "?pad=dice")
    phone.page.fill("#faces", typed)
    assert phone.each(".tapped use", "href") == [f"#face-{face}" for face in "13356"]
