"""What the script adds: quick holds, one request a move, and a way through a lost connection."""

import pytest
from playwright.sync_api import expect

from tests.support.notation import play, play_at_random, table
from tests.support.phone import OPEN_BOX, WAYS_TO_SEND

ROLLED = play(table(), "13356")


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
    phone.page.evaluate(
        "all => all.forEach(it => document.querySelector(it).click())",
        ["#die-2", "#die-3", ".totals a"],
    )
    phone.page.wait_for_url("**/card/1?*")
    phone.page.go_back()
    phone.page.reload()
    assert (phone.held, phone.faces) == ("23", "13356")


def test_a_move_is_one_request(phone):
    phone.sit_at(table())
    requests = []
    phone.page.wait_for_load_state("networkidle")
    phone.page.on("response", lambda it: requests.append((it.url.split("/")[-1], it.status)))
    phone.move("[data-roll]")
    phone.move(OPEN_BOX)
    assert requests == [("roll", 200), ("score", 200)]


def test_the_sheet_and_the_menu_outlast_a_roll_that_does_not_send_them(make_phone):
    phone = make_phone((1280, 720))
    phone.sit_at(play(table(), "12345 ls", "13356"))
    with phone.page.expect_response("**/roll") as answer:
        phone.move("[data-roll]")
    assert "data-sheet" not in answer.value.text()
    expect(phone.page.locator('[data-written="40"]')).to_be_visible()
    phone.page.click("#menu")
    expect(phone.page.get_by_text("End the game")).to_be_visible()


def test_a_server_that_hangs_gets_a_sign_of_waiting(phone):
    phone.page.clock.install(time=0)
    phone.sit_at(ROLLED)
    phone.page.clock.pause_at(60)
    stalled = []
    phone.page.route("**/roll", lambda route: stalled.append(route))
    phone.page.click("[data-roll]")
    phone.page.clock.run_for(450)
    expect(phone.page.locator("#waiting")).to_be_visible()
    stalled[0].continue_()
    phone.expect_hook("rolls", 2)
    expect(phone.page.locator("#waiting")).to_be_hidden()


def test_a_page_from_another_version_is_loaded_whole_and_not_mixed_in(phone):
    def as_if_newer(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("/static/", "/static/new"))

    phone.sit_at(ROLLED)
    phone.page.route("**/roll", as_if_newer)
    with phone.page.expect_navigation():
        phone.page.click("[data-roll]")
    phone.expect_hook("rolls", 2)


def test_a_browser_too_old_for_the_script_gets_the_plain_forms(phone):
    phone.page.add_init_script("delete HTMLFormElement.prototype.requestSubmit")
    phone.sit_at(ROLLED)
    with phone.page.expect_navigation():
        phone.page.click("#die-2")
    assert phone.held == "2"


def test_a_home_screen_app_shares_the_spreadsheet_and_stays_on_its_page(phone):
    phone.page.add_init_script("""Object.assign(navigator, {
        standalone: true, canShare: () => true, share: async ({files}) => shared(files[0])
    });
    window.sharing = new Promise(done => window.shared = done)""")
    phone.sit_at(ROLLED)
    phone.move(OPEN_BOX)
    phone.page.goto("/games")
    phone.pause()
    with phone.page.expect_response("**/games.csv"):
        phone.page.click("a[download]")
    assert "player" in phone.page.evaluate("sharing.then(file => file.text())")
    assert phone.page.url.endswith("/games")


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
    phone.sit_at(table(real_dice=True), "?pad=dice")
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
    expect(phone.page.locator("form.card")).to_have_attribute("inert", "")
    expect(phone.page.get_by_text("⌫ to go back")).to_be_visible()
    phone.page.click('[data-enter=""]')
    phone.move("[value=chance]")


def test_a_stale_tab_is_told_and_brought_up_to_date(phone):
    phone.sit_at(ROLLED)
    other = phone.page.context.new_page()
    other.goto("/play/tactics")
    phone.move(OPEN_BOX)
    other.click("#die-1")
    expect(other.get_by_role("alert")).to_contain_text("already moved on")
    expect(other.locator("main")).to_have_attribute("data-turn-of", "Bob")


def test_the_screen_is_kept_awake_during_a_game_only(phone):
    phone.page.add_init_script("locks = 0; navigator.wakeLock.request = async () => ++locks && {}")
    phone.page.goto("/")
    assert phone.page.evaluate("locks") == 0
    phone.sit_at(ROLLED)
    phone.move("[data-roll]")
    assert phone.page.evaluate("locks") == 1


def test_a_move_never_waits_for_the_chances(phone):
    asked = []
    phone.page.route("**/chances?*", lambda route: asked.append(route), times=1)
    with phone.page.expect_request("**/chances?*"):
        phone.sit_at(table(coach=True))
    phone.move("[data-roll]")
    phone.move("[value=chance]")
    expect(phone.page.locator("[data-chance]")).to_have_count(2, timeout=60_000)
    assert len(asked) == 1


@pytest.mark.parametrize("way", WAYS_TO_SEND)
def test_one_tap_shares_the_results_and_stays_on_their_page(phone, way):
    phone.page.add_init_script(WAYS_TO_SEND[way])
    phone.sit_at(play(play_at_random(table(), 1, 25), "13356"))
    with phone.page.expect_response("**/sending.js"):
        phone.move(OPEN_BOX)
    phone.page.wait_for_load_state("networkidle")
    phone.tap("[data-share]")
    results = phone.page.locator("[data-share]").evaluate("link => link.href")
    headline = "" if way == "the share sheet" else phone.page.inner_text("h1") + "\n"
    assert phone.page.evaluate("window.got") == headline + results
    assert "/play/" in phone.page.url
