"""What the script adds: quick holds, no double taps, and a safe way through a lost connection."""

import pytest
from playwright.sync_api import expect

from tests.support.notation import play, table
from tests.support.phone import OPEN_BOX
from tests.support.states import BOT, ended, midgame

ROLLED = play(table(), "13356")
TUMBLING = """document.getAnimations().filter(it => it.animationName == "tumble")
    .map(it => it.effect.target.closest("[data-die]").dataset.die).join("")"""


def test_holds_show_at_once_and_go_one_at_a_time_in_order(phone):
    phone.sit_at(ROLLED)
    stalled = []
    phone.page.route("**/hold", lambda route: stalled.append(route))
    for die in "12342":
        phone.page.click(f"#die-{die}")
    phone.page.click("[data-roll]")
    assert (phone.held, len(stalled)) == ("134", 1)
    sent = []
    for number in range(5):
        while len(stalled) <= number:
            phone.page.wait_for_timeout(10)
        assert len(stalled) == number + 1
        sent.append(stalled[number].request.post_data_json["keep"])
        stalled[number].continue_()
    phone.expect_hook("rolls", 2)
    assert sent == ["1", "12", "123", "1234", "134"]
    assert (phone.held, phone.faces[0], phone.faces[2:4]) == ("134", "1", "35")


def test_a_hold_survives_a_look_at_a_card_the_back_button_and_a_reload(phone):
    phone.sit_at(ROLLED)
    phone.page.evaluate("for (const it of ['#die-2', '#die-3', '.totals a']) one(it).click()")
    phone.page.wait_for_url("**/card/1")
    phone.page.go_back()
    phone.page.reload()
    assert (phone.held, phone.faces) == ("23", "13356")


def double_tap(phone, first, second):
    """The second press comes the moment that the new page shows, as if 0.2 s after the first."""
    phone.page.evaluate(
        """async ([first, second]) => {
            Object.defineProperty(Event.prototype, "timeStamp", {get: () => window.now});
            window.now = 1000;
            one(first).click();
            await queue;
            window.now += 200;
            one(second).click();
            await queue;
        }""",
        [first, second],
    )


@pytest.mark.parametrize(
    ("first", "second", "rolls"),
    [
        ("[data-roll]", "[data-roll]", 2),
        ("[data-roll]", "[value=chance]", 2),
        ("[value=chance]", "[data-roll]", 0),
        ("[value=chance]", "[data-key=u]", 0),
    ],
)
def test_a_double_tap_makes_one_move(phone, first, second, rolls):
    phone.sit_at(ROLLED)
    double_tap(phone, first, second)
    phone.page.reload()
    phone.expect_hook("rolls", rolls)


def test_an_unreachable_server_is_reported_and_the_same_tap_works_afterwards(phone):
    phone.sit_at(ROLLED)
    for tap in ("#die-2", "[data-roll]"):
        held = phone.held
        phone.page.context.set_offline(True)
        phone.page.click(tap)
        expect(phone.page.get_by_role("alert")).to_contain_text("cannot be reached")
        assert (phone.held, phone.faces) == (held, "13356")
        phone.page.context.set_offline(False)
        phone.page.click(tap)
        expect(phone.page.get_by_role("alert")).to_have_count(0)
    phone.expect_hook("rolls", 2)
    assert phone.held == "2"


def test_the_fifth_real_die_can_be_tapped_again_after_a_proxys_error_page(phone):
    phone.sit_at(table(real_dice=True))
    phone.page.route("**/roll", lambda route: route.fulfill(status=502, body="Gateway"), times=1)
    phone.page.keyboard.type("13356")
    expect(phone.page.get_by_role("alert")).to_contain_text("cannot be reached")
    phone.move('[data-enter="6"]')
    assert phone.faces == "13356"


def test_a_message_moves_no_box(phone):
    phone.sit_at(ROLLED)
    before = phone.page.locator("[value=threes]").bounding_box()
    phone.page.context.set_offline(True)
    phone.page.click("[value=threes]")
    expect(phone.page.get_by_role("alert")).to_be_in_viewport()
    assert phone.page.locator("[value=threes]").bounding_box() == before


def test_the_boxes_wait_while_an_entry_is_half_made(phone):
    phone.sit_at(play(table(real_dice=True), "13356"))
    phone.page.fill("#faces", "6")
    expect(phone.page.locator(".card")).to_have_attribute("inert", "")
    phone.page.click('[data-enter=""]')
    phone.move("[value=chance]")


def test_a_stale_tab_is_told_and_brought_up_to_date(phone):
    phone.sit_at(ROLLED)
    other = phone.page.context.new_page()
    other.goto("/play/tactics")
    phone.move(OPEN_BOX)
    other.click("#die-1")
    expect(other.get_by_role("alert")).to_contain_text("out of date")
    expect(other.locator("main")).to_have_attribute("data-turn-of", "Bob")


@pytest.mark.parametrize(("motion", "tumbling"), [("no-preference", "145"), ("reduce", "")])
def test_rolled_dice_tumble_and_held_ones_stay_still(make_phone, motion, tumbling):
    phone = make_phone(reduced_motion=motion)
    phone.sit_at(ROLLED.hold(frozenset({2, 3})))
    roll = f"async () => {{ one('[data-roll]').click(); await queue; return {TUMBLING}; }}"
    assert phone.page.evaluate(roll) == tumbling


def test_a_computers_score_waits_for_its_rolls_to_be_shown(phone):
    phone.sit_at(table(BOT, "Ann"))
    roll = """async () => {
        one("[data-roll]").click();
        await queue;
        return [".replay li", ".outcome"].map(it => getComputedStyle(one(it)).opacity);
    }"""
    assert phone.page.evaluate(roll) == ["1", "0"]


def test_five_of_a_kind_the_upper_bonus_and_the_win_each_get_a_moment(phone):
    phone.sit_at(play(midgame(), "33333"))
    expect(phone.page.locator(".cheer")).to_have_text("Five of a kind!")
    phone.move("[value=threes]")
    expect(phone.page.locator(".cheer")).to_have_text(["Five of a kind! +100", "Upper bonus! +35"])
    phone.sit_at(ended())
    assert "fall" in phone.page.evaluate("document.getAnimations().map(it => it.animationName)")


def test_sound_is_off_until_someone_turns_it_on(phone):
    phone.page.add_init_script("OscillatorNode.prototype.start = () => window.notes++; notes = 0")
    phone.page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    phone.sit_at(ROLLED)
    phone.move("[data-roll]")
    assert phone.page.evaluate("notes") == 0
    phone.page.click("#menu")
    phone.page.click("#sound")
    phone.page.reload()
    phone.move("[data-roll]")
    assert phone.page.evaluate("notes") > 0


def test_the_screen_is_kept_awake_during_a_game_only(phone):
    phone.page.add_init_script("locks = 0; navigator.wakeLock.request = async () => ++locks && {}")
    phone.page.goto("/")
    assert phone.page.evaluate("locks") == 0
    phone.sit_at(ROLLED)
    phone.move("[data-roll]")
    assert phone.page.evaluate("locks") == 1
