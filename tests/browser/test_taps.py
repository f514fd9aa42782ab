"""Two taps on one spot do one thing, and no other tap has to wait."""

import time

import pytest
from playwright.sync_api import expect

from app.game.scoring import BOXES, Box
from tests.support.notation import GOOD_CARD, everyone_plays, play, table

ROLLED = play(table(), "13356")


@pytest.fixture(params=["script", "slow script", "no script"])
def phone(request, make_phone):
    phone = make_phone(has_touch=True, java_script_enabled=request.param != "no script")
    phone.scripted = request.param != "no script"
    if request.param == "slow script":
        phone.send("Emulation.setCPUThrottlingRate", rate=6)
    return phone


def double_tap(phone, spot, then):
    """The second tap comes once `then` shows. It is stamped 0.6 s after the first, so that a slow
    test machine cannot spread the two apart."""

    def tap(at):
        point = {"x": spot[0], "y": spot[1]}
        phone.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point], timestamp=at)
        phone.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[], timestamp=at + 0.02)

    phone.pause()
    if not phone.scripted:  # There, the guard is an animation, which is slowed for the same reason.
        phone.send("Animation.enable")
        phone.send("Animation.setPlaybackRate", playbackRate=0.1)
    tap(first := time.time())
    phone.page.wait_for_selector(then, state="attached")
    time.sleep(max(first + 0.6 - time.time(), 0))
    tap(first + 0.6)
    time.sleep(0.4)


def test_roll_rolls_once(phone):
    phone.sit_at(ROLLED)
    double_tap(phone, phone.centre("[data-roll]"), '[data-rolls="2"]')
    phone.page.reload()
    phone.expect_hook("rolls", 2)


def test_undo_scratches_no_box(phone):
    phone.sit_at(play(table(), "13356 ch"))
    x, y = phone.centre("[data-undo] button")
    double_tap(phone, (x, y + 20), "[data-phase=turn]")
    phone.page.reload()
    phone.expect_hook("phase", "turn")


def test_the_last_box_starts_no_rematch(phone):
    def last_box(turn):
        others = [each for each in GOOD_CARD if each != turn]
        return play(everyone_plays(table(), *others), turn, "13356")

    phone.sit_at(last_box(GOOD_CARD[0]).score(Box.ONES))
    spot = 300, phone.centre("text=Rematch")[1]
    phone.sit_at(last_box(GOOD_CARD[0]))
    under = "([x, y]) => document.elementFromPoint(x, y).closest('[name=box]').value"
    phone.pause()
    phone.sit_at(last_box(GOOD_CARD[BOXES.index(phone.page.evaluate(under, spot))]))
    double_tap(phone, spot, "[data-phase=over]")
    phone.page.reload()
    phone.expect_hook("phase", "over")


def test_a_link_to_another_page_presses_nothing_there(phone):
    phone.sit_at(ROLLED, "/rules")
    double_tap(phone, (340, phone.centre("text=Back to the game")[1]), "[data-phase=turn]")
    expect(phone.page.locator(".menu")).not_to_have_attribute("open", "")


def test_a_tap_outside_the_menu_closes_it_and_nothing_else(phone):
    phone.sit_at(ROLLED)
    spot = phone.centre("[value=fives]")
    phone.page.tap("#menu")
    double_tap(phone, spot, ".menu:not([open])")
    phone.page.reload()
    phone.expect_hook("phase", "turn")


def test_holds_and_the_roll_after_them_never_wait(phone):
    phone.sit_at(play(table(), "13356"))
    for die, pressed in [(1, "true"), (2, "true"), (2, "false"), (3, "true")]:
        phone.page.touchscreen.tap(*phone.centre(f"#die-{die}"))
        expect(phone.page.locator(f"#die-{die}")).to_have_attribute("aria-pressed", pressed)
        phone.page.wait_for_load_state()
    phone.page.touchscreen.tap(*phone.centre("[data-roll]"))
    phone.expect_hook("rolls", 2)
    assert phone.held == "13"


def test_a_tap_elsewhere_does_not_wait(make_phone):
    phone = make_phone()
    phone.sit_at(ROLLED)
    phone.move("[data-roll]")
    phone.page.click("[value=ones]")
    phone.expect_hook("phase", "pass")
