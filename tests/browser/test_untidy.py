"""The scorepad and a table that changes, with the script on and off."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.phone import OPEN_BOX


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def phone(request, make_phone):
    return make_phone(java_script_enabled=request.param, has_touch=True)


def tap(phone, *selectors):
    for selector in selectors:
        phone.pause()
        phone.page.tap(selector)


def totals(phone):
    return phone.each("[data-player]", "data-total")


def test_any_box_takes_two_taps_and_five_alike_three(phone):
    phone.sit_at(table(real_dice=True))
    for box, points, then in [("five_kind", 50, "Bob"), ("three_kind", 23, "Ann")]:
        tap(phone, f"a.box[href$={box}]", f'.points [value="{points}"]')
        phone.expect_hook("turn-of", then)
    tap(phone, "text=Five alike", '[value="44444"]', "[name=box][value=fours]")
    phone.expect_hook("turn-of", "Bob")
    assert totals(phone) == ["170", "23"]


def test_the_five_faces_are_one_tap_away_and_show_as_dice_while_they_are_tapped(phone):
    phone.sit_at(table(real_dice=True))
    tap(phone, "text=Enter dice", *(f'[data-enter="{face}"]' for face in "442"))
    expect(phone.page.locator('.tapped [href="#face-2"]')).to_be_attached()
    assert phone.each(".tapped use", "href") == [f"#face-{face}" for face in (4, 4, 2, "", "")]
    phone.page.tap('[data-enter="4"]')
    phone.move('[data-enter="6"]')
    phone.move("[value=three_kind]")
    assert totals(phone) == ["20", "0"]
    tap(phone, "text=Five alike", '[value="44444"]', "#clear")
    phone.expect_hook("phase", "pass")


def test_correct_works_before_the_faces_and_after_typing_them(phone):
    phone.sit_at(play(table(real_dice=True), "11111"))
    phone.page.fill("#faces", "6-6-6-1-2")
    phone.move("#correct")
    assert phone.faces == "66612"
    tap(phone, "#correct")
    phone.page.wait_for_selector(".correcting")
    tap(phone, '[data-enter="6"]')
    for face, dice_shown in [("2", 2), ("", 1), ("6", 2), ("6", 3), ("6", 4)]:
        phone.page.tap(f'[data-enter="{face}"]')
        expect(phone.page.locator('.tapped use:not([href="#face-"])')).to_have_count(dice_shown)
    phone.move('[data-enter="5"]')
    phone.expect_hook("rolls", 1)
    assert phone.faces == "66665"


def test_an_entry_in_the_wrong_box_is_moved_from_the_sheet(phone):
    phone.sit_at(everyone_plays(table(real_dice=True), "66612 1s", "12345 ls"))
    tap(phone, "text=All cards", '[data-cell="1:ones"] a', "a:has-text('Sixes')")
    expect(phone.page.locator(".pad")).to_contain_text("Move it to Sixes")
    tap(phone, '.points [value="18"]')
    expect(phone.page.locator('[data-player="Ann"]')).to_have_attribute("data-total", "58")


def test_one_arrives_one_goes_to_bed_and_the_game_ends_early(phone):
    phone.sit_at(everyone_plays(table(), GOOD_CARD[0]))
    tap(phone, "#menu", "text=Change players")
    phone.page.fill("#latecomer [name=name]", "Cy")
    tap(phone, "text=Add to the game")
    phone.expect_hook("turn-of", "Cy")
    tap(phone, "#menu", "text=Change players", '[aria-label="Sit out: Bob"]')
    expect(phone.page.locator("[data-phase=pass] [data-sheet] [data-left]")).to_be_visible()
    tap(phone, "#menu", "text=End the game", "text=Finish after round 1", "[data-roll]", OPEN_BOX)
    phone.expect_hook("phase", "over")
    tap(phone, "text=Records")
    expect(phone.page.locator(".family tbody th")).to_have_count(2)


def test_what_is_typed_in_one_form_is_not_dropped_unasked_by_another(make_phone):
    phone = make_phone(has_touch=True)
    phone.sit_at(everyone_plays(table(), GOOD_CARD[0]), "/players")
    phone.page.fill("#latecomer [name=name]", "Gran")
    tap(phone, "text=Save and play on")
    expect(phone.page.get_by_role("alert")).to_contain_text("not been added")
    tap(phone, "text=Add to the game")
    phone.expect_hook("turn-of", "Gran")


def test_a_computer_that_arrives_late_catches_up_by_itself(make_phone):
    phone = make_phone(has_touch=True)
    phone.sit_at(everyone_plays(table(), *GOOD_CARD[:2]), "/players")
    phone.page.select_option("#latecomer [name=kind]", "casual")
    phone.move("text=Add to the game")
    expect(phone.page.locator('[data-cell^="3:"][data-written]')).to_have_count(2, timeout=40_000)


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), ("Etc/GMT+12", -12)])
def test_a_date_is_the_viewers(make_phone, zone, hours):
    phone = make_phone(timezone_id=zone)
    phone.sit_at(play(table(), "12345 ls"))
    phone.page.goto("/games")
    saved = datetime.fromisoformat(*phone.each("time", "datetime")).astimezone(UTC)
    assert phone.page.inner_text("time").split()[0] == str((saved + timedelta(hours=hours)).day)
