"""A shared game in the database, and on each player's shelf."""

import pytest

from app.history import parties
from app.history.schema import parties as party_rows
from tests.support import outages
from tests.support.notation import play, play_at_random, table
from tests.support.party import gather, mover, play_out, ticket_of, view


def nearly_over(*names):
    return play_at_random(table(*names), 1, 12 * len(names or "AB"))


def parties_in(database):
    return database.run(lambda it: len(it.execute(party_rows.select()).all()))


def delete(device, game_id):
    return device.post(f"/games/{game_id}/delete", device.open("/play/tactics/new").fields())


def test_each_player_gets_the_result_and_deleting_it_leaves_the_others(visitor, device, database):
    guest, watcher = device(), device()
    private = visitor.shelve(table("Secret", "Game"), "12345 ls")
    own = guest.shelve(table("Di", "Ed"), "12345 ls")
    guest.roll()
    watcher.join(gather(game := nearly_over(), visitor, guest))
    results = play_out(visitor, guest)
    assert view(results[0]) == view(results[1])
    assert visitor.shelf() == {game.id: "finished", private: "unfinished"}
    (copy,) = set(shelf := guest.shelf()) - {own}
    assert (shelf[copy], watcher.shelf()) == ("finished", {})
    assert results[1].select_one("[data-share]")["href"] == f"/games/{copy}"
    assert "Secret" not in guest.open("/games.csv").text + guest.open("/stats").text
    assert [delete(guest, other).status for other in (game.id, private)] == [404, 404]
    delete(visitor, game.id)
    assert visitor.open().hook("phase") == "lobby"
    assert guest.open(f"/games/{copy}").each("data-total") == results[0].each("data-total")
    assert parties_in(database) == 1
    delete(guest, copy)
    assert parties_in(database) == 0
    guest.open("/games")
    assert guest.tap("[action$=resume] button").hook("rolls") == "1"


def test_an_undo_of_the_last_box_and_the_rematch_reach_every_shelf(visitor, device):
    guest = device()
    gather(nearly_over(), visitor, guest)
    play_out(visitor, guest)
    guest.tap("[data-undo] button")
    for each in (visitor, guest):
        assert list(each.shelf().values()) == ["unfinished"]
        assert "No records yet" in each.open("/stats").says()
    guest.open()
    guest.score()
    visitor.open()
    assert [guest.move("rematch").status, visitor.move("rematch").status] == [200, 409]
    assert mover(visitor, guest) is guest
    guest.take_turn()
    for each in (visitor, guest):
        assert list(each.shelf().values()) == ["unfinished", "finished"]
        assert len(each.open().each("data-wins")) == 2


def test_a_household_has_the_game_once_and_any_of_its_devices_can_step_in(make_app, device):
    app = make_app(HOUSEHOLD=True)
    host, guest, tablet = (device(app) for _ in range(3))
    gather(game := nearly_over(), host, guest)
    assert tablet.shelf() == {game.id: "unfinished"}
    assert "no seat" in tablet.tap("[action$=resume] button").says(".news")
    assert tablet.move("roll").status == 403
    tablet.move("take-over", device=ticket_of(tablet, "Ann"))
    assert "taken over for Ann" in guest.open().says(".news")
    play_out(tablet, guest)
    assert host.shelf() == {game.id: "finished"}
    host.post("/stats/rename", host.open("/stats").fields() | {"old": "Bob", "new": "Rob"})
    assert guest.open().each("data-player") == ["Ann", "Rob"]
    assert len(host.open("/games.csv").text.splitlines()) == 3


@pytest.mark.parametrize("who", ["guest", "host"])
def test_a_device_that_starts_another_game_holds_nobody_up_and_can_return(visitor, device, who):
    gather(table(), visitor, guest := device())
    goes, stays = (guest, visitor) if who == "guest" else (visitor, guest)
    page = goes.open("/play/tactics/new")
    visitor.open()
    visitor.take_turn()
    assert goes.move("start", page, name=["Di", "Ed"]).hook("turn-of") == "Di"
    assert "A device left" in stays.open().says(".news")
    assert stays.take_turn().status == 200
    goes.open("/games")
    goes.open(goes.tap("[action$=resume] button").select_one(".news a")["href"])
    assert "Your turn, Ann" in goes.tap("[action$=take-seat] [value='1']").says()


def test_a_new_game_brings_the_others_along_by_name(visitor, device):
    bob, cy = device(), device()
    gather(nearly_over("Ann", "Bob", "Cy"), visitor, bob, cy)
    assert not bob.open("/play/tactics/new").select("[name=together]")
    assert bob.move("start", name=["Bob", "Ann"], together="y").status == 403
    totals = play_out(visitor, bob, cy)[0].each("data-total")
    assert visitor.open("/play/tactics/new").select("[name=together][checked]")
    visitor.move("start", name=["bob", "Ann"], together="y", coach="y")
    assert "Your turn, bob" in bob.open().says()
    assert f"Ann {totals[0]}, Bob {totals[1]}" in cy.open().says(".watch .news")
    assert [len(each.shelf()) for each in (visitor, bob, cy)] == [2, 2, 1]


def test_a_copy_that_was_played_on_alone_is_kept_when_its_player_comes_back(visitor, device):
    invitation = gather(nearly_over(), visitor, guest := device())
    guest.move("depart")
    guest.open("/games")
    guest.tap("[action$=resume] button")
    guest.finish()
    guest.join(invitation, seat=2)
    assert sorted(guest.shelf().values()) == ["finished", "unfinished"]
    assert len(guest.open("/games.csv").text.splitlines()) == 3


def test_the_households_shelf_is_no_way_round_the_host(household):
    host, guest = household
    gather(game := table(), host, guest)
    assert "would end on them all" in guest.open("/games").says()
    assert delete(guest, game.id).status == 403
    host.move("remove", device=ticket_of(host, "Bob"))
    guest.open("/games")
    assert "host removed this device" in guest.tap("[action$=resume] button").alert
    assert delete(host, game.id).says("[data-game]") == ""


def test_an_older_cookie_of_the_game_cannot_write_over_it(household):
    host, other = household
    host.shelve(table(), "12345 ls")
    other.open("/games")
    other.tap("[action$=resume] button")
    other.roll()
    host.share()
    assert "several phones" in other.open().says("[data-behind]")
    page = other.score()
    assert (page.status, page.hook("waiting"), page.hook("rolls")) == (409, "", "0")
    assert len(host.shelf()) == 1


def test_a_game_that_went_on_elsewhere_or_was_deleted_is_not_shared(household):
    here, other = household
    game_id = here.shelve(table(), "12345 ls")
    other.open("/games")
    other.tap("[action$=resume] button")
    other.take_turn()
    page = here.move("share")
    assert (page.status, page.hook("round")) == (409, "2")
    delete(other, game_id)
    assert "deleted" in here.move("share").alert


def test_the_host_throws_the_game_away(visitor, device, database):
    gather(play(table(), "12345 ls"), visitor, guest := device())
    assert visitor.move("discard").hook("phase") == guest.open().hook("phase") == "lobby"
    assert (visitor.shelf(), parties_in(database), len(guest.shelf())) == ({}, 0, 1)


def test_at_the_cap_nothing_more_is_stored_and_that_is_said(make_app, device):
    app = make_app(MAX_GAMES=1)
    host, guest, other = (device(app) for _ in range(3))
    gather(nearly_over(), host, guest)
    other.start()
    assert "limit of games" in other.move("share").alert
    assert ["limit of 1" in page.says() for page in play_out(host, guest)] == [False, True]


@pytest.mark.parametrize("outage", [outages.locked, outages.read_only, outages.away])
def test_while_the_database_is_away_moves_get_503_and_the_same_tap_works_afterwards(
    visitor, device, database, database_url, request, outage
):
    gather(play(table(), "13356"), visitor, guest := device())
    with outage(database, database_url, request):
        page = visitor.score("chance")
        assert (page.status, "Nothing is lost" in page.alert) == (503, True)
        assert guest.open("/").status == 200
    assert guest.open().hook("phase") == "turn"
    assert visitor.tap("main form button").each("data-total") == ["18", "0"]


def test_without_the_database_sharing_is_refused_and_a_guest_can_play_alone(
    visitor, device, database
):
    invitation, alone = gather(table(), visitor, guest := device()), device()
    alone.start()
    with outages.unreachable(database):
        page = alone.move("share")
        assert (page.status, page.hook("phase")) == (503, "pass")
        assert alone.open(invitation).status == guest.open().status == 503
        assert guest.start("Di", "Ed").hook("turn-of") == "Di"


@pytest.mark.parametrize("other_move", [True, False])
def test_a_move_loses_only_to_another_move_that_got_in_first(
    make_app, visitor, device, monkeypatch, other_move
):
    invitation, rival = gather(play(table(), "13356"), visitor), device(make_app())
    if other_move:
        rival.client.set_cookie("tactics", visitor.cookie)
        rival.open()
    values = parties._values

    def let_the_other_in(party):
        monkeypatch.setattr(parties, "_values", values)
        rival.score("threes") if other_move else rival.join(invitation, seat=2)
        return values(party)

    monkeypatch.setattr(parties, "_values", let_the_other_in)
    page = visitor.score("chance")
    assert (page.status, page.each("data-total")[0]) == ((409, "6") if other_move else (200, "18"))
    assert view(rival.open()) == view(page)


def test_a_damaged_party_leaves_its_copy_to_resume(visitor, database):
    gather(play(table(), "12345 ls"), visitor)
    database.run(lambda it: it.execute(party_rows.update().values(company="{")))
    assert visitor.open().hook("phase") == "lobby"
    visitor.open("/games")
    visitor.tap("[action$=resume] button")
    assert visitor.take_turn().hook("round") == "2"


def test_a_private_link_opens_a_shelf_on_a_new_phone_after_one_tap(visitor, device):
    game_id, new = visitor.shelve(table(), "12345 ls"), device()
    own = new.shelve(table("Di", "Ed"), "12345 ls")
    page = visitor.open(visitor.open("/games").select_one("[href$=link]")["href"])
    link = page.select_one("[data-shelf-link]")["href"]
    way_back = new.open(link).select_one(".address")["href"]
    assert list(new.shelf()) == [own]
    for address, shelf in [(link, game_id), (way_back, own)]:
        new.open(address)
        assert new.tap("main form button").each("data-game") == [shelf]
    assert visitor.open(link).each("data-game") == [game_id]


def test_a_device_that_opens_another_shelf_leaves_its_seat_to_the_host(visitor, device):
    gather(play(table(), "12345 ls"), visitor, guest := device())
    guest.open(f"/games/link/{'a' * 32}")
    guest.tap("main form button")
    assert "the host now plays for Bob" in visitor.open().says(".news")
    assert visitor.roll().status == 200


def test_a_household_needs_no_private_link(household):
    household[0].shelve(table(), "12345 ls")
    assert not household[0].open("/games").select("[href$=link]")
    assert household[0].open("/games/link").status == 404
