"""One game in several browsers."""

import re

import pytest
from playwright.sync_api import expect

from app.game.seats import Kind, Seat
from tests.support.notation import play, play_at_random, table
from tests.support.phone import HIDE, OPEN_BOX

# Only the page's own scripts are affected: Playwright runs its own apart from them.
AS_CHROMIUM_81 = """
    delete Array.prototype.at;
    delete Element.prototype.replaceChildren;
    delete AbortSignal.timeout;
    for (const kind of [Document, Element]) {
        for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
            const real = kind.prototype[name];
            kind.prototype[name] = function (selector) {
                if (/:(is|has|where)\\(/.test(selector)) throw new SyntaxError(selector);
                return real.call(this, selector);
            };
        }
    }
"""


@pytest.fixture
def gather(make_phone):
    def gathered(game, *seats, **options):
        host, *guests = phones = [
            make_phone(reduced_motion="reduce", **options) for _ in (0, *seats)
        ]
        host.sit_at(game)
        invitation = host.share()
        for guest, seat in zip(guests, seats, strict=True):
            guest.join(invitation, seat)
        host.page.click("main >> text=Back to the game")
        host.page.wait_for_selector(".table")
        return phones

    return gathered


def polls_of(phone):
    polls = []
    phone.page.on("request", lambda it: "if-none-match" in it.headers and polls.append(it))
    return polls


def test_three_phones_play_a_whole_game_and_the_rematch_takes_them_all(gather):
    phones = gather(table("Ann", "Bob", "Cy"), 2, 3)
    for phone in phones * 13:
        phone.page.evaluate(HIDE, False)  # Polls at once, which spares the test half its time.
        phone.page.wait_for_selector("[data-roll]")
        phone.move("[data-roll]")
        phone.page.keyboard.press("ArrowDown")
        phone.move(key="Enter", at_once=True)
    for phone in phones:
        phone.expect_hook("phase", "over")
    assert len({tuple(phone.each("[data-player]", "data-total")) for phone in phones}) == 1
    phones[2].move("text=Rematch")
    for phone in phones:
        phone.expect_hook("turn-of", "Bob")
        phone.page.goto("/games")
        assert phone.each("[data-game]", "data-state") == ["finished"]


def test_rolls_holds_moments_and_the_turn_reach_the_others_live(gather):
    ann, bob, screen = gather(play(table(), "66666"), 2, None)
    ann.page.click("#die-2")
    for other in (bob, screen):
        expect(other.page.locator("#die-2")).to_have_attribute("aria-pressed", "true")
    screen.page.click("#menu")
    ann.move("[value=five_kind]")
    for other in (bob, screen):
        expect(other.page.locator("[data-moment=five]")).to_be_attached()
    expect(screen.page.locator(".menu")).to_have_attribute("open", "")
    expect(bob.page).to_have_title(re.compile("^▶ Your turn"))
    expect(bob.page.get_by_role("status")).to_contain_text("Your turn, Bob")
    ann.move("[data-undo] button")
    bob.expect_hook("waiting", "")
    for _ in range(2):
        ann.move("[data-roll]")
        expect(bob.page.get_by_role("status")).to_contain_text(", ".join(ann.faces))
    assert (bob.held, bob.page.locator("[data-sheet], .menu").count()) == ("2", 2)


def test_a_computer_plays_once_is_seen_by_all_and_does_not_wait_for_a_sleeping_host(gather):
    game = play(table("Ann", Seat("Bot", Kind.CASUAL), "Bob", "Cy"), "13356")
    ann, *guests = gather(game, 3, 4)
    ann.page.click(OPEN_BOX)
    ann.page.evaluate(HIDE, True)
    for guest in guests:
        guest.page.wait_for_selector(".frame")
    for guest in guests:
        guest.expect_hook("turn-of", "Bob")
        assert guest.page.locator("[data-written], [role=alert]").count() == 2


def test_a_hidden_tab_polls_slowly_and_a_plain_game_never(gather, phone):
    phone.sit_at(table())
    ann, bob = gather(table(), 2)
    bob.page.evaluate(HIDE, True)
    ann.move("[data-roll]")
    plain, hidden = polls_of(phone), polls_of(bob)
    ann.move(OPEN_BOX)
    for _ in range(3):
        with ann.page.expect_response(lambda it: it.status == 304):
            pass
    assert (plain, hidden[2:]) == ([], [])
    bob.page.evaluate(HIDE, False)
    expect(bob.page.locator("[data-roll]")).to_be_enabled()
    assert hidden


def test_a_dead_phone_is_taken_over_after_a_confirmation(gather):
    ann, bob, cy = gather(play_at_random(table("Ann", "Bob", "Cy"), 1, 3), 2, 3)
    ann.page.goto("about:blank")
    bob.page.click("#menu")
    bob.page.click("text=Phones and seats")
    expect(bob.page.locator("text=Yes, take over").first).to_be_hidden()
    bob.tap("text=Take over… >> nth=0")
    bob.tap("text=Yes, take over >> nth=0")
    expect(cy.page.get_by_role("status")).to_have_text("The device of Bob has taken over for Ann.")
    bob.move("[data-roll]")
    cy.expect_hook("rolls", 1)


def test_with_the_database_away_the_table_stays_and_the_same_tap_works_later(gather):
    (ann,) = gather(play(table(), "13356"))
    away = '<div id="page"><p data-away="Out of reach"></div>'
    ann.page.route("**/score", lambda it: it.fulfill(status=503, body=away), times=1)
    ann.page.click("[value=chance]")
    expect(ann.page.get_by_role("alert")).to_have_text("Out of reach")
    ann.move("[value=chance]")
    assert ann.each("[data-player]", "data-total") == ["18", "0"]


def test_a_form_stays_good_while_others_move_and_says_when_your_turn_has_come(gather):
    ann, bob = gather(play(table(), "13356"), 2)
    bob.page.goto("/play/tactics/players")
    bob.page.fill("#name-2", "Rob")
    ann.move(OPEN_BOX)
    expect(bob.page.locator(".your-turn")).to_be_visible()
    bob.move("text=Save and play on")
    ann.expect_hook("turn-of", "Rob")


def test_a_computer_goes_on_by_itself_after_a_setback(gather):
    (ann,) = gather(play(table("Ann", Seat("Bot", Kind.CASUAL)), "13356"))
    ann.page.route("**/roll", lambda it: it.abort(), times=1)
    ann.move(OPEN_BOX)
    ann.page.wait_for_selector(".frame")
    ann.expect_hook("round", 2)


def test_a_lost_server_is_said_and_found_again(gather):
    (ann,) = gather(table())
    ann.page.context.set_offline(True)
    expect(ann.page.get_by_role("alert")).to_contain_text("Trying again")
    ann.page.context.set_offline(False)
    expect(ann.page.get_by_role("alert")).to_be_hidden()


def test_the_menu_shares_a_game_after_a_second_roll(phone):
    phone.sit_at(play(table(), "13356"))
    phone.move("[data-roll]")
    assert phone.share().startswith("/join/")
    assert "/play/tactics/invite?game=" in phone.page.url


def test_with_scripts_off_a_waiting_device_has_refresh(gather):
    ann, bob = gather(play(table(), "13356"), 2, java_script_enabled=False)
    ann.move(OPEN_BOX)
    bob.move("text=Refresh")
    bob.move("[data-roll]")
    bob.expect_hook("turn-of", "Bob")


@pytest.mark.parametrize("script", [True, False])
def test_one_phone_plays_two_games_in_two_tabs_and_each_reloads_as_itself(gather, script):
    ann, bob = gather(play(table(), "13356"), 2, java_script_enabled=script)
    shared, own = bob.page, bob.page.context.new_page()
    own.goto("/play/tactics/new?name=Bob&name=Zed")
    bob.page = own
    bob.move("#start")
    bob.move("[data-roll]")
    ann.move(OPEN_BOX)
    bob.page = shared
    if not script:
        bob.move("text=Refresh")
    bob.move("[data-roll]")
    for bob.page, names in [(shared, ["Ann", "Bob"]), (own, ["Bob", "Zed"])]:
        bob.page.reload()
        bob.move("[data-roll]")
        assert bob.each("[data-player]", "data-player") == names
        bob.expect_hook("rolls", 2)
    own.goto("/")
    expect(own.locator("[data-open][data-your-turn]")).to_have_count(2)


def test_a_tab_that_was_opened_at_the_bare_address_stays_with_its_game(phone):
    phone.sit_at(table())
    phone.page.wait_for_url("**/play/tactics?game=*")


def test_a_page_tries_again_for_the_module_that_follows_the_game(gather):
    host, guest = gather(table(), 2)
    guest.page.route("**/live.js*", lambda route: route.abort(), times=2)
    guest.page.reload()
    host.move("[data-roll]")
    guest.expect_hook("rolls", 1)


def test_a_television_with_chromium_81_follows_the_game(gather):
    host, television = gather(table("Ann", "Bob"), None)
    television.page.add_init_script(AS_CHROMIUM_81)
    television.page.reload()
    host.move("[data-roll]")
    television.expect_hook("rolls", 1)
    host.move(OPEN_BOX)
    television.expect_hook("turn-of", "Bob")
