"""Motion, celebration and sound."""

import pytest
from playwright.sync_api import expect

from app.game.modes import CLASSIC
from tests.support.games import ended, midgame
from tests.support.notation import play, table
from tests.support.states import STATES

NOTE_MOTION = """window.moved = [];
addEventListener("animationstart", ({animationName, target}) =>
    moved.push(animationName + (target.closest("[data-die]")?.dataset.die ?? "")))"""
NOTE_SOUND = """window.heard = [];
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
    kind.prototype.start = () => heard.push(kind.name);
    kind.prototype.stop = () => {};
}
navigator.vibrate = () => heard.push("buzz");"""


def moved(phone, *awaited):
    """All that has moved since the last look, once these have."""
    for _ in range(150):
        if set(awaited) <= set(phone.page.evaluate("moved")):
            break
        phone.page.wait_for_timeout(100)
    phone.page.wait_for_timeout(300)
    return set(phone.page.evaluate("moved.splice(0)")) - {"settle"}


@pytest.fixture
def make_phone(make_phone):
    def make(**options):
        phone = make_phone(**options)
        phone.page.add_init_script(NOTE_MOTION + ";" + NOTE_SOUND)
        return phone

    return make


def test_rolled_dice_tumble_and_held_ones_stay_still(phone):
    phone.sit_at(play(table(), "13456").hold(frozenset({2, 3})))
    phone.move("[data-roll]")
    assert moved(phone, "tumble1") == {"tumble1", "tumble4", "tumble5"}


def test_five_of_a_kind_is_an_event_and_a_bigger_one_with_its_bonus(phone):
    heights = []
    for game, box in [(table(), "five_kind"), (midgame(), "chance")]:
        phone.sit_at(play(game, "33333"))
        assert {"fanfare", "fall"} <= moved(phone, "fanfare")
        phone.move(f"[value={box}]")
        assert {"fanfare", "fall", "land"} <= moved(phone, "fanfare")
        heights.append(phone.page.locator(".fanfare").evaluate("it => it.offsetHeight"))
    assert heights[0] < heights[1]


def test_no_celebration_takes_a_tap_or_covers_a_box(phone):
    phone.sit_at(play(midgame(), "33333"))
    bottom = phone.page.locator(".fanfare").evaluate("it => it.offsetTop + it.offsetHeight")
    assert bottom <= phone.page.locator(".box").first.bounding_box()["y"]
    phone.page.mouse.click(*phone.centre("[value=threes]"))
    expect(phone.page.locator(".cheer")).to_have_text(["Five of a kind! +100", "Upper bonus! +35"])
    phone.page.mouse.click(*phone.centre("[data-roll]"))
    phone.expect_hook("phase", "turn")


def test_the_roll_off_is_thrown_and_the_win_gets_confetti(phone):
    phone.sit_at(table(mode=CLASSIC))
    assert "tumble" in moved(phone, "tumble")
    phone.sit_at(ended())
    assert "fall" in moved(phone, "fall")


@pytest.mark.parametrize("state", ["turn-joker", "pass-bonuses", "pass-roll-off", "results"])
def test_nothing_moves_for_someone_who_asks_for_less_motion(make_phone, state):
    phone = make_phone(reduced_motion="reduce")
    STATES[state](phone)
    assert (moved(phone), phone.page.evaluate("document.getAnimations()")) == (set(), [])


@pytest.mark.parametrize(("motion", "buzz"), [("no-preference", {"buzz"}), ("reduce", set())])
def test_dice_rattle_once_someone_turns_the_sound_on(make_phone, motion, buzz):
    phone = make_phone(reduced_motion=motion)
    phone.sit_at(play(table(), "13456").hold(frozenset({2, 3})))
    phone.move("[data-roll]")
    assert phone.page.evaluate("heard") == []
    phone.page.click("#menu")
    phone.page.click("#sound")
    phone.page.reload()
    phone.move("[data-roll]")
    assert set(phone.page.evaluate("heard")) == {"AudioBufferSourceNode", *buzz}
