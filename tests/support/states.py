"""Every state that a page can be in, as a way to bring a Phone to it."""

import tempfile
from dataclasses import replace
from http.client import HTTPConnection
from uuid import uuid4

from flask import render_template

from app import create_app
from app.coach.computer import play_turn
from app.game import changes, record
from app.game.modes import CLASSIC
from app.game.seats import Kind, Seat
from app.game.turn import Turn
from tests.support.notation import everyone_plays, falling, play, play_at_random, seeded, table
from tests.support.phone import OPEN_BOX
from tests.support.server import KEY, remote_visitor

FAMILY = ("Ann", "Bob", "Cy", "Grandma")
SIX = ("Mamá", "Papá", "Lucía", "Abuela", "Theo", "Bo")
WIDE = [f"{'W' * 19}{last}" for last in "ABMOQW"]
TWELVE = [*WIDE, "שרה", "李小龙", "🎲🎲", "Zoë", "Kim", "Lou"]
BOT = Seat("Sharp Bot", Kind.SHARP)


def midgame(*names, **options):
    game = table(*names, **options)
    return everyone_plays(game, "44412 4s", "66665 6s", "12346 ls", "55512 5s", "22222 5k")


def ended(*names, **options):
    return play_at_random(table(*names, **options), 3)


def at(game, path="", then=None):
    def reach(phone):
        phone.sit_at(game, path)
        if then:
            then(phone)

    return reach


def unfold(phone):
    phone.page.evaluate("document.querySelectorAll('main details').forEach(it => it.open = true)")


def refused_lobby(phone):
    phone.page.goto("/play/tactics/new")
    phone.page.fill("#name-1", "Ann")
    phone.page.fill("#name-2", "ann")
    unfold(phone)
    phone.page.check("[name=real_dice]")
    phone.page.click("text=Start the game")
    phone.page.wait_for_selector("[role=alert]")
    unfold(phone)


def refused_roll(phone):
    for key in "12345r":
        phone.page.keyboard.press(key)
    phone.page.wait_for_selector("[role=alert]")


def shelved(path):
    def reach(phone):
        games = [(FAMILY, 51), (FAMILY[:2], 25), (FAMILY[:3], 38), (WIDE[:2], 25), (FAMILY, 20)]
        for seed, (names, turns) in enumerate(games):
            phone.sit_at(play(play_at_random(table(*names), seed, turns), "13356"))
            phone.move(OPEN_BOX)
        phone.page.goto("/games")
        if path == "results":
            phone.page.goto(phone.each("[data-state=finished] a", "href")[0])
        else:
            phone.page.goto(path)
            phone.page.wait_for_selector("main:not(:has(.working))", timeout=60_000)
        phone.page.evaluate("document.querySelector('main details')?.toggleAttribute('open')")

    return reach


def one_name(phone):
    phone.page.goto("/play/tactics/new")
    phone.page.fill("#name-1", "Ann")
    phone.page.click("#start")
    phone.page.wait_for_selector("#opponent")


def returning(phone):
    phone.page.goto("/play/tactics/new?" + "&".join(f"name={name}" for name in SIX))
    phone.move("#start")
    phone.page.goto("/play/tactics/new?name=Ann&name=&kind=human&kind=sharp&coach=y")


def computer_rolling(phone):
    computer_waiting(play(midgame("Ann", BOT), "12346 ss"))(phone)
    phone.page.click("[data-roll]")
    phone.page.wait_for_selector(".frame")


def computer_waiting(game):
    """In a hidden tab a computer stays where it is."""

    def reach(phone):
        phone.page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
        phone.sit_at(game)

    return reach


def hanging(phone):
    phone.page.route("**/roll", lambda route: None)
    phone.page.add_init_script("delete AbortSignal.timeout")
    phone.page.reload()
    phone.page.click("[data-roll]")
    phone.page.wait_for_selector("#waiting")


def well_played(*names, turns, **options):
    """A game as a family might have it, in which everyone plays sensibly."""
    game = table(*names, **options)
    people, source = game.seats, seeded(7)
    game = replace(game, seats=tuple(Seat(seat.name, Kind.SHARP) for seat in people))
    for _ in range(turns):
        game = play_turn(game, source)
    return replace(game, seats=people, turns=tuple(Turn(turn[1:]) for turn in game.turns))


def left_behind(path):
    def reach(phone):
        game = play(well_played(*FAMILY[:2], turns=9), "13356")
        phone.sit_at(game)
        phone.move(OPEN_BOX)
        phone.sit_at(game)
        for _ in range(20):  # A page waits only a moment for the database, and this one is busy.
            phone.page.goto(path)
            if phone.page.locator("[data-behind]").count():
                return
        raise AssertionError("The device was never told.")

    return reach


def as_guest(game, seat=None, *, others=(2,), path="", then=None):
    """A host and other guests with scripts off, and then this phone: with no seat, watching."""

    def reach(phone):
        host = _another_device(phone)
        cookie = phone.signer.dumps({"game": record.write(replace(game, id=uuid4().hex))})
        host.client.set_cookie("tactics", cookie)
        host.open()
        invitation = host.share()
        for other in others:
            _another_device(phone).join(invitation, seat=other)
        if path == "join":
            phone.page.goto(invitation)
        else:
            phone.join(invitation, seat)
            phone.page.goto(f"/play/tactics{path}")
        if then:
            then(phone)

    return reach


def _another_device(phone):
    return remote_visitor(lambda: HTTPConnection(phone.address.removeprefix("http://")))


def hosting(phone):
    phone.sit_at(midgame(*FAMILY))
    invitation = phone.share()
    for seat in (2, ""):
        _another_device(phone).join(invitation, seat=seat)
    phone.page.wait_for_selector("text=Watching")
    unfold(phone)


def taken_over(phone):
    phone.pause()
    phone.page.click("text=Take over… >> nth=1")
    phone.page.click("text=Yes, take over >> nth=1")
    phone.page.wait_for_selector(".notice.news")


def drawn(template, **values):
    """A page that only a slow or broken server gives."""

    def reach(phone):
        app = create_app({"INSTANCE": tempfile.gettempdir(), "SECRET_KEY": KEY})
        with app.test_request_context():
            html = render_template(template, **values)
        phone.page.route("**/hint", lambda it: it.fulfill(body=html, content_type="text/html"))
        phone.page.goto("/play/tactics/hint")

    return reach


def chances_shown(phone):
    phone.page.wait_for_selector("[data-chance]", timeout=60_000)


def to_table(phone):
    phone.page.goto("/play/tactics")
    chances_shown(phone)


def private_link(phone):
    phone.page.goto("/games/link")


def another_shelfs_link(phone):
    phone.sit_at(play(table(), "13356"))
    phone.move(OPEN_BOX)
    phone.page.goto(f"/games/link/{'a' * 32}")


_REAL = replace(midgame(*FAMILY, coach=True), real_dice=True)
_SCORED = play(_REAL, "44426 3k")
_UNTIDY = changes.join(changes.leave(midgame(*FAMILY), 2), Seat("Theo"))
_TIE = falling("66611", "11111", "55541", "12314", "12345", "12346")
_TIE_OF_12 = falling(*["12345"] * 4, "66655", *["12345"] * 6, "66655", "12345", "12346")
_EVENING = well_played(*SIX, turns=42)

STATES = {
    "home": lambda phone: phone.page.goto("/"),
    "home-in-play": at(_EVENING, then=lambda phone: phone.page.goto("/")),
    "rules": lambda phone: phone.page.goto("/play/classic/rules"),
    "not-found": lambda phone: phone.page.goto("/nowhere"),
    "lobby": lambda phone: phone.page.goto("/play/tactics/new"),
    "lobby-returning": returning,
    "lobby-one-name": one_name,
    "lobby-in-play": at(table(*TWELVE, mode=CLASSIC), "/new"),
    "lobby-refused": refused_lobby,
    "pass-first": at(table(*FAMILY[:2])),
    "pass-roll-off": at(table(*FAMILY, roll_off=True, source=_TIE)),
    "pass-roll-off-twelve": at(table(*TWELVE, mode=CLASSIC, source=_TIE_OF_12)),
    "pass": at(_EVENING),
    "pass-three": at(well_played(*FAMILY[1:], turns=26)),
    "pass-twelve": at(well_played(*TWELVE, mode=CLASSIC, turns=70)),
    "pass-bonuses": at(play(midgame(*WIDE), "33333 3s")),
    "pass-last-round": at(well_played(*SIX, turns=75)),
    "pass-computer": computer_waiting(play(midgame("Ann", BOT), "12346 fh")),
    "pass-computer-rolling": computer_rolling,
    "pass-after-computer": at(play(midgame(BOT, "Ann"), "1--56 2---4 33346 3k")),
    "pass-untidy": at(_UNTIDY),
    "pass-rematch": at(well_played(*SIX, turns=78).rematch()),
    "scorepad": at(_SCORED),
    "scorepad-rematch": at(replace(well_played(*FAMILY[:2], turns=26).rematch(), real_dice=True)),
    "scorepad-upper": at(_SCORED, "?pad=threes"),
    "scorepad-sum": at(_SCORED, "?pad=three_kind"),
    "scorepad-alike": at(_SCORED, "?pad=alike"),
    "scorepad-dice": at(_SCORED, "?faces=335"),
    "sheet": at(_SCORED, "/sheet"),
    "amend": at(_SCORED, "/entry?seat=1&box=fours"),
    "end": at(_UNTIDY, "/end", then=unfold),
    "players-untidy": at(_UNTIDY, "/players"),
    "results-short": at(
        play_at_random(changes.finish(replace(_UNTIDY, earlier_wins=(1, 0, 2, 0, 0))), 1)
    ),
    "turn-entering": at(play(_REAL, "13356"), "?faces=44"),
    "turn-first": at(play(table(*FAMILY[:2]), "13356")),
    "turn": at(play(_EVENING, "5-3-- 25255")),
    "turn-last-roll": at(play(well_played(*SIX, turns=75), "11111 22222 13356")),
    "turn-joker": at(play(midgame(*WIDE, joker="forced", coach=True), "1--56 2---4 33333")),
    "turn-twelve": at(play(midgame(*TWELVE, mode=CLASSIC), "13356")),
    "turn-real-dice": at(play(_REAL, "13356")),
    "turn-correcting": at(play(_REAL, "13356"), "?correct=y"),
    "turn-refused": at(play(table(), "13356"), then=refused_roll),
    "turn-waiting": at(play(table(), "13356"), then=hanging),
    "turn-behind": left_behind("/play/tactics"),
    "home-behind": left_behind("/"),
    "working": drawn("working.html"),
    "invite": hosting,
    "join": as_guest(midgame(*FAMILY), path="join", then=unfold),
    "join-unknown": lambda phone: phone.page.goto("/join/ABCD-EFGH-JKMN"),
    "shared-your-turn": as_guest(_EVENING, 1),
    "shared-waiting": as_guest(_EVENING, 3, path="/invite", then=taken_over),
    "shared-waiting-turn": as_guest(play(_EVENING, "5-3-- 25255"), 3),
    "shared-devices": as_guest(_EVENING, 3, path="/invite"),
    "watch": as_guest(_EVENING),
    "watch-turn": as_guest(play(_EVENING, "5-3-- 25255")),
    "shared-away": drawn("party/away.html", cause="The database is not answering."),
    "shelf-link": private_link,
    "shelf-switch": another_shelfs_link,
    "menu": at(play(table(), "13356"), then=lambda phone: phone.page.click("#menu")),
    "keys": at(play(table(), "13356"), then=lambda phone: phone.page.keyboard.press("?")),
    "card": at(midgame(*FAMILY), "/card/2"),
    "players": at(midgame("Ann", BOT), "/players"),
    "hint": at(play(midgame(*FAMILY, coach=True), "23666"), "/hint"),
    "hint-box": at(play(table(coach=True), "11111 22222 12336"), "/hint"),
    "hint-why": at(play(table(coach=True), "33346"), "/hint", then=unfold),
    "hint-real-dice": at(play(_REAL, "13356"), "/hint"),
    "pass-chances": at(replace(_EVENING, coach=True), then=chances_shown),
    "pass-slip": at(
        play(table("Ann", BOT, coach=True), "66666 ch", "12345 ls"), "/chances", then=to_table
    ),
    "retry": at(ended(*FAMILY), "/retry/14/1"),
    "retry-tried": at(ended(*FAMILY), "/retry/14/1?roll=15"),
    "review-alone": at(ended("Ann", mode=CLASSIC), "/review"),
    "player": shelved("/stats/player?name=Ann"),
    "results": at(well_played(*FAMILY, turns=52)),
    "results-six": at(ended("Grandma", "Grandpa", "Christopher", "Christine", "Mum", "Dad")),
    "results-twelve": at(ended(*TWELVE, mode=CLASSIC)),
    "review": at(ended(*FAMILY), "/review"),
    "review-unfolded": at(ended(*WIDE[:2]), "/review", then=unfold),
    "review-real-dice": at(replace(ended(), real_dice=True), "/review"),
    "shelf-empty": lambda phone: phone.page.goto("/games"),
    "shelf": shelved("/games"),
    "shelf-results": shelved("results"),
    "records": shelved("/stats"),
}
