"""Ways to bring a Phone to the pages of a challenge, the daily game and practice."""

from urllib.parse import urlsplit

from tests.support.games import TWELVE, WIDE
from tests.support.phone import OPEN_BOX
from tests.support.same_dice import enter, make_challenge, play_card
from tests.support.ways import another_device, shelved, unfold


def organising(names=(), then=None):
    def reach(phone):
        phone.page.goto("/")
        phone.tap('[action="/challenges"] button')
        phone.page.wait_for_selector("#standings")
        for nth, name in enumerate(names):
            enter(other := another_device(phone), urlsplit(phone.page.url).path, name)
            other.hurry(nth % 4 if nth else 13)
        phone.page.reload()
        if then:
            then(phone)

    return reach


def invited(phone):
    enter(other := another_device(phone), path := make_challenge(other), WIDE[0])
    phone.page.goto(path)


def having_played(path="", *, daily=False):
    """With no path, on the card's own last page. "/" leads to the standings."""

    def reach(phone):
        twin = another_device(phone)
        address = "/daily" if daily else make_challenge(another_device(phone))
        play_card(twin, address, WIDE[0])
        enter(twin, address, "Grandma")
        twin.hurry(2)
        enter(twin, address, "Ann")
        twin.hurry(1)
        twin.roll()
        twin.hold(1)
        twin.roll()
        twin.finish()
        for name in ("tactics", "tactics_owner", "tactics_browser", "tactics_lobby"):
            cookie = {"name": name, "value": twin.client.get_cookie(name).value}
            phone.page.context.add_cookies([cookie | {"url": phone.address}])
        twin.open(address)  # It waits for the solver, as a browser would not.
        phone.page.goto((address + path).rstrip("/") if path else "/play/classic")

    return reach


def practising(*, answered):
    def reach(phone):
        shelved("/practice?name=Ann")(phone)
        phone.tap("[data-retry]")
        phone.page.wait_for_selector(".retry")
        if answered:
            phone.tap(OPEN_BOX)
            phone.page.wait_for_selector("[data-verdict]")

    return reach


CLASS = [*TWELVE, *(f"Pupil {number}" for number in range(18))]
STATES = {
    "challenge-new": organising(),
    "challenge-class": organising(CLASS, then=unfold),
    "challenge-list": organising(then=lambda phone: phone.page.goto("/challenges")),
    "challenge-invited": invited,
    "challenge-card-over": having_played(),
    "challenge-finished": having_played("/"),
    "challenge-compared": having_played("/compare"),
    "daily-first": lambda phone: phone.page.goto("/daily"),
    "daily-finished": having_played("/", daily=True),
    "practice": shelved("/practice?name=Ann"),
    "practice-position": practising(answered=False),
    "practice-answered": practising(answered=True),
}
