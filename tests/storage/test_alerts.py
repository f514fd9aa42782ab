"""Alerts by Web Push: who gets one, when, and where the server will send it."""

import threading
from contextlib import contextmanager
from functools import partial

import pytest

from app.game import changes
from app.game.seats import Kind, Seat
from app.storage import subscriptions
from app.storage.schema import subscriptions as rows
from app.web import push
from tests.support.notation import play, table
from tests.support.party import gather


@pytest.fixture
def app(make_app, push_service):
    return make_app(PUSH_HOSTS=push_service.host, ALERT_DELAY=0.001)


@pytest.fixture
def phones(device):
    """Ann's, whose turn it is, and Bob's."""
    gather(table(), ann := device(), bob := device())
    return ann, bob


@pytest.fixture
def turn_on(push_service):
    def turn_on(phone, name="Bob", **changed):
        fields = phone.open().fields()
        key = phone.client.post("/alerts/key", data=fields).json["key"]
        fields |= push_service.subscribe(name, key) | changed
        return phone.client.post("/alerts/on", data=fields).status_code

    return turn_on


@pytest.fixture
def sent(push_service):
    """Call for the alerts since the last call, once all that are due have gone."""

    def sent():
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.join(30)
        found = (push_service.take() for _ in range(push_service.requests.qsize()))
        return [(name, message["title"]) for name, message in found]

    return sent


def subscribers(database):
    return len(database.read(lambda it: it.execute(rows.select()).all()))


def test_an_alert_is_signed_is_in_the_players_language_and_opens_the_game(
    phones, turn_on, push_service
):
    ann, bob = phones
    bob.post("/language", bob.page.fields() | {"lang": "de"})
    assert turn_on(bob) == 204
    total = ann.take_turn().each("data-total")[0]
    name, message = push_service.take()
    assert (name, message["title"]) == ("Bob", "Du bist dran, Bob")
    assert message["body"] == f"Ann {total} und Bob 0"
    assert bob.open(message["address"]).hook("turn-of") == "Bob"


@pytest.fixture
def held_back(monkeypatch):
    """Within this, no alert's delay runs out."""

    @contextmanager
    def held_back():
        timers = []
        with monkeypatch.context() as patch:
            patch.setattr(threading.Timer, "start", lambda timer: timers.append(timer))
            yield
        for timer in timers:
            timer.start()

    return held_back


def test_a_turn_gives_one_alert_whatever_is_undone_and_whichever_worker_moves(
    phones, turn_on, sent, held_back, make_app, device, push_service
):
    ann, bob = phones
    turn_on(ann, "Ann"), turn_on(bob)
    with held_back():
        ann.take_turn()
        ann.move("undo")
    assert sent() == []
    elsewhere = device(make_app(PUSH_HOSTS=push_service.host, ALERT_DELAY=0.001))
    elsewhere.client.set_cookie("tactics", ann.cookie)
    for phone, expected in [(elsewhere, [("Bob", "Your turn, Bob")]), (ann, [])]:
        with held_back():
            for _ in range(2):
                phone.open()
                phone.move("undo")
                phone.score()
        assert sent() == expected
    bob.open()
    bob.take_turn()
    assert sent() == [("Ann", "Your turn, Ann")]


def test_a_turn_that_comes_back_after_a_latecomer_has_caught_up_is_told_again(
    device, turn_on, sent
):
    invitation = gather(play(table(), "12345 ls", "12345 ls"), ann := device(), bob := device())
    turn_on(bob)
    ann.take_turn()
    assert len(sent()) == 1
    (cy := device()).join(invitation, name="Cy")
    assert (cy.take_turn().hook("turn-of"), sent()) == ("Bob", [("Bob", "Your turn, Bob")])


def test_the_end_of_the_game_is_told_to_the_others(device, turn_on, sent):
    gather(changes.finish(play(table(), "12345 ls")), ann := device(), bob := device())
    turn_on(ann, "Ann"), turn_on(bob)
    assert bob.take_turn().hook("phase") == "over"
    assert sent() == [("Ann", "The game has ended")]


def test_a_computers_turn_holds_up_no_alert(device, turn_on, sent):
    invitation = gather(table("Ann", Seat("Bot", Kind.CASUAL), "Bob"), ann := device())
    (bob := device()).join(invitation, seat=3)
    turn_on(bob)
    ann.take_turn()
    assert sent() == [("Bob", "Your turn, Bob")]
    assert [len(it.open("/").select("[data-your-turn]")) for it in (ann, bob)] == [0, 1]
    ann.open()
    ann.roll()
    assert sent() == []


def test_someone_who_is_looking_at_the_game_gets_none(phones, turn_on, sent, held_back):
    ann, bob = phones
    turn_on(bob)
    with held_back():
        ann.take_turn()
        turn_on(bob, game=bob.open().hook("address"), seen=bob.page.hook("alert-id"))
        turn_on(bob)  # As its home page does, in another tab.
    assert sent() == []


def test_someone_who_saw_their_turn_taken_back_is_told_when_it_comes_again(phones, turn_on, sent):
    ann, bob = phones
    turn_on(bob)
    ann.take_turn()
    assert len(sent()) == 1
    ann.move("undo")
    turn_on(bob, game=bob.open().hook("address"), seen=bob.page.hook("alert-id"))
    ann.score()
    assert len(sent()) == 1


def test_a_computers_last_turn_does_not_wait_for_ever(device, turn_on, sent):
    game = changes.finish(play(table("Ann", "Bob", Seat("Bot", Kind.CASUAL)), "12345 ls"))
    gather(game, ann := device(), bob := device())
    turn_on(ann, "Ann"), turn_on(bob)
    bob.take_turn()
    assert sent() == [("Ann", "See how the game ends")]
    ann.open()
    ann.roll()
    assert sent() == [("Bob", "The game has ended")]


def test_no_move_waits_for_an_alert_or_fails_with_it(phones, turn_on, sent, push_service, database):
    ann, bob = phones
    turn_on(bob)
    push_service.may_answer.clear()
    push_service.answer = 500, {}
    assert ann.take_turn().status == 200
    push_service.take()
    bob.open()
    assert bob.take_turn().status == 200
    push_service.may_answer.set()
    assert (sent(), subscribers(database)) == ([], 1)


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (307, 1)])
def test_a_subscription_that_is_gone_is_dropped_and_no_redirect_is_followed(
    phones, turn_on, sent, push_service, database, status, left
):
    turn_on(phones[1])
    push_service.answer = status, {"Location": f"https://{push_service.host}/elsewhere"}
    phones[0].take_turn()
    assert (len(sent()), subscribers(database)) == (1, left)


def test_a_device_loses_its_subscription_with_its_last_game(phones, device, turn_on, database):
    bob = phones[1]
    first = bob.open()
    turn_on(bob)
    gather(table(), device(), bob)
    bob.move("depart")
    assert subscribers(database) == 1
    bob.move("depart", first)
    assert (subscribers(database), turn_on(bob)) == (0, 403)


def test_alerts_can_be_turned_off(phones, turn_on, sent):
    ann, bob = phones
    turn_on(bob)
    bob.client.post("/alerts/off", data=bob.page.fields())
    ann.take_turn()
    assert sent() == []


def test_every_worker_has_the_same_key(database):
    first, second = (database.write(partial(subscriptions.keep_key, new=it)) for it in "ab")
    assert first == second == "a"


def test_an_endpoint_on_another_host_is_refused(phones, turn_on, database, app, sent):
    ann, bob = phones
    assert turn_on(bob, endpoint="https://push.invalid/x") == 422
    assert (turn_on(bob, auth="?"), subscribers(database)) == (400, 0)
    turn_on(bob)
    app.config["PUSH_HOSTS"] = set()
    ann.take_turn()
    assert sent() == []


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/Q", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/g", True),
        ("https://named.invalid:8443/x", True),
        ("https://one-port.invalid:444/x", True),
        ("https://one-port.invalid/x", False),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.invalid/x", False),
        ("https://fcm.googleapis.com@push.invalid/x", False),
        ("https://push.invalid\\.push.apple.com/x", False),
        ("https://push.invalid#.push.apple.com/x", False),
        ("https://notpush.apple.com/x", False),
    ],
)
def test_which_endpoints_are_allowed(endpoint, allowed):
    assert push.is_allowed(endpoint, {"named.invalid", "one-port.invalid:444"}) == allowed


def test_the_button_is_absent_where_alerts_cannot_work(phones, visitor, monkeypatch):
    bob = phones[1]

    def offered(site):
        cookie = {"Cookie": f"tactics={bob.cookie}"}
        client = bob.client.application.test_client(use_cookies=False)
        return "data-alerts" in client.get(f"{site}/play/tactics/invite", headers=cookie).text

    sites = ("https://dice.example", "http://localhost", "http://192.168.1.5")
    assert list(map(offered, sites)) == [True, True, False]
    assert not visitor.start().select("[data-alerts]")
    monkeypatch.setattr(push, "IS_INSTALLED", False)
    assert (offered(sites[0]), bob.open("/service-worker.js").status) == (False, 404)
