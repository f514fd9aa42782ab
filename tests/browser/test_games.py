"""Whole games and whole features, with the script on and off."""

import pytest
from playwright.sync_api import expect

from tests.support.games import BOT
from tests.support.notation import play, play_at_random, table
from tests.support.phone import OPEN_BOX

pytestmark = pytest.mark.parametrize("script", [True, False])


@pytest.fixture
def phone(make_phone, script):
    return make_phone(java_script_enabled=script, has_touch=True)


def test_two_play_from_the_home_page_to_a_rematch(phone, script):
    page = phone.page
    page.goto("/")
    page.click("text=Play Tactics Now!")
    page.fill("#name-1", "Ann")
    page.fill("#name-2", "Bob")
    loads = []
    page.on("request", lambda request: loads.append(request.is_navigation_request()))
    phone.move("text=Start the game")
    for _ in range(26):
        phone.move("[data-roll]")
        phone.move(OPEN_BOX)
    phone.expect_hook("phase", "over")
    assert page.locator("[data-winner]").count() >= 1
    phone.move("text=Rematch")
    phone.expect_hook("turn-of", "Bob")
    assert any(loads) != script


def test_three_rolls_and_three_holds_take_seven_taps(phone):
    phone.sit_at(table())
    phone.move("[data-roll]")
    first = phone.faces
    phone.page.tap("#die-1")
    phone.page.tap("#die-2")
    phone.move("[data-roll]")
    second = phone.faces
    phone.page.tap("#die-5")
    phone.move("[data-roll]")
    assert (phone.held, phone.faces[:2], phone.faces[4]) == ("125", first[:2], second[4])
    phone.move(OPEN_BOX)
    phone.expect_hook("turn-of", "Bob")


def test_a_computers_turn_can_be_followed_and_then_undone_with_the_score_before_it(phone, script):
    phone.sit_at(play(table("Ann", BOT), "13356"))
    phone.move("[value=chance]")
    if not script:
        phone.move("[data-roll]")
    expect(phone.page.locator(".rolls li").first).to_contain_text("Roll 1", timeout=15_000)
    phone.expect_hook("turn-of", "Ann")
    phone.move("[data-undo] button")
    assert (phone.faces, phone.each("[data-player]", "data-total")) == ("13356", ["0", "0"])


def test_a_hint_can_be_followed_with_one_tap(phone):
    phone.sit_at(play(table(coach=True), "63343"))
    phone.page.click("text=Hint")
    expect(phone.page.locator("[data-advised]")).to_have_count(3)
    phone.tap("text=Why?")
    expect(phone.page.locator("[data-move]").first).to_be_visible()
    phone.page.mouse.click(*phone.centre("[value=ones]"))  # It only closes the list.
    phone.move("text=Do it")
    assert (phone.held, phone.each("main", "data-rolls")) == ("235", ["2"])


def test_a_choice_is_tried_again(phone):
    phone.sit_at(play_at_random(play(table(), "66612 1s"), 1), "/review")
    phone.page.click("[data-retry][href*='/retry/1/1?']")
    phone.page.wait_for_selector("[data-die]")
    for die in "123":
        phone.tap(f"#die-{die}")
    phone.tap("[data-roll]")
    expect(phone.page.locator("[data-verdict]")).to_contain_text("The best! Keep 6 6 6")


def test_a_game_is_deleted_only_after_a_confirmation(phone):
    phone.sit_at(play(table(), "13356"))
    phone.move(OPEN_BOX)
    phone.page.goto("/games")
    expect(phone.page.get_by_text("Yes, delete it")).to_be_hidden()
    phone.pause()
    phone.page.click("text=Delete…")
    phone.pause()
    phone.page.click("text=Yes, delete it")
    expect(phone.page.locator("main")).to_contain_text("No games yet")
