from urllib.parse import urlsplit

from tests.support.challenge_states import having_played, organising
from tests.support.same_dice import enter
from tests.support.ways import another_device


def test_the_standings_follow_while_a_name_is_being_typed(phone):
    organising()(phone)
    page, pupil = phone.page, another_device(phone)
    page.fill("#name", "ann")
    enter(pupil, urlsplit(page.url).path, "Ann")
    pupil.hurry(1)
    page.wait_for_selector('[data-entry="Ann"][data-turns="1"]')
    assert page.input_value("#name") == "ann"
    phone.tap("#way-in button")
    page.wait_for_selector("[role=alert]")
    pupil.hurry(1)
    page.wait_for_selector('[data-turns="2"]')
    page.fill("#name", "Teacher")
    phone.tap("#way-in button")
    page.wait_for_selector('[data-turn-of="Teacher"]')
    assert urlsplit(page.url).path == "/play/classic"


def test_a_class_of_forty_fits_a_projector(phone):
    organising([f"Pupil {number}" for number in range(40)])(phone)
    phone.resize(1280, 720)
    assert (
        phone.page.locator(".standings ol").evaluate("it => it.getBoundingClientRect().bottom")
        <= 720
    )


def test_one_tap_shares_the_result_as_text(phone):
    phone.page.add_init_script("navigator.share = async (shared) => { window.shared = shared; }")
    having_played()(phone)
    phone.page.wait_for_load_state("networkidle")
    phone.tap("#share")
    shared = phone.page.evaluate("shared")
    assert ("Ann scored" in shared["text"], "/challenges/" in shared["url"]) == (True, True)
