"""Ways to bring a Phone to a page in a certain state."""

import tempfile
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit
from uuid import uuid4

from flask import render_template

from app import create_app
from app.game import record
from app.game.modes import CLASSIC
from tests.support.games import BOT, FAMILY, SIX, WIDE, ended, midgame, well_played
from tests.support.notation import play, play_at_random, table
from tests.support.phone import OPEN_BOX
from tests.support.server import KEY, remote_visitor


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
    phone.page.click("#start")
    phone.page.wait_for_selector("[role=alert]")
    unfold(phone)


def refused_roll(phone):
    for key in "12345r":
        phone.page.keyboard.press(key)
    phone.page.wait_for_selector("[role=alert]")


def shelved(path):
    def reach(phone):
        games = [(FAMILY, 51), (FAMILY[:2], 25), (FAMILY[:3], 38), (WIDE[:2], 25), (FAMILY, 20)]
        twin = another_device(phone)
        for seed, (names, turns) in enumerate(games):
            _sit(twin, phone, play(play_at_random(table(*names), seed, turns), "13356")).score()
        for name in ("tactics", "tactics_owner"):
            cookie = {"name": name, "value": twin.client.get_cookie(name).value}
            phone.page.context.add_cookies([cookie | {"url": phone.address}])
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


def left_behind(path):
    def reach(phone):
        game = play(well_played(*FAMILY[:2], turns=9), "13356")
        phone.sit_at(game)
        phone.move(OPEN_BOX)
        phone.sit_at(game)
        phone.page.goto(path)
        phone.page.wait_for_selector("main .notice")

    return reach


def several_games(phone):
    phone.sit_at(midgame(*WIDE))
    for game in (midgame(*FAMILY), play(table(*SIX[:2]), "12345 ls"), ended()):
        invitation = _sit(
            another_device(phone), phone, replace(game, turns=game.turns[:25])
        ).share()
        phone.join(invitation, 2)
        if game.over:
            phone.move("[data-roll]")
            phone.move(OPEN_BOX)
    phone.page.goto("/")


def awaited(phone):
    phone.page.goto(f"/play/tactics/new?name=Ann&name={WIDE[0]}&share=y")
    phone.move("#start")
    phone.tap(".invitation > div > .primary")
    phone.move("[data-roll]")
    phone.move(OPEN_BOX)


def next_game_waits(phone):
    for game in (play(table(), "12345 ls"), midgame(*FAMILY)):
        phone.join(_sit(another_device(phone), phone, game).share(), 2)
    phone.page.wait_for_selector(".next-game")


def back_after_a_while(game):
    def reach(phone):
        invitation = _sit(another_device(phone), phone, game).share()
        with phone.page.expect_response("**/since.js"):
            phone.join(invitation, 2)
        phone.page.wait_for_load_state("networkidle")

    return reach


def on_an_iphone(reach):
    def reach_without_push(phone):
        phone.page.add_init_script("delete window.PushManager; navigator.standalone = false")
        reach(phone)
        phone.page.wait_for_selector(".home-screen")

    return reach_without_push


def merged(phone):
    shelved("/stats")(phone)
    phone.page.fill("[name=old]", "Cy")
    phone.page.fill("[name=new]", WIDE[2])
    phone.tap(".rename .primary")
    phone.page.wait_for_selector(".merge")


def as_guest(game, seat=None, *, others=(2,), path="", then=None):
    """A host and other guests with scripts off, and then this phone: with no seat, watching."""

    def reach(phone):
        invitation = _sit(another_device(phone), phone, game).share()
        for other in others:
            another_device(phone).join(invitation, seat=other)
        if path == "join":
            phone.page.goto(invitation)
        else:
            phone.join(invitation, seat)
            phone.page.goto(f"/play/tactics{path}")
        if then:
            then(phone)

    return reach


def another_device(phone):
    return remote_visitor(lambda: HTTPConnection(phone.address.removeprefix("http://")))


def _sit(visitor, phone, game):
    text = record.write(replace(game, id=uuid4().hex))
    visitor.client.set_cookie("tactics", phone.signer.dumps({"game": text}))
    visitor.open()
    return visitor


def hosting(phone):
    phone.sit_at(midgame(*FAMILY))
    invitation = phone.share()
    for seat in (2, ""):
        another_device(phone).join(invitation, seat=seat)
    phone.page.wait_for_selector("#devices li:nth-child(3)")
    unfold(phone)


def taken_over(phone):
    phone.pause()
    phone.page.click("#devices summary >> nth=1")
    phone.page.click("#devices [open] button")
    phone.page.wait_for_selector(".notice.news")


def drawn(template, **values):
    """A page that only a slow or broken server gives."""

    def reach(phone):
        app = create_app({"INSTANCE": tempfile.gettempdir(), "SECRET_KEY": KEY})
        with app.test_request_context(headers={"Accept-Language": phone.language}):
            html = render_template(template, **values)
        phone.page.route("**/hint", lambda it: it.fulfill(body=html, content_type="text/html"))
        phone.page.goto("/play/tactics/hint")

    return reach


def languages_shown(phone):
    phone.page.click("#menu")
    phone.page.click("#language summary")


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
    link = another_device(phone).open("/games/link").select_one("[data-shelf-link]")["href"]
    phone.page.goto(urlsplit(link).path)


def amended(phone):
    phone.move('.points [value="16"]')


def thrown_away(phone):
    unfold(phone)
    phone.tap("#throw-away button")
    phone.page.wait_for_selector(".tally")


def alone_again(phone):
    for seed in (1, 2):
        phone.sit_at(play(play_at_random(table("Ann", mode=CLASSIC), seed, 12), "13356"))
        phone.move(OPEN_BOX)
    phone.page.wait_for_selector(".compared b")


def previewed(text, then=None):
    def reach(phone):
        phone.page.goto("/games/import")
        file = {"name": "Scores.csv", "mimeType": "text/csv", "buffer": text.encode()}
        phone.page.set_input_files("[name=file]", file)
        phone.tap(".upload button")
        phone.page.wait_for_selector("[name=rows]", state="attached")
        unfold(phone)
        if then:
            then(phone)

    return reach


def imported(text, path=None):
    """With no path, to the first game's results."""

    def confirm(phone):
        phone.tap("[data-confirm] button")
        phone.page.wait_for_selector("[data-game]")
        if path != "/games":
            phone.page.goto(path or phone.each("[data-game] a", "href")[0])
            phone.page.wait_for_selector("main:not(:has(.working))", timeout=60_000)

    return previewed(text, confirm)


def refused_past_game(phone):
    phone.page.goto("/games/add")
    phone.page.fill("#name-1", "Ann")
    phone.tap("main .primary")
    phone.page.wait_for_selector("[role=alert]")
