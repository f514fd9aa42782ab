"""Every route against every role in a shared game. A route that is missing here fails a test."""

import re
from dataclasses import replace
from functools import partial

import pytest

from app.game import changes
from app.storage import parties
from app.storage.cap import Cap
from app.web.views.review import RETRY
from tests.support.notation import play, table
from tests.support.party import gather, ticket_of

# Ann is the host, and Bob and Cy are guests. It is Bob's turn, and Cy's is the wrong seat.
# The host has removed one device, one has left, and the stranger was never at the table.
ROLES = ("stranger", "removed", "left", "watcher", "cy", "bob", "ann")
OUTSIDERS, AT_THE_TABLE, PLAYERS = "stranger removed left", "watcher cy bob ann", "cy bob ann"
PASS = play(table("Ann", "Bob", "Cy", "Di", coach=True), "12345 ls")
TURN = play(PASS, "13356")
REAL, REAL_TURN = (replace(game, real_dice=True) for game in (PASS, TURN))
ENDED = play(changes.finish(REAL), *["12345 ch"] * 3)
P = "/play/<mode:mode>/"

# For each post that can change the party: a game in which it is legal, its fields, and who may.
POSTS = {
    P + "roll": (PASS, {}, "bob"),
    P + "hold": (TURN, {"keep": "12"}, "bob"),
    P + "score": (TURN, {"box": "chance"}, "bob"),
    P + "hint": (TURN, {}, "bob"),
    P + "undo": (PASS, {}, "ann"),
    P + "write": (REAL, {"box": "chance", "points": "20"}, "bob"),
    P + "correct": (REAL_TURN, {"faces": "66666"}, "bob"),
    P + "clear": (REAL_TURN, {}, "bob"),
    P + "amend": (REAL, {"seat": "1", "box": "large_straight", "points": "0"}, "ann"),
    P + "seats": (PASS, {"name": ["Ann", "Rob", "Cy", "Di"]}, "ann bob"),
    P + "leave": (PASS, {"seat": "2"}, "ann bob"),
    P + "reopen": (changes.leave(PASS, 2), {"seat": "3"}, "ann cy"),
    P + "join": (PASS, {"name": "Ed"}, PLAYERS),
    P + "coach": (PASS, {}, PLAYERS),
    P + "finish": (PASS, {}, PLAYERS),
    P + "play-on": (changes.finish(PASS), {}, PLAYERS),
    P + "rematch": (ENDED, {}, PLAYERS),
    P + "discard": (PASS, {}, "ann"),
    P + "share": (PASS, {}, "ann"),
    P + "close": (PASS, {}, "ann"),
    P + "unshare": (PASS, {}, "ann"),
    P + "remove": (PASS, {"device": "Bob"}, "ann"),
    P + "take-over": (PASS, {"device": "Bob"}, "ann cy"),
    P + "take-seat": (PASS, {"seat": "4"}, PLAYERS),
    P + "give-back": (PASS, {"seat": "2"}, "bob"),
    P + "depart": (PASS, {}, AT_THE_TABLE),
    "/games/<id:game_id>/resume": (PASS, {}, AT_THE_TABLE),
    "/games/<id:game_id>/delete": (PASS, {}, "ann"),
}
# Anyone may post these, and they leave the party as it is. The invitation is closed.
HARMLESS = [
    *(P + "start", P + "new", "/language", "/join/<path:code>", "/games/link/<token>"),
    *("/games/link/reset", "/games/link/leave", "/games/<id:game_id>/date", "/games/add"),
    *("/games/import", "/games/import/<id:import_id>/undo"),
    *("/challenges", "/challenges/<code>", "/daily", f"/practice/<id:game_id>{RETRY}"),
    *(f"/challenges/<code>/{it}" for it in ("close", "open", "remove", "delete")),
    *("/alerts/key", "/alerts/on", "/alerts/off"),
    *("/stats/rename", "/stats/unmerge/<int(max=2147483647):merge_id>"),
]
ANY_FIELDS = {"name": ["Ed", "Flo"], "edit": "computer", "old": "Ann", "new": "Mud", "seat": "1"}


class Gathering:
    def __init__(self, app, device, game):
        self.database, self.game = app.extensions["storage"].database, game.with_id(table().id)
        self.phones = at = {role: device(app) for role in ROLES}
        self.invitation = gather(self.game, at["ann"], at["bob"], at["cy"])
        self.id = at["ann"].page.party
        for role, fields in {"watcher": {}, "left": {}, "removed": {"seat": 4}}.items():
            at[role].join(self.invitation, **fields)
        at["left"].move("depart")
        self.tickets = {"Bob": ticket_of(at["ann"], "Bob")}
        at["ann"].move("remove", device=self.stored().devices[-1].ticket)
        self.code = self.stored().code
        self.at = at["ann"].move("close").fields()["at"]
        self.tokens = {role: phone.open("/").fields()["csrf_token"] for role, phone in at.items()}

    def stored(self):
        return self.database.read(partial(parties.get, party_id=self.id))

    def path(self, route):
        known = {
            "<mode:mode>": "tactics",
            "<id:game_id>": self.game.id,
            "<path:code>": self.code,
            "<code>": self.code,
            "<id:challenge_id>": "a" * 32,
            "<token>": "a" * 32,
            "<id:import_id>": "a" * 32,
        }
        return re.sub("<.*?>", lambda it: known.get(it[0], "1"), route)

    def post(self, role, route, fields):
        """With the party's true `at`, so that only the role can be the reason for a refusal."""
        fields = {name: self.tickets[it] if name == "device" else it for name, it in fields.items()}
        return self.phones[role].post(
            self.path(route), {"csrf_token": self.tokens[role], "at": self.at} | fields
        )


@pytest.fixture
def gathered(home, device):
    """On a household's server, where every role has the game on its shelf."""
    return partial(Gathering, home, device)


def routes(app, method):
    return {rule.rule for rule in app.url_map.iter_rules() if method in rule.methods}


def test_no_post_is_left_out(app):
    assert routes(app, "POST") == {*POSTS, *HARMLESS}


@pytest.mark.parametrize("route", POSTS)
def test_only_those_who_may_can_post(gathered, route):
    game, fields, may = POSTS[route]
    party = gathered(game if not game.over else REAL_TURN)
    if game.over:
        end(party)
    before = party.stored()
    for role in [role for role in ROLES if role not in may.split()]:
        page = party.post(role, route, fields)
        assert page.status == (422 if (route, role) == (P + "take-over", "bob") else 403), role
        assert page.alert
        assert bool(page.select("[data-player]")) == (role in AT_THE_TABLE and route.startswith(P))
        assert party.stored() == before
    for role in may.split():
        assert party.post(role, route, fields).status == 200, role
        if (after := party.stored()) != before and role != may.split()[-1]:
            party.database.transact(partial(parties.swap, before=after, after=before, cap=Cap()))
    assert (after != before) == (not route.endswith("resume"))


def end(party):
    """Finish the game, as its players would."""
    before = party.stored()
    after = before.moved(ENDED.with_id(party.game.id), before.host)
    party.database.transact(partial(parties.swap, before=before, after=after, cap=Cap()))
    party.at = party.phones["ann"].open().fields()["at"]


def test_the_other_posts_change_nothing_of_the_party(gathered):
    party = gathered(PASS)
    before = party.stored()
    for route in HARMLESS:
        for role in ROLES:
            assert party.post(role, route, ANY_FIELDS).status < 500
    assert party.stored() == before


def test_once_the_result_is_final_no_role_can_change_it(gathered, later):
    end(party := gathered(REAL_TURN))
    later(days=1)
    before = party.stored()
    for route, (_, fields, _) in POSTS.items():
        if not route.endswith(("rematch", "depart", "delete", "remove", "take-over")):
            for role in ("stranger", "bob", "ann"):
                assert party.post(role, route, fields).status < 500
                assert party.stored().game == before.game, (route, role)


def test_no_page_shows_an_outsider_the_table_or_a_hint_to_anyone_but_the_mover(home, gathered):
    party = gathered(REAL_TURN)
    party.post("ann", P + "share", {})
    before = party.stored()
    for route in routes(home, "GET") - {*POSTS, "/join/<path:code>"}:
        for role, phone in party.phones.items():
            page = phone.open(f"{party.path(route)}?game={before.id}&seat=1&box=large_straight")
            text = page.response.text
            assert page.status < 500
            if role in OUTSIDERS:
                assert before.code not in text
                assert "Bob" not in text or page.response.request.path.startswith("/games")
            assert ("data-move=" in text) == ((route, role) == (P + "hint", "bob"))
    assert party.stored() == before


def test_on_a_public_server_another_shelf_cannot_touch_the_game_and_a_guest_only_leaves(
    app, device
):
    party = Gathering(app, device, PASS)
    before = party.stored()
    for route in ("/games/<id:game_id>/resume", "/games/<id:game_id>/delete"):
        assert [party.post(role, route, {}).status for role in ROLES[:-1]] == [404] * 6
    assert party.stored() == before
    bob = party.phones["bob"]
    assert bob.delete(*bob.shelf()).each("data-game") == []
    assert (party.stored().game, len(party.stored().devices)) == (
        before.game,
        len(before.devices) - 1,
    )


def test_a_browser_with_the_hosts_private_link_is_not_at_the_table(visitor, device):
    gather(game := play(table(), "12345 ls"), visitor)
    (other := device()).client.set_cookie(
        "tactics_owner", visitor.client.get_cookie("tactics_owner").value
    )
    other.open("/")
    assert [other.resume(game.id).status, other.delete(game.id).status] == [403, 403]
