"""One game, played from a phone and a tablet that share a shelf."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from app.web.store import saving
from tests.support.notation import GOOD_CARD, everyone_plays, table
from tests.support.outages import locked, read_only, unreachable
from tests.support.visitor import Visitor


def resume(visitor):
    visitor.shelf()
    return visitor.tap("[action$=resume] button")


def shelved(visitor):
    """The turns of each game on the shelf, newest first."""
    archive, page = visitor.client.application.extensions["archive"], visitor.page
    found = [archive.find(game_id).game().turns for game_id in visitor.shelf()]
    visitor.page = page
    return found


@pytest.fixture
def outage(household):
    return lambda: unreachable(household[0].client.application.extensions["archive"].database)


@pytest.fixture
def both(household):
    """Two rounds from the end, with both devices level."""
    phone, tablet = household
    phone.sit_at(everyone_plays(table(), *GOOD_CARD[:-2]))
    resume(tablet)
    return phone, tablet


@pytest.fixture
def asleep(both):
    """The phone has made more moves than the tablet, which has scored two turns."""
    phone, tablet = both
    for _ in range(3):
        phone.roll()
    tablet.take_turn()
    tablet.take_turn()
    return phone, tablet


def test_a_score_from_a_device_left_behind_gets_409_and_the_game_as_it_stands(asleep):
    phone, tablet = asleep
    page = phone.score()
    assert (page.status, page.each("data-total")) == (409, tablet.page.each("data-total"))
    assert "already gone on" in page.alert
    assert shelved(tablet) == [tablet.game.turns] == [phone.game.turns]
    assert phone.take_turn().status == 200


@pytest.mark.parametrize("path", ["/play/tactics", "/"])
def test_it_learns_so_when_it_opens_a_page_and_catches_up_in_one_tap(asleep, path):
    phone, tablet = asleep
    cookie = phone.cookie
    assert "now in round 13" in phone.open(path).says("form[data-behind]")
    assert ("Back to your game" in phone.page.says(), phone.cookie) == (False, cookie)
    assert not phone.tap("[data-behind] button").select("[data-behind]")
    assert phone.game.turns == tablet.game.turns


def test_a_page_of_the_copy_left_behind_makes_no_move_in_the_one_taken_up(both):
    phone, tablet = both
    tablet.take_turn()
    phone.roll()
    old_page = phone.roll()
    assert phone.game.revision == tablet.game.revision
    phone.open()
    phone.tap("[data-behind] button")
    assert phone.move("roll", old_page).status == 409


def test_resume_opens_what_the_list_shows(asleep):
    phone, tablet = asleep
    assert resume(phone).each("data-total") == tablet.page.each("data-total")


def test_starting_a_new_game_overwrites_no_turn(asleep):
    phone, tablet = asleep
    phone.start()
    assert shelved(phone) == [tablet.game.turns]


def test_a_device_is_shown_the_result_of_a_game_that_ended_elsewhere(asleep):
    phone, tablet = asleep
    result = tablet.finish()
    assert "has already ended" in phone.open().says("[data-behind]")
    page = phone.tap("[data-behind] button")
    assert (page.hook("phase"), page.each("data-total")) == ("over", result.each("data-total"))


def test_an_undo_on_one_device_is_not_undone_by_the_other(both):
    phone, tablet = both
    phone.take_turn()
    resume(tablet)
    tablet.move("undo")
    phone.roll()
    assert phone.score().status == 409
    assert shelved(phone) == [tablet.game.turns]


def test_if_both_play_on_in_an_outage_both_games_are_kept_and_the_page_says_so(both, outage):
    phone, tablet = both
    with outage():
        for visitor, box in [(phone, "chance"), (tablet, "five_kind")]:
            visitor.roll()
            assert visitor.score(box).status == 200
    assert set(shelved(phone)) == {phone.game.turns, tablet.game.turns}
    assert not phone.open().select(".notice")
    assert "Both games are kept" in tablet.open().says(".notice")
    assert "Both games are kept" in tablet.take_turn().says(".notice")
    phone.finish()
    tablet.finish()
    assert set(shelved(phone)) == {phone.game.turns, tablet.game.turns}
    link = tablet.page.select_one("[data-share]")["href"]
    assert tablet.page.each("data-total") == phone.open(link).each("data-total")


def test_a_result_reached_in_an_outage_outlasts_the_rematch_beside_a_longer_copy(asleep, outage):
    phone, tablet = asleep
    with outage():
        phone.score()
        assert "may be lost" in phone.finish().says(".notice")
        assert not phone.page.select(".record, [data-share]")
        result = phone.game.turns
        phone.move("rematch")
    assert set(shelved(phone)) == {result, tablet.game.turns}


@pytest.mark.parametrize("waiting", [False, True])
def test_a_deleted_game_stays_deleted_and_the_other_device_is_told(make_app, both, waiting):
    phone, tablet = both
    worker = make_app(HOUSEHOLD=True)
    elsewhere = Visitor(worker.test_client())
    elsewhere.client.set_cookie("tactics", phone.cookie)
    elsewhere.open()
    with unreachable(worker.extensions["archive"].database):
        if waiting:
            elsewhere.take_turn()
        tablet.shelf()
        tablet.tap("[action$=delete] button")
    assert "was deleted" in phone.open().says(".notice")
    assert "Past games" not in phone.open("/play/tactics/new").says(".notice")
    phone.open()
    assert "was deleted" in phone.take_turn().says(".notice")
    assert not phone.finish().select("[data-share], .record")
    phone.start()
    assert elsewhere.shelf() == tablet.shelf() == {}


@pytest.mark.parametrize("away", [False, True])
@pytest.mark.parametrize("same_tap", [True, False])
def test_a_last_score_whose_answer_was_lost_makes_one_result(household, outage, same_tap, away):
    visitor = household[0]
    visitor.sit_at(everyone_plays(table(), *GOOD_CARD[:-1]))
    visitor.take_turn()
    page, cookie = visitor.roll(), visitor.cookie
    with outage() if away else nullcontext():
        result = visitor.score().each("data-total")
        visitor.client.set_cookie("tactics", cookie)
        visitor.page = page
        if not same_tap:
            visitor.roll()
        page = visitor.score()
    assert (page.status, page.each("data-total")) == (200 if same_tap else 409, result)
    assert "device" not in page.alert
    assert len(shelved(visitor)) == 1


def test_a_finished_game_that_the_shelf_lacks_is_saved_when_its_results_are_shown(visitor):
    game = everyone_plays(table(), *GOOD_CARD)
    assert visitor.sit_at(game).select("[data-share]")
    assert visitor.shelf() == {game.id: "finished"}


def test_a_rename_reaches_the_other_device_and_makes_no_second_game(both):
    phone, tablet = both
    tablet.post("/stats/rename", tablet.page.fields() | {"old": "Ann", "new": "Anne"})
    phone.open()
    assert phone.tap("[data-behind] button").each("data-player") == ["Anne", "Bob"]
    assert len(shelved(phone)) == 1


def test_two_taps_on_rematch_in_an_outage_lose_no_result(
    app, visitor, database, database_url, monkeypatch
):
    visitor.sit_at(everyone_plays(table(), *GOOD_CARD[:-1]))
    visitor.take_turn()
    visitor.roll()
    monkeypatch.setattr(saving, "AT_ONCE", 0.2)

    def rematch(_):
        twin = Visitor(app.test_client())
        for name in ("tactics", "tactics_owner"):
            twin.client.set_cookie(name, visitor.client.get_cookie(name).value)
        return twin.move("rematch", visitor.page).status

    with locked(database, database_url, None), ThreadPoolExecutor(2) as pool:
        visitor.score()
        assert app.extensions["archive"].outbox.catch_up(30)
        assert list(pool.map(rematch, range(2))) == [200, 200]
    assert list(visitor.shelf().values()) == ["finished"]


def test_a_long_outage_makes_one_branch_and_deleting_that_is_final(household, outage):
    phone, tablet = household
    phone.shelve(table(), "12345 ls")
    resume(tablet)
    tablet.roll()
    tablet.take_turn()
    with outage():
        phone.finish()
    (branch,) = (game_id for game_id, state in tablet.shelf().items() if state == "finished")
    assert len(shelved(phone)) == 2
    tablet.post(f"/games/{branch}/delete", tablet.page.fields())
    assert "was deleted" in phone.open().says(".notice")
    assert len(shelved(phone)) == 1


def test_a_game_handed_over_while_the_database_takes_no_writes_stays_one_game(both):
    phone, tablet = both
    phone.take_turn()
    with read_only(phone.client.application.extensions["archive"].database, None, None):
        phone.move("undo")
        phone.score(next(iter(phone.page.offers)))
        phone.take_turn()
        assert "Round 13" in tablet.open("/games").says("[data-game]")
        assert resume(tablet).hook("round") == "13"
        tablet.take_turn()
    assert shelved(tablet) == [tablet.game.turns]
