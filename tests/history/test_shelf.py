from functools import partial

from app.game import record
from app.game.seats import Seat
from app.history import shelf
from app.history.schema import games, metadata
from app.history.shelf import Copy, Outcome
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.visitor import Visitor


def nearly_over(*names):
    return play(everyone_plays(table(*names), *GOOD_CARD[:-1]), "11112 ch")


def save(database, game):
    return database.run(partial(shelf.save, game=game, copy=Copy.of(game, "household")))


def stored(database, game):
    return database.run(partial(shelf.find, game_id=game.id)).game()


def test_a_save_never_overwrites_a_higher_revision_and_saving_twice_makes_one_game(database):
    early = play(table(), "12345 ls")
    later = play(early, "12345 ch")
    outcomes = [save(database, game) for game in (early, later, later, early)]
    assert outcomes == [Outcome.SAVED] * 3 + [Outcome.BEHIND]
    assert stored(database, early) == later
    assert len(database.run(partial(shelf.page, owner="household", number=1))[0]) == 1


def test_a_result_stands_when_another_device_plays_the_same_game_on(database):
    game = nearly_over()
    over, longer = play(game, "66666 ch"), play(game, "11111 22222 33333")
    outcomes = [save(database, each) for each in (over, over, longer)]
    assert (outcomes, stored(database, game)) == (["saved", "saved", "behind"], over)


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
    link, totals = visitor.page.select_one(f'a[href$="{game_id}"]')["href"], ["291", "314"]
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
    assert "not saved" in second.page.says(".notice")
    assert (second.page.hook("phase"), second.shelf()) == ("over", {})
    assert not first.take_turn().select(".notice")
    assert "not saved" in second.start().says(".notice")
    second.roll()
    assert "may be lost" in second.open("/play/tactics/new").says(".notice")


def test_a_record_from_a_newer_version_is_listed_but_left_alone(visitor, database):
    game_id = visitor.shelve(table(), "12345 ls")
    newer = "9" + record.write(visitor.game)[1:]
    database.run(lambda connection: connection.execute(games.update().values(record=newer)))
    assert "cannot be read" in visitor.open("/games").says()
    assert "newer version" in visitor.post(f"/games/{game_id}/resume", visitor.page.fields()).alert


def test_the_cap_is_logged_and_reported_and_games_never_rolled_in_take_none_of_it(make_app, caplog):
    visitor = Visitor(make_app(MAX_GAMES=1).test_client())
    for _ in range(3):
        visitor.start()
    assert (visitor.shelf(), visitor.client.get("/healthz").json["saves"]) == ({}, "ok")
    first, _ = (visitor.shelve(table(), "12345 ls") for _ in range(2))
    assert "TACTICS_MAX_GAMES" in visitor.client.get("/healthz").json["saves"]
    assert "TACTICS_MAX_GAMES" in caplog.text
    visitor.post(f"/games/{first}/delete", visitor.page.fields())
    assert visitor.client.get("/healthz").json["saves"] == "ok"
    assert [visitor.shelve(table(), "12345 ls")] == list(visitor.shelf())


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
            "The game has been deleted.",
        )
    assert len(visitor.tap("[action$=delete] button").each("data-game")) == 20


def test_a_deleted_game_leaves_no_name_behind(visitor, database):
    game_id = visitor.shelve(nearly_over("Zebedee", "Bob"), "66665 ch")
    visitor.post(f"/games/{game_id}/delete", visitor.page.fields())
    rows = database.run(lambda it: [it.execute(t.select()).all() for t in metadata.sorted_tables])
    assert game_id in repr(rows)
    assert "zebedee" not in repr(rows).lower()


def test_a_program_that_saves_through_the_archive_can_undo_and_rename(app, database):
    game = play(table(), "12345 ls")
    for each in (game, game.undo(), game.undo().reseat([Seat("Cy"), Seat("Di")])):
        assert app.extensions["archive"].save(each, "household") == Outcome.SAVED
        assert stored(database, game) == each
    assert app.extensions["archive"].save(game, "household") == Outcome.BEHIND
