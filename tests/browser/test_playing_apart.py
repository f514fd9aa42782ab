"""Sending the link, hidden tabs, alerts and the service worker, in a real browser."""

import json
import re
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from app import create_app
from tests.support.notation import play, table
from tests.support.phone import HIDE, WAYS_TO_SEND, Phone
from tests.support.server import KEY, PATIENT, Server, remote_visitor
from tests.support.visitor import signer
from tests.support.ways import back_after_a_while

# Chromium would ask its maker's push service, so this one answer comes from the test's own.
SUBSCRIBE = """PushManager.prototype.subscribe = async ({applicationServerKey: key}) => {
    const text = btoa(String.fromCharCode(...key)).replace(/\\+/g, "-").replace(/\\//g, "_");
    const {endpoint, ...keys} = await subscribeHere(text.replace(/=/g, ""));
    return {toJSON: () => ({endpoint, keys})};
}"""


def start_apart(phone):
    phone.page.goto("/")
    phone.page.click("text=Play with someone far away")
    phone.page.fill("#name-1", "Ann")
    phone.page.fill("#name-2", "Mum")
    phone.page.click("#start")
    return phone.page.locator("[data-invite]").get_attribute("href")


def host_of(phone):
    """Another device, with scripts off, which has shared a game in which this phone has seat 2."""
    port = int(phone.address.rpartition(":")[2])
    host = remote_visitor(lambda: HTTPConnection("127.0.0.1", port))
    host.start()
    phone.join(host.share(), 2)
    host.open()
    return host


@pytest.mark.parametrize("way", WAYS_TO_SEND)
@pytest.mark.parametrize("target", ["[data-copy]", "[data-invite]"])
def test_one_tap_sends_the_link(phone, way, target):
    phone.page.add_init_script(WAYS_TO_SEND[way])
    with phone.page.expect_response("**/sending.js"):
        link = start_apart(phone)
    phone.tap(target)
    assert (phone.page.evaluate("window.got"), "/invite" in phone.page.url) == (link, True)


def test_a_hidden_tab_learns_of_its_turn_and_stops_asking_after_some_hours(phone):
    phone.page.clock.install()
    host = host_of(phone)
    with phone.page.expect_response(lambda it: it.status == 304):
        pass
    phone.page.evaluate(HIDE, True)
    phone.page.clock.run_for(1000)
    host.take_turn()
    phone.page.clock.fast_forward(15_000)
    expect(phone.page).to_have_title(re.compile("Your turn"))
    phone.page.evaluate("""() => {
        const real = fetch;
        window.asked = 0;
        window.fetch = (...what) => (asked++, real(...what));
    }""")
    phone.page.clock.fast_forward("07:00:00")
    assert phone.page.evaluate("asked") == 0
    with phone.page.expect_request(lambda it: "if-none-match" in it.headers):
        phone.page.evaluate(HIDE, False)


def test_the_turns_since_the_last_look_are_told_once(phone):
    game = play(table("Ann", "Bob", "Cy", "Di"), "12345 ls", "12345 ch", "33321 3s", "23456 ss")
    back_after_a_while(game)(phone)
    expect(phone.page.locator(".since span")).to_have_count(1)
    phone.page.reload()
    expect(phone.page.locator(".since")).to_have_count(0)


def test_the_qr_code_is_dark_on_light_under_a_forced_dark_mode(phone):
    start_apart(phone)
    phone.send("Emulation.setAutoDarkModeOverride", enabled=True)
    phone.resize(360, 640)
    box = phone.page.locator(".qr").bounding_box()
    inside = {"x": box["x"] + 9, "y": box["y"] + 9, "width": 150, "height": 150}
    forced = phone.page.screenshot(clip=inside)
    phone.send("Emulation.setAutoDarkModeOverride", enabled=False)
    phone.resize(360, 640)
    assert forced == phone.page.screenshot(clip=inside)


def test_the_first_tap_wakes_the_sound_for_the_chime(phone):
    phone.page.add_init_script("""localStorage.tactics = '{"sound": true}';
        AudioContext.prototype.resume = () => window.wokenIn = window.event?.type""")
    with phone.page.expect_response("**/synth.js"):
        host_of(phone)
    phone.page.wait_for_load_state("networkidle")
    phone.tap(".band h1")
    assert phone.page.evaluate("window.wokenIn") == "click"


@pytest.mark.parametrize(("agent", "lines"), [("iPhone", 1), ("A television", 0)])
def test_where_alerts_cannot_work_there_is_no_button(make_phone, agent, lines):
    phone = make_phone(user_agent=agent)
    phone.page.add_init_script("delete window.PushManager")
    host_of(phone)
    expect(phone.page.locator("[data-alerts]")).to_have_count(0)
    expect(phone.page.locator(".home-screen:visible")).to_have_count(lines)


@pytest.fixture
def subscriber(browser, push_service, tmp_path):
    settings = {"SECRET_KEY": KEY, "PUSH_HOSTS": push_service.host, **PATIENT}
    with Server("--instance", tmp_path, **settings) as server:
        address = f"http://127.0.0.1:{server.port}"
        context = browser.new_context(base_url=address, permissions=["notifications"])
        app = create_app({"INSTANCE": tmp_path, "SECRET_KEY": KEY})
        phone = Phone(context, address, signer(app))
        phone.server = server
        context.expose_function("subscribeHere", lambda key: push_service.subscribe("Bob", key))
        context.add_init_script(SUBSCRIBE)
        yield phone
        context.close()
        assert not phone.faults


def test_an_alert_comes_only_to_someone_who_is_away_and_the_service_worker_shows_it(
    subscriber, push_service
):
    phone, page = subscriber, subscriber.page
    host = host_of(phone)
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    phone.tap("[data-alerts]")
    expect(page.locator("[data-alerts]")).to_have_attribute("aria-pressed", "true")
    with page.expect_response("**/alerts/on"):
        host.take_turn()
    phone.move("[data-roll]")
    page.wait_for_timeout(3500)  # The alert would have gone by now.
    phone.move("[name=box]:enabled >> nth=0")
    address = page.url
    page.goto(f"/games?{address.partition('?')[2]}")
    host.open()
    host.take_turn()
    _, message = push_service.take()
    assert f"Ann {host.page.each('data-total')[0]}" in message["body"]
    assert push_service.requests.empty()

    workers = []
    phone._devtools.on("ServiceWorker.workerRegistrationUpdated", workers.append)
    phone.send("ServiceWorker.enable")
    while not (workers and workers[-1]["registrations"]):
        page.wait_for_timeout(50)
    worker = workers[-1]["registrations"][0]["registrationId"]
    phone.send(
        "ServiceWorker.deliverPushMessage",
        origin=phone.address,
        registrationId=worker,
        data=json.dumps(message),
    )
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map(it => [it.title, location.origin + it.data])"""
    for _ in range(100):
        if alerts := page.evaluate(shown):
            break
        page.wait_for_timeout(100)
    assert alerts == [["Your turn, Bob", address]]


def test_with_no_network_one_page_says_that_the_game_is_safe(subscriber):
    host_of(subscriber)
    subscriber.tap("[data-alerts]")
    expect(subscriber.page.locator("[data-alerts]")).to_have_attribute("aria-pressed", "true")
    assert subscriber.page.evaluate("caches.keys()") == []
    subscriber.server.stop()
    subscriber.page.reload()
    expect(subscriber.page.locator("main")).to_contain_text("Your game is safe")


def test_the_plain_game_has_no_poll_and_no_service_worker(phone):
    asked = []
    phone.page.on("request", lambda it: asked.append(it.url))
    phone.page.goto("/")
    phone.sit_at(table())
    phone.move("[data-roll]")
    assert not [it for it in asked if any(name in it for name in ("live", "alerts", "worker"))]
