"""Links that let another browser into a shelf, and withdrawing them."""

import pytest

from app.game import changes
from tests.support.dumps import FINISHED, restore
from tests.support.links import follow, link_of, post
from tests.support.notation import play, table
from tests.support.party import gather, play_out
from tests.support.results import family, finish, sheet
from tests.support.uploads import bring_in


@pytest.fixture
def ours(visitor):
    return visitor.shelve(table(), "12345 ls")


def test_a_link_opens_the_shelf_after_one_tap_and_is_a_secret_of_its_own(visitor, device, ours):
    link, new = link_of(visitor), device()
    assert (new.open(link).status, new.shelf()) == (200, {})
    new.open(link)
    assert new.tap("main form button").each("data-game") == [ours]
    later = new.shelve(table("Di", "Ed"), "12345 ls")
    assert list(visitor.shelf()) == [later, ours]
    assert visitor.open(link).each("data-game") == [later, ours]
    cookie = visitor.client.get_cookie("tactics_owner").value
    assert device().open(f"/games/link/{cookie}").status == 404


def test_a_browser_that_keeps_its_games_apart_gets_them_back_when_it_leaves(visitor, device, ours):
    own = (new := device()).shelve(table("Di", "Ed"), "12345 ls")
    new.open(link_of(visitor))
    assert new.tap("main form button:not([name])").each("data-game") == [ours]
    assert new.open().each("data-player") == ["Di", "Ed"]
    assert new.take_turn().status == 200
    new.open("/games/link")
    assert new.tap("[action$=leave] button").each("data-game") == [own]
    assert list(visitor.shelf()) == [ours]


def test_a_browser_can_bring_its_games_along(visitor, device, ours):
    finish(new := device(), ("Di", "66665"), ("Edd", "11112"))
    new.rename("Edd", "Ed")
    new.open(link_of(visitor))
    assert len(new.tap("[name=merge]").each("data-game")) == 2
    assert (new.shelf(), list(family(visitor))) == (visitor.shelf(), ["Di", "Ed"])


def test_a_game_that_both_played_stays_one_game(visitor, device):
    gather(changes.finish(play(table(), "12345 ls")), visitor, guest := device())
    play_out(visitor, guest)
    follow(guest, link_of(visitor), merge="y")
    assert (len(guest.shelf()), len(sheet(visitor))) == (1, 2)
    for browser in (visitor, guest):  # Whichever made the last score can undo it.
        browser.open()
        browser.move("undo")
    assert list(visitor.shelf().values()) == ["unfinished"]
    play_out(visitor, guest)
    assert (len(guest.shelf()), len(sheet(visitor))) == (1, 2)


@pytest.mark.parametrize("played_by", ["the newcomer", "the family"])
def test_a_game_that_one_played_and_the_other_imported_stays_one_game(visitor, device, played_by):
    new = device()
    played, imported = (visitor, new) if played_by == "the family" else (new, visitor)
    finish(played, ("Ann", "66665"), ("Bob", "11112"))
    bring_in(imported, played.client.get("/games.csv").data)
    original = played.shelf()
    follow(new, link_of(visitor), merge="y")
    assert visitor.shelf() == original


def test_a_newcomers_merged_names_rename_nobody_in_the_family(visitor, device):
    finish(visitor, ("Ann", "66665"), ("Bob", "11112"))
    finish(new := device(), ("Ann", "66665"), ("Di", "11112"))
    new.rename("Ann", "Kid")
    follow(new, link_of(visitor), merge="y")
    assert set(family(visitor)) == {"Ann", "Bob", "Di"}


def test_the_browsers_in_a_shelf_come_along_with_its_games(visitor, device, ours):
    follow(dad := device(), link_of(visitor))
    follow(visitor, link_of(gran := device()), merge="y")
    assert list(dad.shelf()) == list(gran.shelf()) == [ours]


def test_a_browser_that_was_signed_out_is_told_and_plays_on_in_a_copy(visitor, device, ours):
    follow(out := device(), link_of(visitor))
    out.resume(ours)
    post(visitor, "reset")
    assert "signed this browser out" in out.open("/games").says()
    visitor.resume(ours)
    totals = visitor.take_turn().each("data-total")
    assert out.open().each("data-total") == ["40", "0"]
    assert out.move("seats", name=["Di", "Ed"], kind=["human"] * 2).status == 200
    assert (len(out.shelf()), ours in out.shelf()) == (1, False)
    page = visitor.open()
    assert (page.each("data-player"), page.each("data-total")) == (["Ann", "Bob"], totals)


def test_a_browser_that_was_signed_out_cannot_undo_or_throw_away_a_game(visitor, device, ours):
    for browser in (undoes := device(), throws := device()):
        follow(browser, link_of(visitor))
    finish(undoes, ("Ann", "66665"), ("Bob", "11112"))
    throws.resume(ours)
    before = visitor.shelf()
    post(visitor, "reset")
    for browser, move in [(undoes, "undo"), (throws, "discard")]:
        browser.open()
        assert browser.move(move).status == 200
    assert visitor.shelf() == before


def test_the_shared_games_of_a_browser_that_was_signed_out_go_with_it(visitor, device, ours):
    follow(out := device(), link_of(visitor))
    gather(changes.finish(play(table(), "12345 ls")), out)
    post(visitor, "reset")
    play_out(out)
    assert (list(visitor.shelf()), list(out.shelf().values())) == ([ours], ["finished"])


@pytest.mark.parametrize("merge", ["y", ""])
def test_a_later_shared_result_goes_to_the_shelf_that_the_browser_is_in(visitor, device, merge):
    host, guest = device(), device()
    gather(changes.finish(play(table(), "12345 ls")), host, guest)
    follow(guest, link_of(visitor), merge=merge)
    play_out(host, guest)
    assert list(visitor.shelf().values()) == list(host.shelf().values()) == ["finished"]
    post(guest, "leave")
    host.open()
    host.move("rematch")
    guest.open()
    guest.take_turn()
    assert (list(guest.shelf().values()), len(visitor.shelf())) == (["unfinished"], 1)


@pytest.mark.parametrize("by", ["the first", "another"])
def test_one_tap_withdraws_every_link_and_signs_the_others_out(visitor, device, ours, by):
    links, second, third = [link_of(visitor), link_of(visitor)], device(), device()
    own = third.shelve(table("Di", "Ed"), "12345 ls")
    for browser in (second, third):
        follow(browser, links[0])
    stays, goes = (visitor, second) if by == "the first" else (second, visitor)
    assert "All links are withdrawn" in post(stays, "reset").says()
    later = goes.shelve(table("Flo", "Gus"), "12345 ls")
    assert [list(it.shelf()) for it in (stays, goes, third)] == [[ours], [later], [own]]
    assert (third.delete(ours).status, third.resume(ours).status) == (404, 404)
    assert [follow(device(), link).status for link in links] == [404, 404]
    assert follow(goes, link_of(stays)).each("data-game") == [ours]


def test_the_last_browser_cannot_leave_games_that_nobody_could_open_again(visitor, device, ours):
    follow(new := device(), link_of(visitor))
    post(new, "reset")
    assert "would be lost" in post(new, "leave").alert
    assert follow(new, link_of(device())).status == 422
    assert list(new.shelf()) == [ours]


def test_a_link_lapses_after_a_week_and_a_wrong_one_changes_nothing(visitor, device, ours, later):
    link = link_of(other := device())
    for wrong in (link[:-1], link[:-1] + "x", "/games/link/" + "a" * 32):
        assert (visitor.open(wrong).status, follow(visitor, wrong, merge="y").status) == (404, 404)
    later(days=6, hours=23)
    assert visitor.open(link).status == 200
    later(hours=2)
    assert follow(visitor, link).status == 404
    assert (list(visitor.shelf()), other.shelf()) == ([ours], {})


def test_a_released_link_works_until_it_is_withdrawn(database, device, later):
    restore(database)
    old = "0123456789abcdef" * 2
    first, copy, another_copy, new = (device() for _ in range(4))
    for browser in (first, copy, another_copy):  # Following such a link copied the cookie.
        browser.client.set_cookie("tactics_owner", old)
    later(days=30)
    assert FINISHED in follow(new, f"/games/link/{old}").each("data-game")
    post(first, "reset")
    own = copy.shelve(table(), "12345 ls")
    assert [list(it.shelf()) for it in (copy, another_copy, new)] == [[own], [], []]
    assert (len(first.shelf()), device().open(f"/games/link/{old}").status) == (2, 404)


def test_a_household_needs_no_private_link(household):
    household[0].shelve(table(), "12345 ls")
    assert not household[0].open("/games").select("[href$=link]")
    assert household[0].open("/games/link").status == 404
