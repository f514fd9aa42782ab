"""One game, played from a phone and a tablet that share a shelf."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

import pytest

from app.storage import saved_games
from tests.support.notation import GOOD_CARD, everyone_plays, table
from tests.support.outages import read_only, unreachable
from tests.support.party import view


def resume(visitor):
    visitor.shelf()
    return visitor.tap("[action$=resume] button")


def shelved(visitor):
    """The turns of each game on the shelf, newest first."""
    database, page = visitor.client.application.extensions["storage"].database, visitor.page
    rows = [database.read(partial(saved_games.get, game_id=it)) for it in visitor.shelf()]
    visitor.page = page
    return [row.game.turns for row in rows]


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
    assert "carried on somewhere else" in page.alert
    assert shelved(tablet) == [tablet.game.turns] == [phone.game.turns]
    assert phone.take_turn().status == 200


@pytest.mark.parametrize("tail", ["", "/card/1", "/players", "/end", "/sheet"])
def test_every_page_shows_the_game_as_it_now_stands_and_says_so(asleep, tail):
    phone, tablet = asleep
    cookie, page = phone.cookie, phone.open(f"/play/tactics{tail}")
    assert (view(page), phone.cookie) == (view(tablet.page), cookie)
    assert "carried on somewhere else" in page.says(".notice")
    phone.open()
    assert not phone.take_turn().select(".notice")
    assert shelved(phone) == [phone.game.turns]


def test_home_and_the_lobby_know_that_it_has_ended(asleep):
    phone, tablet = asleep
    tablet.finish()
    assert not phone.open("/").select("[data-open]")
    assert "See how your last game ended" in phone.page.says()
    assert phone.open("/play/tactics/new").says(".notice").startswith("Your game has already ended")


@pytest.mark.parametrize("move", ["roll", "hold", "discard", "finish", "seats", "share", "start"])
def test_no_post_from_the_old_page_reaches_a_game_that_has_ended_elsewhere(asleep, move):
    phone, tablet = asleep
    result = tablet.finish()
    assert phone.move(move, keep="1", name=["X", "Y"]).status == 409
    assert view(phone.open()) == view(result)
    assert list(phone.shelf().values()) == ["finished"]


def test_a_page_of_the_copy_left_behind_makes_no_move_at_the_same_revision(both):
    phone, tablet = both
    phone.roll()
    old_page = phone.roll()
    tablet.take_turn()
    assert phone.game.revision == tablet.game.revision
    assert [phone.move("roll", old_page).status for _ in "12"] == [409, 409]


def test_a_turn_that_was_put_away_elsewhere_gives_no_roll_back(both):
    phone, tablet = both
    tablet.roll()
    before = view(tablet.roll())
    tablet.start()
    assert view(phone.open()) == before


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
    assert view(phone.open("/play/tactics/end")) == view(result)
    assert phone.move("discard").status == 422
    assert list(phone.shelf().values()) == ["finished"]


def test_an_undo_on_one_device_is_not_undone_by_the_other(both):
    phone, tablet = both
    phone.take_turn()
    resume(tablet)
    tablet.move("undo")
    assert phone.roll().status == 409
    assert shelved(phone) == [tablet.game.turns]


def test_in_an_outage_a_device_follows_the_save_that_is_waiting(both, outage):
    phone, tablet = both
    with outage():
        tablet.take_turn()
        assert view(phone.open()) == view(tablet.page)
        phone.take_turn()
    assert shelved(phone) == [phone.game.turns]


def test_if_both_play_on_unseen_both_games_are_kept_and_the_page_says_so(make_app, both, outage):
    phone, tablet = both
    tablet.client.application = worker = make_app(HOUSEHOLD=True)
    with outage(), unreachable(worker.extensions["storage"].database):
        for visitor, box in [(phone, "chance"), (tablet, "five_kind")]:
            visitor.roll()
            assert visitor.score(box).status == 200
    phone.shelf()
    assert set(shelved(tablet)) == {phone.game.turns, tablet.game.turns}
    assert not phone.open().select(".notice")
    assert "there are now two" in tablet.open().says(".notice")
    assert "there are now two" in tablet.take_turn().says(".notice")
    phone.finish()
    tablet.finish()
    assert set(shelved(phone)) == {phone.game.turns, tablet.game.turns}
    link = tablet.page.select_one("[data-share]")["href"]
    assert tablet.page.each("data-total") == phone.open(link).each("data-total")


def test_a_result_reached_in_an_outage_outlasts_the_rematch_beside_a_longer_copy(asleep, outage):
    phone, tablet = asleep
    with outage():
        phone.score()
        assert "added by itself" in phone.finish().says(".notice")
        assert not phone.page.select(".record, [data-share]")
        result = phone.game.turns
        phone.move("rematch")
    assert set(shelved(phone)) == {result, tablet.game.turns}


@pytest.mark.parametrize("waiting", [False, True])
def test_a_deleted_game_stays_deleted_and_the_other_device_is_told(make_app, device, both, waiting):
    phone, tablet = both
    worker = make_app(HOUSEHOLD=True)
    elsewhere = device(worker)
    elsewhere.client.set_cookie("tactics", phone.cookie)
    elsewhere.open()
    with unreachable(worker.extensions["storage"].database):
        if waiting:
            elsewhere.take_turn()
        tablet.shelf()
        tablet.tap("[action$=delete] button")
    assert (phone.roll().status, phone.page.alert) == (409, "That game has been deleted.")
    assert (phone.open().hook("phase"), phone.page.says(".notice")) == (
        "lobby",
        "That game has been deleted. Past games",
    )
    assert not phone.open("/play/tactics/new").select(".notice")
    assert not phone.open("/").select("[data-open]")
    assert phone.start().status == 200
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
        page = visitor.score() if same_tap else visitor.roll()
    assert (page.status, page.each("data-total")) == (409, result)
    assert "device" not in page.alert
    assert len(shelved(visitor)) == 1


def test_a_finished_game_that_the_shelf_lacks_is_saved_when_its_results_are_shown(visitor):
    game = everyone_plays(table(), *GOOD_CARD)
    assert visitor.sit_at(game).select("[data-share]")
    assert visitor.shelf() == {game.id: "finished"}


def test_two_taps_on_rematch_in_an_outage_lose_no_result(visitor, device, database):
    visitor.sit_at(everyone_plays(table(), *GOOD_CARD[:-1]))
    visitor.take_turn()
    visitor.roll()

    def rematch(_):
        twin = device()
        for name in ("tactics", "tactics_owner"):
            twin.client.set_cookie(name, visitor.client.get_cookie(name).value)
        return twin.move("rematch", visitor.page).status

    with read_only(database, None, None), ThreadPoolExecutor(2) as pool:
        visitor.score()
        assert list(pool.map(rematch, range(2))) == [200, 200]
    assert list(visitor.shelf().values()) == ["finished"]


def test_a_long_outage_makes_one_fork_and_deleting_that_is_final(household, outage):
    phone, tablet = household
    phone.shelve(table(), "12345 ls")
    resume(tablet)
    tablet.roll()
    tablet.take_turn()
    with outage():
        phone.finish()
    (fork,) = (game_id for game_id, state in tablet.shelf().items() if state == "finished")
    assert len(shelved(phone)) == 2
    tablet.post(f"/games/{fork}/delete", tablet.page.fields())
    assert "has been deleted" in phone.open().says(".notice")
    assert len(shelved(phone)) == 1


def test_a_game_handed_over_while_the_database_takes_no_writes_stays_one_game(both):
    phone, tablet = both
    phone.take_turn()
    with read_only(phone.client.application.extensions["storage"].database, None, None):
        phone.move("undo")
        phone.score(next(iter(phone.page.offers)))
        phone.take_turn()
        assert "Round 13" in tablet.open("/games").says("[data-game]")
        assert resume(tablet).hook("round") == "13"
        tablet.take_turn()
    assert shelved(tablet) == [tablet.game.turns]


def test_each_side_of_a_fork_can_be_resumed_and_followed(household, outage):
    phone, tablet = household
    tablet.resume(game_id := phone.shelve(table(), "12345 ls"))
    tablet.hurry(turns=3)
    with outage():
        phone.roll()
        phone.take_turn()
    (fork,) = set(tablet.shelf()) - {game_id}
    tablet.resume(fork)
    further = tablet.take_turn()
    assert view(phone.open(phone.open("/").select_one("[data-open]")["href"])) == view(further)
    phone.roll()
    assert (phone.resume(game_id).hook("round"), set(phone.shelf())) == ("3", {game_id, fork})
    assert phone.resume(fork).hook("rolls") == "1"
