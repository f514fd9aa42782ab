"""For every route: what a stranger, a watcher, a removed guest and the wrong seat may do."""

import re
from dataclasses import replace
from functools import partial

import pytest

from app.game import changes
from app.game.seats import Kind, Seat
from app.history import parties
from tests.support.notation import play, play_at_random, table
from tests.support.party import gather, ticket_of, view

# Ann is the host, and Bob and Cy are guests. It is Bob's turn, and Cy's is the wrong seat.
PASS = play(table("Ann", "Bob", "Cy", "Di", coach=True), "12345 ls")
TURN = play(PASS, "13356")
REAL, REAL_TURN = (replace(game, real_dice=True) for game in (PASS, TURN))
# For each route: a game in which it is legal, its fields, and who may post it.
POSTS = {
    "roll": (PASS, {}, "bob"),
    "hold": (TURN, {"keep": "12"}, "bob"),
    "score": (TURN, {"box": "chance"}, "bob"),
    "undo": (PASS, {}, "ann"),
    "write": (REAL, {"box": "chance", "points": "20"}, "bob"),
    "correct": (REAL_TURN, {"faces": "66666"}, "bob"),
    "clear": (REAL_TURN, {}, "bob"),
    "amend": (REAL, {"seat": "1", "box": "large_straight", "points": "0"}, "ann"),
    "seats": (PASS, {"name": ["Ann", "Rob", "Cy", "Di"]}, "ann bob"),
    "leave": (PASS, {"seat": "2"}, "ann bob"),
    "join": (PASS, {"name": "Ed"}, "ann bob cy"),
    "coach": (PASS, {}, "ann bob cy"),
    "finish": (PASS, {}, "ann bob cy"),
    "play-on": (changes.finish(PASS), {}, "ann bob cy"),
    "rematch": (play_at_random(PASS, 1), {}, "ann bob cy"),
    "discard": (PASS, {}, "ann"),
    "close": (PASS, {}, "ann"),
    "unshare": (PASS, {}, "ann"),
    "remove": (PASS, {"device": "Bob"}, "ann"),
    "take-over": (PASS, {"device": "Bob"}, "ann cy"),
    "take-seat": (PASS, {"seat": "4"}, "ann bob cy"),
    "give-back": (PASS, {"seat": "2"}, "bob"),
}
HARMLESS = ["share", "catch-up", "start", "new"]  # These make no move in the party's game.


@pytest.fixture
def party(app, device):
    def gathered(game):
        at = {name: device() for name in ("stranger", "removed", "watcher", "cy", "bob", "ann")}
        invitation = gather(replace(game, id=table().id), at["ann"], at["bob"], at["cy"])
        at["watcher"].join(invitation)
        at["removed"].join(invitation, seat=4)
        at["ann"].move("remove", device=ticket_of(at["ann"], "Di"))
        code = at["ann"].share().removeprefix("/join/")
        stored = partial(app.extensions["archive"].ask, partial(parties.inviting, code=code))
        return at, stored

    return gathered


def test_no_route_is_left_out(app):
    rules = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    routes = {rule.rule.rpartition("/")[2] for rule in rules if rule.rule.startswith("/play/")}
    assert routes == {*POSTS, *HARMLESS, "depart"}


@pytest.mark.parametrize("route", POSTS)
def test_only_those_who_may_can_post(party, route):
    game, fields, may = POSTS[route]
    at, stored = party(game)
    if "device" in fields:
        fields = {"device": ticket_of(at["ann"], fields["device"])}
    before, current = stored(), {"at": at["ann"].open().fields()["at"]}
    for name in [name for name in at if name not in may.split()]:
        at[name].open()
        page = at[name].move(route, **fields | current)
        if (route, name) == ("take-over", "bob"):
            assert page.status == 422
        else:
            assert page.status in ((403, 409) if name == "stranger" else (403,)), name
        assert page.alert
        assert bool(page.select("[data-player]")) == (name not in ("stranger", "removed"))
        assert stored() == before
    last = at[may.split()[-1]]
    last.open()
    assert last.move(route, **fields).status == 200
    assert stored() != before


@pytest.mark.parametrize("route", HARMLESS)
def test_the_other_posts_change_nothing_of_the_game(party, route):
    at, stored = party(PASS)
    before = stored()
    for each in at.values():
        each.open()
        assert each.move(route, name=["Ed", "Flo"], edit="computer").status < 500
    assert stored().game == before.game


def test_a_watcher_who_departs_changes_no_seat(party):
    at, stored = party(PASS)
    before = stored()
    statuses = [at[name].move("depart", at[name].open()).status for name in list(at)[:3]]
    assert statuses == [403, 403, 200]
    assert (stored().game, stored().devices) == (before.game, before.devices[:3])


def test_no_page_shows_an_outsider_the_game_or_a_hint_to_anyone_but_the_mover(app, party):
    at, stored = party(REAL_TURN)
    before = stored()
    rules = [rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods]
    tails = [rule.partition("<mode:mode>")[2] for rule in rules if rule.startswith("/play/")]
    for tail in {re.sub("<.*?>", "1", tail) for tail in tails} - {f"/{it}" for it in POSTS}:
        for name, each in at.items():
            page = each.open(f"/play/tactics{tail}?seat=1&box=large_straight")
            assert page.status < 500
            if name in ("stranger", "removed"):
                assert "Bob" not in page.text
                assert before.code not in str(page)
            assert bool(page.select("[data-move]")) == ((tail, name) == ("/hint", "bob"))
    assert stored() == before


def test_a_waiting_device_sees_the_same_table_and_is_offered_no_move(party):
    at, _ = party(TURN)
    seen = view(at["bob"].hold(3))
    assert at["bob"].page.title.text.startswith("▶ Your turn")
    for name in ("ann", "cy", "watcher"):
        page = at[name].open()
        assert (view(page), page.hook("waiting")) == (seen, "")
        assert [it.text for it in page.select("main button:not([disabled])")] == ["Refresh"]
        assert "Your turn" not in page.title.text
        assert "Hint" not in page.says()
    at["bob"].score()
    assert [name for name, each in at.items() if each.open().select("[data-undo]")] == ["bob"]


def test_any_player_may_start_a_computers_turn_and_it_is_played_once(visitor, device):
    guest, watcher = device(), device()
    watcher.join(gather(table(Seat("Bot", Kind.CASUAL), "Bob", "Ann"), visitor, guest))
    assert [watcher.move("roll").status, guest.roll().status, visitor.roll().status] == [
        403,
        200,
        409,
    ]
    assert (visitor.page.hook("turn-of"), visitor.page.hook("rolls")) == ("Bob", "0")


def test_a_guest_is_offered_only_the_changes_that_are_theirs(party):
    at, _ = party(play(REAL, "12345 ls"))
    bob = at["bob"]
    assert [it.parent["data-cell"] for it in bob.open().select("td a")] == ["2:large_straight"]
    page = bob.open("/play/tactics/players")
    assert [it["value"] for it in page.select("form:has(h1) [id^=name]")] == ["Bob"]
    assert page.says("[form=sit-out]") == "Sit out"
    assert "Throw it away" not in bob.open("/play/tactics/end").says()
    bob.move("amend", seat=2, box="large_straight", points=0)
    assert "Bob now has 0 in Large Straight" in at["ann"].open().says(".amended")
