"""What each device of a shared game is offered."""

import pytest

from app.game.seats import Kind, Seat
from tests.support.notation import play, table
from tests.support.party import gather, view


@pytest.fixture
def party(device):
    def gathered(*turns, **options):
        """Ann is the host, and has had her turn."""
        at = {name: device() for name in ("watcher", "cy", "bob", "ann")}
        game = play(table("Ann", "Bob", "Cy", "Di", coach=True, **options), "12345 ls", *turns)
        at["watcher"].join(gather(game, at["ann"], at["bob"], at["cy"]))
        return at

    return gathered


def test_a_waiting_device_sees_the_same_table_and_is_offered_no_move(party):
    at = party("13356")
    seen = view(at["bob"].hold(3))
    assert at["bob"].page.title.text.startswith("▶ Your turn")
    for name in ("ann", "cy", "watcher"):
        page = at[name].open()
        assert (view(page), page.hook("waiting")) == (seen, "")
        assert [it.text for it in page.select("main button:not([disabled], [hidden])")] == [
            "Refresh"
        ]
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
    at = party("12345 ls", real_dice=True)
    bob = at["bob"]
    assert [it.parent["data-cell"] for it in bob.open().select("td a")] == ["2:large_straight"]
    page = bob.open("/play/tactics/players")
    assert [it["value"] for it in page.select("form:has(h1) [id^=name]")] == ["Bob"]
    assert page.says("[form=sit-out]") == "Sit out"
    assert "Throw it away" not in bob.open("/play/tactics/end").says()
    bob.move("amend", seat=2, box="large_straight", points=0)
    assert "Bob now has 0 in Large Straight" in at["ann"].open().says(".amended")
