"""With the script on, a computer plays by itself and can be watched."""

from playwright.sync_api import expect

from app.game.seats import Kind, Seat
from tests.support.games import BOT
from tests.support.notation import GOOD_CARD, everyone_plays, play, table

AFTER_ANN = play(table("Ann", BOT, Seat("Casual Bot", Kind.CASUAL)), "13356 ch")
WATCH = """() => {
    window.seen = [];
    new MutationObserver(() => {
        const frame = document.querySelector(".frame[data-shows=roll]");
        const filled = document.querySelectorAll("[data-written]").length;
        const now = frame ? `${frame.innerText.split(/\\n+/, 2).join(", ")} at ${filled}` : filled;
        if (!document.querySelector("[data-shows=hold]") && seen.at(-1) !== now) seen.push(now);
    }).observe(document.body, {childList: true, subtree: true});
}"""


def test_each_computer_rolls_under_its_own_name_and_its_score_arrives_last(phone):
    phone.sit_at(AFTER_ANN)
    phone.page.evaluate(WATCH)
    expect(phone.page.locator("main")).to_have_attribute("data-turn-of", "Ann", timeout=30_000)
    seen = phone.page.evaluate("seen")
    assert seen.index("Sharp Bot, Roll 1 of 3 at 1") < seen.index(2)
    assert seen.index(2) < seen.index("Casual Bot, Roll 1 of 3 at 2") < seen.index(3)
    last_rolls = [each for each in seen if str(each).startswith("Casual Bot")]
    assert len(last_rolls) == phone.page.locator(".rolls li").count()


def stop_the_clock(phone, game):
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(1)
    phone.sit_at(game)


def test_a_tap_skips_to_the_end_of_one_computers_turn(phone):
    stop_the_clock(phone, AFTER_ANN)
    phone.page.click('[data-cell="1:ones"]')
    expect(phone.page.locator(".outcome")).to_contain_text("Sharp Bot")
    phone.expect_hook("turn-of", "Casual Bot")


def test_the_winner_waits_for_the_last_turns_rolls(phone):
    stop_the_clock(phone, play(everyone_plays(table("Ann", BOT), *GOOD_CARD[:-1]), "66665 ch"))
    phone.page.click("[data-roll]")
    expect(phone.page.locator(".frame")).to_be_visible()
    expect(phone.page.locator("[data-winner]")).to_have_count(0)
    phone.page.click('[data-cell="1:ones"]')
    expect(phone.page.locator("[data-winner]").first).to_be_visible()


def test_undo_works_while_a_computer_is_rolling(phone):
    stop_the_clock(phone, AFTER_ANN)
    phone.page.click("[data-roll]")
    phone.page.wait_for_selector(".frame")
    phone.page.click("[data-undo] button")
    phone.expect_hook("phase", "turn")
    assert phone.faces == "13356"


def test_a_computer_waits_while_the_menu_is_open(phone):
    stop_the_clock(phone, AFTER_ANN)
    posts = []
    phone.page.on("request", lambda request: posts.append(request.method))
    phone.page.click("#menu")
    phone.page.clock.run_for(10_000)
    expect(phone.page.get_by_text("Change players")).to_be_visible()
    assert "POST" not in posts
    phone.page.keyboard.press("Escape")
    phone.page.clock.run_for(300)
    expect(phone.page.locator(".frame")).to_be_visible()
