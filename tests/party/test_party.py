from dataclasses import replace

import pytest

from app.game import changes
from app.game.errors import IllegalMove, NotYours, SeatTaken
from app.game.seats import Kind, Seat
from app.party.devices import Device
from app.party.invitation import in_groups, new_code, read_code
from app.party.party import MAX_DEVICES, Party
from app.party.rights import Role
from tests.support.notation import play, play_at_random, table


def party_of(game, **seats):
    """The host is `ann`, and each other device takes these seats."""
    party = Party.start(game, Device("ann", "a shelf"))
    for ticket, taken in seats.items():
        party = party.admit(Device(ticket, f"{ticket}'s shelf"))
        for seat in taken:
            party = party.sit(party.device(ticket), seat)
    return party


def seating(party):
    return {it.ticket: sorted(party.seats_of(it)) for it in party.devices}


FOUR = table("Ann", "Bob", "Cy", "Di")


def test_codes_hold_60_bits():
    codes = [new_code() for _ in range(2000)]
    assert len(set(codes)) == len(codes)
    assert [len(set(marks)) for marks in zip(*codes, strict=True)] == [32] * 12


@pytest.mark.parametrize(
    "typed",
    [
        in_groups("AB01CD23EF45"),
        "ab01cd23ef45",
        " ab01 cd23\tef45\n",
        "AB01–CD23—EF45.",
        "abol-cd23-ef45",
        "ABOI_CD23_EF45",
        "ＡＢ０１－ＣＤ２３－ＥＦ４５",
        "AB٠١-CD٢٣-EF٤٥",
        "https://example.org/dice/join/AB01CD23EF45/",
        "HTTP://EXAMPLE.ORG/JOIN/AB01CD23EF45",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "AB01CD23EF45"


def test_the_host_has_every_seat_that_nobody_took():
    party = party_of(FOUR, bob=[1, 3], tv=[])
    assert seating(party) == {"ann": [0, 2], "bob": [1, 3], "tv": []}
    assert party.owners == {"a shelf", "bob's shelf"}
    assert seating(party.give_back(party.device("bob"), 3))["ann"] == [0, 2, 3]


def test_a_guests_seat_is_taken_only_on_purpose_and_the_table_is_told():
    party = party_of(FOUR, bob=[1], cy=[2])
    with pytest.raises(SeatTaken):
        party.sit(party.device("cy"), 1)
    party = party.sit(party.device("cy"), 1, take_over=True)
    assert (seating(party)["cy"], party.news[:3]) == ([1, 2], ("taken_over", (1,), (2,)))
    assert party.moved(play(FOUR, "12345 ls"), party.host).news
    assert not party.moved(play(FOUR, "12345 ls", "12345 ls"), party.host).news


def test_whoever_takes_over_from_the_host_is_the_host_and_it_can_be_taken_back():
    party = party_of(FOUR, bob=[1], cy=[2], tv=[])
    with pytest.raises(NotYours):
        party.take_over(party.device("tv"), "ann")
    party = party.take_over(party.device("bob"), "ann")
    assert (party.host.ticket, seating(party)["bob"]) == ("bob", [0, 1, 3])
    assert not party.rights(party.device("ann")).plays
    assert party.take_over(party.device("ann"), "bob").host.ticket == "ann"


def test_when_the_host_leaves_a_player_follows_and_with_none_the_party_is_empty():
    party = party_of(FOUR, tv=[], bob=[1])
    party = party.leave(party.host)
    assert (party.host.ticket, party.is_empty) == ("bob", False)
    assert party.leave(party.host).is_empty


@pytest.mark.parametrize("seat", [2, 3])
def test_nobody_can_take_a_computers_seat_or_one_that_is_not_there(seat):
    with pytest.raises(IllegalMove):
        party_of(table("Ann", "Bob", Seat("Bot", Kind.SHARP)), cy=[seat])


def test_a_latecomer_who_waits_sits_down_when_the_turn_is_scored():
    party = party_of(rolled := play(table(), "12345"), cy=[], twin=[])
    with pytest.raises(IllegalMove, match="between turns"):
        party.arrive(party.device("cy"), Seat("Cy"))
    with pytest.raises(IllegalMove, match="already playing"):
        party.arrive(party.device("cy"), Seat("bob"), may_wait=True)
    party = party.arrive(party.device("cy"), Seat("Cy"), may_wait=True)
    with pytest.raises(IllegalMove, match="Another Cy"):
        party.arrive(party.device("twin"), Seat("Cy"), may_wait=True)
    assert party.game == rolled
    party = party.moved(rolled.score("chance"), party.host)
    assert seating(party) == {"ann": [0, 1], "cy": [2], "twin": []}
    assert not any(device.arriving for device in party.devices)


def test_a_name_does_not_bring_back_a_seat_that_another_guest_has():
    party = party_of(changes.leave(FOUR, 1), bob=[1], cy=[])
    with pytest.raises(SeatTaken):
        party.arrive(party.device("cy"), Seat("Bob"))
    assert not party.arrive(party.device("bob"), Seat("Bob")).game.left


def test_a_seat_that_a_guest_adds_is_theirs():
    party = party_of(table(), bob=[1])
    party = party.moved(changes.join(party.game, Seat("Cy")), party.device("bob"))
    assert seating(party)["bob"] == [1, 2]


def test_whoever_lost_their_seat_gets_the_result_but_not_the_rematch():
    party = party_of(play_at_random(table(), 1), bob=[1])
    party = party.take_over(party.host, "bob")
    assert "bob's shelf" in party.owners
    assert party.rematch().device("bob").role == Role.WATCHER


def test_a_party_has_a_limit():
    party = party_of(FOUR, **{str(number): [] for number in range(MAX_DEVICES - 1)})
    with pytest.raises(IllegalMove, match="is full"):
        party.admit(Device("one more", ""))


def test_a_party_knows_its_last_few_changes():
    party = party_of(table())
    rolled = play(party.game, "12345")
    for game in (rolled, rolled.hold(frozenset({1})), rolled.score("chance")):
        party = party.moved(game, party.host)
    party = party.moved(party.game.undo(), party.host)
    assert party.since(0) == ("roll", "hold", "score", "undo")
    assert [party.since(version) for version in (3, 4, 5)] == [("undo",), (), None]
    assert replace(party, recent=()).since(3) is None
