"""A shared game in the database, and its result on each player's shelf."""

import pytest

from app.storage.schema import games, members, parties
from tests.support import outages
from tests.support.games import nearly_over
from tests.support.notation import play, table
from tests.support.party import gather, mover, play_out, ticket_of, view


def rows_in(database, table):
    return database.read(lambda it: it.execute(table.select()).all())


def test_each_player_gets_the_result_and_deleting_it_leaves_the_others(visitor, device, database):
    guest, watcher = device(), device()
    private = visitor.shelve(table("Secret", "Game"), "12345 ls")
    own = guest.shelve(table("Di", "Ed"), "12345 ls")
    watcher.join(gather(game := nearly_over(), visitor, guest))
    (copy,) = set(guest.shelf()) - {own}
    assert {row.id for row in rows_in(database, games) if row.record} == {private, own}
    results = play_out(visitor, guest)
    assert view(results[0]) == view(results[1])
    assert visitor.shelf() == {game.id: "finished", private: "unfinished"}
    assert (guest.shelf()[copy], watcher.shelf()) == ("finished", {})
    assert results[1].select_one("[data-share]")["href"] == f"/games/{copy}"
    assert "Secret" not in guest.open("/games.csv").text + guest.open("/stats").text
    assert [guest.delete(other).status for other in (game.id, private)] == [404, 404]
    visitor.delete(game.id)
    assert visitor.open().hook("phase") == "lobby"
    assert guest.open(f"/games/{copy}").each("data-total") == results[0].each("data-total")
    assert len(rows_in(database, parties)) == 1
    assert [guest.delete(copy).each("data-game") for _ in "12"] == [[own], [own]]
    assert rows_in(database, parties) == rows_in(database, members) == []


def test_an_undo_of_the_last_box_and_the_rematch_reach_every_shelf(visitor, device):
    gather(nearly_over(), visitor, guest := device())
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


def test_a_household_has_the_game_once(household):
    gather(game := nearly_over(), *household)
    assert household[1].shelf() == {game.id: "unfinished"}
    play_out(*household)
    assert household[0].shelf() == {game.id: "finished"}
    assert len(household[0].open("/games.csv").text.splitlines()) == 3


def test_a_households_device_rescues_a_game_from_its_only_device(household):
    host, tablet = household
    gather(game := nearly_over(), host)
    assert tablet.resume(game.id).hook("waiting") is None
    assert "taken over" in host.open().says(".news")
    tablet.finish()
    assert host.shelf() == {game.id: "finished"}


def test_a_households_device_steps_in_once_nobody_has_moved_for_a_day(
    home, household, device, later
):
    gather(game := nearly_over(), *household)
    tablet = device(home)
    later(hours=23)
    household[0].take_turn()
    later(hours=23)
    assert not tablet.open("/games").select("[data-game] form")
    assert [tablet.resume(game.id).status, tablet.delete(game.id).status] == [403, 403]
    later(hours=1)
    assert "You are watching" in tablet.resume(game.id).says(".news")
    tablet.move("take-over", device=ticket_of(tablet, "Bob"))
    assert tablet.take_turn().hook("phase") == "over"


def test_a_removed_guest_cannot_get_round_a_host_who_is_now_alone(household):
    host, guest = household
    gather(game := nearly_over(), host, guest)
    host.move("remove", device=ticket_of(host, "Bob"))
    assert [guest.resume(game.id).status, guest.delete(game.id).status] == [403, 403]
    assert host.delete(game.id).says("[data-game]") == ""


def test_a_watcher_who_leaves_a_closed_table_cannot_come_back_as_its_host(household):
    host, watcher = household
    watcher.join(gather(game := nearly_over(), host))
    host.move("close")
    watcher.move("depart")
    assert watcher.resume(game.id).status == 403


def test_someone_who_comes_after_the_end_only_watches(visitor, device):
    invitation = gather(nearly_over(), visitor, guest := device())
    result, late = play_out(visitor, guest)[0], device()
    assert not late.open(invitation).select(".seat, [name=name]")
    for fields in ({"seat": 1}, {"seat": 2, "take_over": "y"}, {"name": "Cy"}):
        assert view(late.join(invitation, **fields)) == view(result)
        assert late.move("undo").status == late.move("take-seat", seat=1).status == 403
    assert late.shelf() == {}


def test_a_result_can_be_changed_for_a_day_and_then_only_a_rematch_follows(visitor, device, later):
    game = play(table(real_dice=True), "12345 ls", "12345 ch")
    invitation = gather(game, visitor, guest := device())
    visitor.move("finish")
    later(hours=23)
    assert visitor.move("amend", seat=2, box="chance", points=16).status == 200
    later(hours=1)
    assert not visitor.open().select("td a, [data-undo], .second-thoughts")
    assert "is final" in visitor.move("amend", seat=2, box="chance", points=30).alert
    assert device().open(invitation).status == 404
    guest.open()
    assert guest.move("rematch").hook("turn-of") == "Bob"
    assert device().open(invitation).status == 404
    assert visitor.resume(game.id).status == 403
    visitor.open()
    assert visitor.share() != invitation


def test_a_game_with_no_scored_turn_is_not_listed_and_is_gone_after_30_days(
    visitor, device, database, later
):
    begun = gather(play(table(), "12345 ls"), visitor)
    invitations = [gather(table(), visitor) for _ in range(3)]
    later(days=29)
    visitor.roll()
    assert (len(visitor.shelf()), len(visitor.open("/").select("[data-open]"))) == (1, 4)
    later(days=1)
    assert [device().open(it).status for it in (begun, *invitations)] == [200, 404, 404, 404]
    assert len(visitor.open("/").select("[data-open]")) == 1
    gather(table(), device())
    assert len(rows_in(database, parties)) == len(rows_in(database, members)) == 2
    assert sum(not row.deleted for row in rows_in(database, games)) == 2


def test_an_older_cookie_of_the_game_sees_it_and_cannot_write_over_it(household):
    host, other = household
    other.resume(host.shelve(table(), "12345 ls"))
    old_page, code = other.roll(), host.share().removeprefix("/join/")
    host.open()
    host.take_turn()
    page = other.move("score", old_page, box="chance")
    assert (page.status, view(page), page.hook("waiting")) == (409, view(host.page), "")
    assert "played on other devices" in other.open().says(".notice")
    assert [other.move(it).status for it in ("roll", "discard", "share")] == [403] * 3
    assert code not in other.open("/play/tactics/invite").response.text
    assert not other.open("/").select("[data-open]")
    assert view(host.finish()) == view(other.open())
    assert other.move("undo").status == 403
    other.start()
    assert len(host.shelf()) == 1


def test_turns_scored_in_an_outage_beside_a_shared_game_are_kept(household, outage):
    host, other = household
    other.resume(host.shelve(table(), "12345 ls"))
    host.share()
    with outage():
        other.take_turn()
    assert len(host.shelf()) == 2
    assert "there are now two" in other.open().says(".notice")


def test_a_game_that_went_on_elsewhere_or_was_deleted_is_not_shared(household):
    here, other = household
    other.resume(game_id := here.shelve(table(), "12345 ls"))
    other.take_turn()
    page = here.move("share")
    assert (page.status, page.hook("round")) == (409, "2")
    other.delete(game_id)
    assert "deleted" in here.move("share").alert


def test_the_host_throws_the_game_away(visitor, device, database):
    gather(play(table(), "12345 ls"), visitor, guest := device())
    assert visitor.move("discard").hook("phase") == guest.open().hook("phase") == "lobby"
    assert (visitor.shelf(), guest.shelf(), rows_in(database, parties)) == ({}, {}, [])


def test_the_last_player_to_leave_keeps_the_game(visitor, device):
    gather(play(table(), "12345 ls"), visitor, guest := device())
    for each in (visitor, guest):
        each.move("depart")
    (game_id,) = guest.shelf()
    assert (visitor.shelf(), guest.resume(game_id).each("data-total")) == ({}, ["40", "0"])


def test_at_the_cap_nothing_more_is_stored_and_that_is_said(make_app, device):
    app = make_app(MAX_GAMES=1)
    host, guest, other = (device(app) for _ in range(3))
    gather(nearly_over(), host, guest)
    other.start()
    assert "no room" in other.move("share").alert
    assert ["room for only 1" in page.says() for page in play_out(host, guest)] == [False, True]


@pytest.mark.parametrize("outage", [outages.locked, outages.read_only, outages.away])
def test_while_the_database_is_away_moves_get_503_and_the_same_tap_works_afterwards(
    make_app, device, database_url, request, outage
):
    app = make_app(DATABASE_TIMEOUT=1 if outage is outages.locked else 20)
    gather(play(table(), "13356"), host := device(app), guest := device(app))
    with outage(app.extensions["storage"].database, database_url, request):
        page = host.score("chance")
        assert (page.status, "The database" in page.alert) == (503, True)
        assert guest.open("/").status == 200
    assert guest.open().hook("phase") == "turn"
    again = "main form button" if outage is outages.away else "[value=chance]"
    assert host.tap(again).each("data-total") == ["18", "0"]


def test_without_the_database_sharing_is_refused_and_a_guest_can_play_alone(
    visitor, device, database
):
    invitation, alone = gather(table(), visitor, guest := device()), device()
    alone.start()
    with outages.unreachable(database):
        page = alone.move("share")
        assert (page.status, page.hook("phase")) == (503, "pass")
        assert alone.open(invitation).status == guest.open().status == 503
        assert "cannot be loaded" in guest.open("/").says(".notice")
        assert guest.start("Di", "Ed").hook("turn-of") == "Di"


@pytest.mark.parametrize("company", ["{", "{}", "[]", '{"founder": "", "devices": []}'])
def test_a_damaged_party_is_marked_and_its_game_can_be_resumed(visitor, database, company):
    invitation = gather(game := play(table(), "12345 ls"), visitor)
    database.transact(lambda it: it.execute(parties.update().values(company=company)))
    for path in ("/", "/play/tactics", "/games"):
        assert (visitor.open(path).status, "damaged" in visitor.page.says()) == (200, True)
    assert visitor.open(invitation).status == 404
    visitor.resume(game.id)
    assert visitor.take_turn().hook("round") == "2"


@pytest.mark.parametrize("how", ["unshare", "depart"])
def test_ending_the_party_is_no_way_to_change_a_final_result(household, later, how):
    gather(game := play(table(real_dice=True), "12345 ls", "12345 ch"), *household)
    household[0].move("finish")
    for each in household:
        each.move(how, each.open())
    later(days=1)
    household[1].resume(game.id)
    household[1].move("amend", household[1].open(), seat=1, box="large_straight", points=0)
    assert household[1].open(f"/games/{game.id}").each("data-total") == ["40", "15"]


def test_a_player_who_has_left_sees_a_later_amendment_of_the_result(visitor, device):
    gather(play(table(real_dice=True), "12345 ls", "12345 ch"), visitor, guest := device())
    visitor.move("finish")
    guest.move("depart")
    visitor.move("amend", seat=1, box="large_straight", points=0)
    assert guest.open(f"/games/{next(iter(guest.shelf()))}").each("data-total") == ["0", "15"]
