"""The lobby's buttons, with the script on and off."""

import pytest
from playwright.sync_api import expect

from tests.support.games import BOT
from tests.support.notation import play, table
from tests.support.phone import OPEN_BOX


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def phone(request, make_phone):
    phone = make_phone(java_script_enabled=request.param)
    phone.scripted = request.param
    phone.page.goto("/play/tactics")
    return phone


def press(phone, name, role="button"):
    phone.pause()
    phone.page.get_by_role(role, name=name).click()
    phone.page.wait_for_load_state()


def type_names(phone, *names):
    for row, name in enumerate(names, 1):
        phone.page.fill(f"#name-{row}", name)


def expect_names(phone, *names):
    fields = phone.page.locator("form:not(#latecomer) input[name=name]")
    expect(fields).to_have_count(len(names))
    for row, name in enumerate(names):
        expect(fields.nth(row)).to_have_value(name)


def test_rows_are_added_moved_and_removed_and_the_starter_goes_with_its_row(phone):
    type_names(phone, "Ann", "Bob")
    press(phone, "Add a player")
    expect(phone.page.locator("#name-3")).to_be_focused()
    phone.page.keyboard.type("Cy")
    phone.page.click(".options summary")
    phone.page.check("[name=real_dice]")
    phone.page.select_option("[name=first]", "3")
    press(phone, "Add a computer")
    phone.page.select_option("select[name=kind]", "sharp")
    press(phone, "Move player 3 up")
    press(phone, "Remove player 1")
    expect_names(phone, "Cy", "Bob", "")
    expect(phone.page.locator("#chosen")).to_have_text("Real dice")
    press(phone, "Move player 2 up")
    press(phone, "Start the game")
    phone.expect_hook("turn-of", "Cy")
    assert phone.each("[data-player]", "data-player") == ["Bob", "Cy", "Sharp Bot"]


def test_enter_in_the_last_name_starts_the_game(phone):
    type_names(phone, "Ann", "Bob")
    phone.move(key="Enter")
    phone.expect_hook("turn-of", "Ann")


def test_names_outlast_a_look_at_the_rules(phone):
    type_names(phone, "Ann", "Bob")
    press(phone, "Rules", "link" if phone.scripted else "button")
    phone.page.wait_for_url("**/rules*")
    phone.page.go_back()
    expect_names(phone, "Ann", "Bob")
    press(phone, "Rules", "link" if phone.scripted else "button")
    press(phone, "Play" if phone.scripted else "Back", "link")
    expect_names(phone, "Ann", "Bob")


@pytest.mark.parametrize("way", ["", "?with=real_dice"])
def test_the_rules_lead_back_to_the_lobby_as_it_was_while_a_game_is_in_play(phone, way):
    phone.sit_at(table(), f"/new{way}")
    type_names(phone, "Zed")
    press(phone, "Rules", "link" if phone.scripted else "button")
    press(phone, "Back", "link")
    expect_names(phone, "Zed", "Bob")
    assert phone.page.is_checked("[name=real_dice]") == bool(way)


def test_an_earlier_name_takes_one_tap(phone):
    for names in (("Cy", "Di"), ("Ann", "Bob")):
        type_names(phone, *names)
        phone.move("#start")
        phone.page.goto("/play/tactics/new")
    press(phone, "Remove player 2")
    press(phone, "Di")
    expect_names(phone, "Ann", "Di")
    expect(phone.page.locator("#earlier button:visible")).to_have_text(["Bob", "Cy"])


def test_one_name_alone_is_offered_a_computer(phone):
    type_names(phone, "Ann")
    press(phone, "Start the game")
    press(phone, "Play against the computer")
    phone.expect_hook("phase", "pass")
    assert phone.each("[data-player]", "data-player") == ["Ann", "Casual Bot"]


@pytest.mark.parametrize("page", ["/new", "/players"])
def test_a_generated_name_follows_the_level(phone, page):
    phone.sit_at(table("Ann", BOT), page)
    phone.page.locator("form:not(#latecomer) select[name=kind]").last.select_option("perfect")
    if phone.scripted:
        expect_names(phone, "Ann", "Perfect Bot")
    phone.move("main .primary")
    assert phone.each("[data-player]", "data-player") == ["Ann", "Perfect Bot"]


def test_the_script_adds_the_names_that_only_the_shelf_knows(make_phone):
    phone = make_phone()
    phone.sit_at(play(table("<b>Cy", BOT), "13356"))
    phone.move(OPEN_BOX)
    phone.page.add_init_script("delete AbortSignal.timeout")  # This machine may be busy.
    phone.sit_at(table(), "/new")
    expect(phone.page.locator("#earlier button:visible")).to_have_text(["<b>Cy"])
