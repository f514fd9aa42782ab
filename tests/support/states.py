"""Every state that a page can be in, as a way to bring a Phone to it."""

from dataclasses import replace

from app.game.modes import CLASSIC
from app.game.seats import Kind, Seat
from tests.support.notation import everyone_plays, falling, play, play_at_random, table
from tests.support.phone import OPEN_BOX

FAMILY = ("Ann", "Bob", "Cy", "Grandma")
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
            with phone.page.expect_response(f"{phone.address}/play/tactics"):
                phone.page.click(OPEN_BOX)
        phone.page.goto("/games")
        if path == "results":
            phone.page.goto(phone.each("[data-state=finished] a", "href")[0])
        else:
            phone.page.goto(path)
        phone.page.evaluate("document.querySelector('main details')?.toggleAttribute('open')")

    return reach


_REAL = replace(midgame(*FAMILY, coach=True), real_dice=True)
_TIE = falling("66611", "11111", "55541", "12314", "12345", "12346")

STATES = {
    "home": lambda phone: phone.page.goto("/"),
    "rules": lambda phone: phone.page.goto("/play/classic/rules"),
    "not-found": lambda phone: phone.page.goto("/nowhere"),
    "lobby": lambda phone: phone.page.goto("/play/tactics/new"),
    "lobby-in-play": at(table(*TWELVE, mode=CLASSIC), "/new"),
    "lobby-refused": refused_lobby,
    "pass-first": at(table(*FAMILY)),
    "pass-roll-off": at(table(*FAMILY, roll_off=True, source=_TIE)),
    "pass-roll-off-twelve": at(table(*TWELVE, mode=CLASSIC)),
    "pass": at(play(midgame(*FAMILY), "44426 3k")),
    "pass-bonuses": at(play(midgame(*WIDE), "33333 3s")),
    "pass-computer": at(play(midgame("Ann", BOT), "12346 fh")),
    "pass-after-computer": at(play(midgame(BOT, "Ann"), "1--56 2---4 33346 3k")),
    "pass-real-dice": at(play(_REAL, "44426 3k")),
    "turn": at(play(midgame(*FAMILY), "12345 ss", "1--56 53354")),
    "turn-joker": at(play(midgame(*WIDE, joker="forced", coach=True), "1--56 2---4 33333")),
    "turn-twelve": at(play(midgame(*TWELVE, mode=CLASSIC), "13356")),
    "turn-real-dice": at(play(_REAL, "13356")),
    "turn-correcting": at(play(_REAL, "13356"), "?correct=y"),
    "turn-refused": at(play(table(), "13356"), then=refused_roll),
    "menu": at(play(table(), "13356"), then=lambda phone: phone.page.click("#menu")),
    "keys": at(play(table(), "13356"), then=lambda phone: phone.page.keyboard.press("?")),
    "card": at(midgame(*FAMILY), "/card/2"),
    "players": at(midgame("Ann", BOT), "/players"),
    "hint": at(play(table(coach=True), "33346"), "/hint"),
    "results": at(ended(*FAMILY)),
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
