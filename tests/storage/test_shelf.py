from functools import partial
from pathlib import Path

import pytest

from app.game import record
from app.storage import saved_games
from app.storage.cap import Cap
from app.storage.copies import Copy
from app.storage.saved_games import Outcome
from app.storage.schema import games, metadata
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.outages import only_sqlite, read_only
from tests.support.party import gather
from tests.support.visitor import Visitor


def nearly_over(*names, **options):
    return play(everyone_plays(table(*names, **options), *GOOD_CARD[:-1]), "11112 ch")


def save(database, game):
    work = partial(saved_games.save, copy=Copy(game, "household"), cap=Cap())
    return database.transact(work).outcome


def stored(database, game):
    return database.read(partial(saved_games.get, game_id=game.id)).game


def test_a_save_never_overwrites_a_later_state_and_saving_twice_makes_one_game(household, database):
    early = play(table(), "12345 ls")
    later = play(early, "12345 ch")
    outcomes = [save(database, game) for game in (early, later, later, early)]
    assert outcomes == [Outcome.SAVED] * 3 + [Outcome.BEHIND]
    assert (stored(database, early), list(household[0].shelf())) == (later, [early.id])


def test_a_result_stands_when_another_device_plays_the_same_game_on(database):
    game = nearly_over()
    over, longer = play(game, "66666 ch"), play(game, "11111 22222 33333")
    outcomes = [save(database, each) for each in (over, over, longer)]
    assert (outcomes, stored(database, game)) == (["saved", "saved", "behind"], over)


def test_putting_away_a_turn_with_fewer_rolls_takes_back_none(database):
    start = play(table(), "12345 ls")
    further = play(start, "12345 23456")
    for game in (further, play(start, "12345")):
        save(database, game)
    assert stored(database, start) == further


def test_every_score_undo_and_change_of_seats_is_saved(visitor, database):
    visitor.start()
    assert visitor.shelf() == {}
    visitor.open()
    for move in (
        visitor.take_turn,
        partial(visitor.move, "seats", name=["Anne", "Bob"]),
        partial(visitor.move, "undo"),
    ):
        move()
        assert stored(database, visitor.game) == visitor.game


def test_a_replaced_game_is_resumed_on_another_device_with_its_dice_and_holds(household):
    phone, tablet = household
    phone.start()
    phone.roll()
    faces, game_id = phone.hold(3).each("data-face"), phone.game.id
    phone.start("Cy", "Di")
    assert tablet.shelf() == {game_id: "unfinished"}
    page = tablet.tap("[action$=resume] button")
    assert (page.hook("turn-of"), page.each("data-face"), page.held) == ("Ann", faces, [3])


def test_resuming_shelves_the_game_that_it_replaces(visitor):
    first = visitor.shelve(table(), "12345 ls")
    visitor.start("Cy", "Di")
    visitor.roll()
    second = visitor.game.id
    visitor.shelf()
    visitor.tap("[action$=resume] button")
    assert (visitor.game.id, list(visitor.shelf())) == (first, [second, first])


def test_resuming_the_game_in_play_does_not_take_it_back_to_its_copy(visitor):
    visitor.shelve(table(), "12345 ls")
    visitor.roll()
    visitor.shelf()
    assert visitor.tap("[action$=resume] button").hook("rolls") == "1"


def test_a_finished_game_has_a_link_that_anyone_may_read(app, visitor):
    game_id = visitor.shelve(nearly_over(), "66665 ch")
    link, totals = visitor.page.select_one("[data-share]")["href"], ["291", "314"]
    stranger = Visitor(app.test_client())
    assert visitor.shelf() == {game_id: "finished"}
    assert stranger.open(link).each("data-total") == totals
    assert stranger.open(f"{link}/review").each("data-review") == ["Ann", "Bob"]


def test_nobody_can_list_read_resume_or_delete_anothers_game_in_play(app, visitor):
    game_id = visitor.shelve(table(), "12345 ls")
    stranger = Visitor(app.test_client())
    fields = stranger.start().fields()
    assert stranger.shelf() == {}
    assert stranger.open(f"/games/{game_id}").status == 404
    for action in ("resume", "delete"):
        assert stranger.post(f"/games/{game_id}/{action}", fields).status == 404
    assert list(visitor.shelf()) == [game_id]


def test_a_shelf_outlives_a_change_of_key(make_app, visitor):
    game_id = visitor.shelve(table(), "12345 ls")
    later = Visitor(make_app(SECRET_KEY="quite another key, and a long one too").test_client())
    later.client.set_cookie("tactics_owner", visitor.client.get_cookie("tactics_owner").value)
    assert list(later.shelf()) == [game_id]


def test_deleting_a_game_takes_it_from_the_shelf_the_records_and_the_session(visitor):
    visitor.shelve(nearly_over(), "66665 ch")
    visitor.shelf()
    assert not visitor.tap("[action$=delete] button").select("[data-game]")
    assert "Ann" not in visitor.open("/stats").says()
    assert visitor.open().hook("phase") == "lobby"


def test_a_game_deleted_elsewhere_does_not_come_back_with_the_rematch(household):
    phone, tablet = household
    phone.shelve(nearly_over(), "66665 ch")
    tablet.shelf()
    tablet.tap("[action$=delete] button")
    phone.move("rematch")
    assert tablet.shelf() == {}


def test_the_shelf_is_paged_newest_first(household, database):
    ids = [game.id for game in (table() for _ in range(25)) if save(database, game)]
    page = household[0].open("/games")
    assert page.each("data-game") == ids[:4:-1]
    assert household[0].open(page.select_one("[rel=next]")["href"]).each("data-game") == ids[4::-1]
    assert household[0].open("/games?page=3").status == 404


def test_at_the_cap_play_goes_on_and_says_that_the_game_was_not_saved(make_app):
    app = make_app(MAX_GAMES=1)
    first, second = Visitor(app.test_client()), Visitor(app.test_client())
    first.shelve(table(), "12345 ls")
    second.shelve(nearly_over(), "66665 ch")
    assert "not added" in second.page.says(".notice")
    assert (second.page.hook("phase"), second.shelf()) == ("over", {})
    assert not first.take_turn().select(".notice")
    assert "not added" in second.start().says(".notice")
    second.roll()
    assert "may be lost" in second.open("/play/tactics/new").says(".notice")


def test_a_record_from_a_newer_version_is_listed_but_left_alone(visitor, database):
    game_id = visitor.shelve(table(), "12345 ls")
    newer = "9" + record.write(visitor.game)[1:]
    database.transact(lambda connection: connection.execute(games.update().values(record=newer)))
    visitor.start()
    assert "cannot be read" in visitor.open("/games").says()
    assert "newer version" in visitor.post(f"/games/{game_id}/resume", visitor.page.fields()).alert


def test_the_cap_is_logged_and_reported_and_games_never_rolled_in_take_none_of_it(make_app, caplog):
    visitor = Visitor(make_app(MAX_GAMES=1).test_client())
    for _ in range(3):
        visitor.start()
    assert (visitor.shelf(), visitor.client.get("/healthz").json["saves"]) == ({}, "ok")
    first, turned_away = (visitor.shelve(table(), "12345 ls") for _ in range(2))
    assert "TACTICS_MAX_GAMES" in visitor.client.get("/healthz").json["saves"]
    assert "TACTICS_MAX_GAMES" in caplog.text
    visitor.post(f"/games/{first}/delete", visitor.page.fields())
    assert list(visitor.shelf()) == [turned_away]
    other_worker = make_app(MAX_GAMES=1).test_client()
    assert "TACTICS_MAX_GAMES" in other_worker.get("/healthz").json["saves"]
    visitor.delete(turned_away)
    assert other_worker.get("/healthz").json["saves"] == "ok"


def test_there_is_no_cap_unless_the_host_sets_one(app):
    assert app.extensions["storage"].cap.limit is None


def test_deleting_twice_leads_to_the_same_page_and_says_that_it_is_gone(household, database):
    visitor = household[0]
    for _ in range(22):
        save(database, table())
    listed = visitor.open("/games?page=2")
    for _ in range(2):
        visitor.page = listed
        page = visitor.tap("[action$=delete] button")
        assert (page.each("data-game"), page.says(".notice")) == (
            listed.each("data-game")[1:],
            "That game has been deleted.",
        )
    assert len(visitor.tap("[action$=delete] button").each("data-game")) == 20


def test_a_deleted_game_leaves_no_name_behind(visitor, database):
    game_id = visitor.shelve(nearly_over("Zebedee", "Bob"), "66665 ch")
    visitor.post(f"/games/{game_id}/delete", visitor.page.fields())
    rows = database.transact(
        lambda it: [it.execute(t.select()).all() for t in metadata.sorted_tables]
    )
    assert game_id in repr(rows)
    assert "zebedee" not in repr(rows).lower()


@only_sqlite
@pytest.mark.parametrize("shared", [False, True])
def test_a_deleted_name_is_gone_from_the_files_too(visitor, database, shared):
    game = nearly_over("Zebedee", "Bob")
    gather(game, visitor) if shared else visitor.sit_at(game)
    visitor.finish()
    file = Path(database.engine.url.database)
    assert b"Zebedee" in file.read_bytes()
    visitor.delete(game.id)
    assert not [it for it in file.parent.glob("games.*") if b"zebedee" in it.read_bytes().lower()]


def test_an_old_page_of_past_games_deletes_no_game_that_has_been_finished_since(household):
    phone, tablet = household
    phone.sit_at(game := nearly_over())
    tablet.shelf()
    phone.finish()
    page = tablet.tap("[action$=delete] button")
    assert (page.status, page.each("data-game")) == (409, [game.id])


def date_of(visitor, game):
    listed = visitor.open("/games").select_one(f'[data-game="{game.id}"] time')["datetime"]
    (row, _) = [
        line for line in visitor.client.get("/games.csv").text.split("\n") if game.id in line
    ]
    return listed, row.split(",")[1], visitor.page.each("data-game")


@pytest.mark.parametrize("shared", [False, True])
def test_a_game_keeps_the_date_on_which_it_first_ended(visitor, later, shared):
    newer = visitor.shelve(nearly_over("Cy", "Di"), "66665 ch")
    game = nearly_over(real_dice=True)
    gather(game, visitor) if shared else visitor.sit_at(game)
    address = visitor.move("write", box="chance", points=20).address
    before = date_of(visitor, game)
    later(hours=20)
    visitor.open(address)
    assert visitor.move("amend", seat=1, box="chance", points=30).status == 200
    assert visitor.move("undo").hook("phase") == "pass"
    assert visitor.move("write", box="chance", points=21).hook("phase") == "over"
    visitor.rename("Ann", "Anne")
    assert date_of(visitor, game) == before
    assert before[2] == [game.id, newer]


def test_a_game_that_ended_in_an_outage_has_the_date_of_its_end(visitor, database, later):
    visitor.sit_at(game := nearly_over(real_dice=True))
    today = visitor.open("/games").time["datetime"][:10]
    with read_only(database, None, None):
        visitor.open()
        visitor.move("write", box="chance", points=20)
        later(days=3)
        visitor.move("amend", seat=1, box="chance", points=30)
    assert date_of(visitor, game)[0][:10] == today
    assert "Ann won 415" in visitor.page.says()
