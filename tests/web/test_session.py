"""Nothing loses a game or buys a roll."""

import random
import time
from base64 import b64encode
from dataclasses import replace

import pytest
from werkzeug import Client

from app.game import record
from app.game.modes import CLASSIC
from app.game.names import read_name
from app.game.record import read_turn
from app.game.seats import Kind, Seat
from app.storage.outbox import Outbox
from app.storage.saved_games import Outcome, Receipt
from tests.support.notation import falling, play, play_at_random, table
from tests.support.server import KEY
from tests.support.visitor import Visitor, signer

FILLED_TWICE = record.write(replace(table(), turns=(read_turn("12345 ch"),) * 3))


def with_cookie(app, cookie):
    visitor = Visitor(app.test_client())
    visitor.client.set_cookie("tactics", cookie)
    return visitor


def test_the_same_roll_sent_twice_gives_the_same_dice(app, visitor):
    page = visitor.start()
    again = with_cookie(app, visitor.cookie)
    assert visitor.roll().each("data-face") == again.move("roll", page).each("data-face")


def test_undo_buys_no_new_roll(app, visitor):
    page = visitor.sit_at(play(table(), "12345"))
    straight_on = with_cookie(app, visitor.cookie).move("roll", page)
    visitor.score()
    visitor.move("undo")
    assert visitor.roll().each("data-face") == straight_on.each("data-face")


def test_no_get_sets_a_cookie_once_there_is_a_token(visitor):
    visitor.start()
    visitor.roll()
    script = visitor.page.select_one("script")["src"]
    for path in ("/", "/play/tactics", "/play/classic", "/favicon.ico", script):
        with visitor.client.get(path) as response:
            assert "Set-Cookie" not in response.headers


def test_a_page_left_open_for_a_year_plays_on(visitor, monkeypatch):
    visitor.start()
    later = time.time() + 365 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert visitor.roll().hook("phase") == "turn"


def test_a_game_goes_on_when_the_servers_clock_steps_back(visitor, monkeypatch):
    visitor.start()
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert visitor.roll().hook("phase") == "turn"


def test_the_cookie_outlives_the_browser_and_is_kept_from_scripts(visitor):
    visitor.start()
    cookie = visitor.client.get_cookie("tactics")
    assert cookie.expires.timestamp() > time.time() + 399 * 24 * 3600
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)


@pytest.mark.parametrize(
    "game", ["4 from the future", "1 torn", FILLED_TWICE, 7, {"a": [1]}, None], ids=range(6)
)
def test_a_signed_cookie_that_cannot_be_read_leads_to_the_lobby(app, game):
    visitor = with_cookie(app, signer(app).dumps({"game": game}))
    assert visitor.open().hook("phase") == "lobby"
    assert visitor.start().hook("phase") == "pass"


def test_a_damaged_cookie_leads_to_the_lobby(app, visitor):
    visitor.start()
    assert with_cookie(app, visitor.cookie[:-9]).open().hook("phase") == "lobby"


def test_an_open_page_plays_on_through_a_change_of_key(make_app, visitor):
    page = visitor.start()
    new_key = "another key for tests, as long as the first"
    during = with_cookie(make_app(SECRET_KEY=new_key, SECRET_KEY_FALLBACKS=KEY), visitor.cookie)
    page = during.move("roll", page)
    after = with_cookie(make_app(SECRET_KEY=new_key), during.cookie)
    assert after.move("roll", page).hook("rolls") == "2"


@pytest.mark.parametrize("untidy", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_the_costliest_game_fits_in_a_cookie(visitor, monkeypatch, seed, untidy):
    rng = random.Random(seed)
    # Random code points beyond the BMP are the longest when escaped, and compress the worst.
    names = ["".join(chr(rng.randrange(0x30000, 0xDFFFD)) for _ in range(20)) for _ in range(12)]
    seats = [Seat(read_name(name), rng.choice(list(Kind))) for name in names[:-1]]
    tied = ["".join(rng.sample("12345", 5)) for _ in range(36)]
    throws = falling(*tied, "66666", *tied)
    game = table(*seats, names[-1], mode=CLASSIC, source=throws, coach=True, joker="none")
    game = play_at_random(game, seed, turns=155, rolls=3)
    turns = tuple(turn._replace(by_computer=bool(rng.randrange(2))) for turn in game.turns)
    game = play(replace(game, turns=turns), "12345 23456 13356")
    if untidy:  # As if the table had changed before the last turn, late in a run of rematches.
        wins = tuple(rng.randrange(1000) for _ in game.seats)
        game = replace(
            game,
            order=game.seats_of_turns,
            roll_off=(),
            latecomers=1,
            earlier_wins=wins,
            agreed_rounds=13,
        )
        shuffled = rng.sample(list(zip(game.order, game.turns, strict=True)), len(game.turns))
        game = replace(
            game,
            order=tuple(seat for seat, _ in shuffled),
            turns=tuple(turn for _, turn in shuffled),
        )
    hinted = frozenset((turn % 12, turn // 12 + 1) for turn in range(156) if rng.randrange(2))
    page = visitor.sit_at(replace(game, revision=10**8, edits=10**8, hinted=hinted))
    with visitor.client.session_transaction() as session:  # As after a long outage.
        session["party"] = [rng.randbytes(16).hex(), "tactics"]
        session["continues"] = " ".join(b64encode(rng.randbytes(3)).decode() for _ in range(16))
    monkeypatch.setattr(Outbox, "send", lambda _, save, *a, **k: Receipt(Outcome.WAITING, game.id))
    fields = page.fields() | {"box": next(iter(page.offers))}
    response = visitor.client.post("/play/classic/score", data=fields)
    assert response.status_code == 303
    assert max(map(len, response.headers.getlist("Set-Cookie"))) + len("; Secure") <= 4093


@pytest.mark.parametrize("fallback", [False, True])
def test_two_servers_on_one_host_leave_each_others_games_alone(make_app, tmp_path, fallback):
    key = "another key for tests that is as long as the first"
    servers = [make_app(), make_app(INSTANCE=tmp_path / "other", SECRET_KEY=key)]
    port = 0
    browser = Visitor(Client(lambda *request: servers[port](*request)))  # One jar of cookies.
    for port, names in enumerate(["AB", "CD"]):  # noqa: B007 - the browser reads `port`
        browser.start(*names)
        browser.roll()
    if fallback:
        keys = {"SECRET_KEY": key.upper(), "SECRET_KEY_FALLBACKS": key}
        servers[1] = make_app(INSTANCE=tmp_path / "other", **keys)
    for port, names in [*enumerate(["AB", "CD"])] * 2:  # noqa: B007
        assert browser.open().each("data-player") == list(names)
        assert browser.roll().status == 200
