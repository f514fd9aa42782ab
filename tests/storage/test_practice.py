from dataclasses import replace
from itertools import combinations

import pytest

from app import coach
from app.game.dice import from_digits, positions_of
from app.game.modes import CLASSIC
from app.records import person
from app.storage.schema import practice
from tests.support.notation import play, play_at_random, table
from tests.support.same_dice import faces
from tests.support.uploads import bring_in

PRACTICE = "/practice?name=ann"


def shelve(visitor, seed=1, **changes):
    game = replace(play_at_random(table("Ann", mode=CLASSIC), seed, 12), **changes)
    visitor.sit_at(play(game, "13356"))
    visitor.score()
    return game.id


def due(visitor):
    return [it["href"] for it in visitor.open(PRACTICE).select("a[data-retry]")]


def answer(visitor, address, *, right):
    """The best move is looked up by asking for a verdict, which notes nothing."""
    offers = visitor.open(address).offers
    best = visitor.open(f"{address}&box={next(iter(offers))}").each("data-move")[0]
    page = visitor.open(address)
    if not right:
        return visitor.score(min(offers.keys() - {best}, key=lambda it: (offers[it], it)))
    if not best.startswith("keep:"):
        return visitor.score(best)
    keep = positions_of(from_digits(faces(page)), from_digits(best.removeprefix("keep:")))
    for position in keep ^ set(page.held):
        visitor.hold(position)
    return visitor.roll()


def test_one_that_is_got_right_leaves_and_one_that_is_missed_returns_on_a_later_day(visitor, later):
    shelve(visitor)
    solved, missed, *others = due(visitor)
    assert len(others) == 3
    assert answer(visitor, solved, right=True).each("data-verdict") == ["best"]
    assert answer(visitor, missed, right=False).each("data-verdict") != ["best"]
    answer(visitor, missed, right=True)
    assert due(visitor)[:3] == others
    later(days=1)
    assert due(visitor)[:4] == [missed, *others]
    answer(visitor, missed, right=True)
    later(days=1)
    assert due(visitor)[:3] == others


def test_the_costliest_come_first(visitor):
    shelve(visitor)
    costly = sorted(coach.review_of(visitor.game, 0).costly, key=lambda it: -it.weight)
    positions = [it.partition("?")[0].partition("/retry/")[2] for it in due(visitor)]
    assert positions == [f"{it.round}/{it.number}" for it in costly[:5]]


def test_an_answer_that_is_only_close_returns(visitor, later):
    shelve(visitor)
    address, keep = next(
        (address, keep)
        for address in due(visitor)
        for keep in map("".join, combinations("12345", 2))
        if visitor.open(f"{address}&roll={keep}").each("data-verdict") == ["close"]
    )
    visitor.post(address, visitor.open(address).fields() | {"roll": keep})
    assert address not in due(visitor)
    later(days=1)
    assert due(visitor)[0] == address


def test_a_deleted_game_leaves_no_tries_behind(visitor, database):
    game_id = shelve(visitor)
    answer(visitor, due(visitor)[0], right=True)
    visitor.delete(game_id)
    assert database.read(lambda it: it.execute(practice.select()).all()) == []


def test_next_leads_through_five_and_then_stops(visitor):
    shelve(visitor)
    planned, met = due(visitor), []
    address = visitor.open("/stats/player?name=Ann").select_one("main > .primary")["href"]
    for nth in range(1, 6):
        met.append(address.partition("?")[0])
        assert answer(visitor, address, right=nth % 2).says(".round") == f"{nth} of 5"
        address = visitor.page.select_one(".tray .primary")["href"]
    assert met == [it.partition("?")[0] for it in planned]
    assert "You got 3 of 5 right." in visitor.open(address).says(".notice")


def test_a_missed_one_returns_however_many_games_have_followed(visitor, later, monkeypatch):
    old = shelve(visitor)
    answer(visitor, missed := due(visitor)[0], right=False)
    later(days=1)
    monkeypatch.setattr(person, "OWN_GAMES", 1)
    shelve(visitor, seed=2)
    assert [it for it in due(visitor) if old in it] == [missed]
    visitor.delete(old)
    assert missed not in due(visitor)


def test_hinted_turns_count_for_none_of_it(visitor):
    shelve(visitor, hinted=frozenset((0, it) for it in range(1, 14) if it != 4))
    assert {it.split("/")[4] for it in due(visitor)} == {"4"}
    assert not visitor.open("/stats/player?name=Ann").select(".box-averages")


def test_another_shelf_can_neither_see_nor_answer_a_position(visitor, device):
    shelve(visitor)
    address, stranger = due(visitor)[0], device()
    assert (due(stranger), stranger.open(address).status) == ([], 404)
    assert stranger.post(address, stranger.open("/").fields() | {"roll": ""}).status == 404
    assert visitor.post(address, visitor.open("/").fields() | {"roll": "12345"}).status == 422
    assert due(visitor)[0] == address


def test_a_persons_page_sets_their_boxes_beside_perfects(visitor):
    cards = []
    for seed in (1, 2):
        shelve(visitor, seed)
        cards += visitor.game.cards
    bring_in(visitor, "Date,Ann,Bob\n2021-12-25,245,198\n")  # With no boxes, so it is left out.
    rows = visitor.open("/stats/player?name=Ann").select(".box-averages tbody tr")
    own, perfect = ([float(row.select("td")[it].text) for row in rows] for it in (0, 1))
    assert own[0] == sum(card.written["ones"] for card in cards) / 2
    assert sum(own) == sum(card.total for card in cards) / 2
    assert sum(perfect) == pytest.approx(255.2, abs=0.8)
