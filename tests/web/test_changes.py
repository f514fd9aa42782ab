"""A table that changes, through its pages."""

import pytest

from app.game.changes import finish, join, leave
from app.game.seats import Seat
from tests.support.notation import GOOD_CARD, everyone_plays, play, play_at_random, table
from tests.support.outages import unreachable


@pytest.fixture
def game():
    return everyone_plays(table("Ann", "Bob", "Cy"), *GOOD_CARD[:2])


def marked(page, hook):
    return [tag["data-player"] for tag in page.select(f"[data-player][{hook}]")]


def test_a_latecomer_catches_up_and_the_sheet_says_so(visitor, game):
    visitor.sit_at(game)
    page = visitor.move("join", name=" Di ")
    assert (page.hook("turn-of"), page.hook("round"), page.says("thead small")) == (
        "Di",
        "1",
        "joined",
    )
    page = visitor.take_turn()
    assert (page.says(".band h1"), page.says(".stakes")) == (
        "Your turn, Di",
        "Catching up to round 2.",
    )
    assert visitor.take_turn().hook("turn-of") == "Ann"


def test_a_nameless_computer_that_joins_gets_a_free_name(visitor, game):
    visitor.sit_at(game)
    for _ in range(2):
        page = visitor.move("join", name="", kind="sharp")
    assert page.each("data-player")[3:] == ["Sharp Bot", "Sharp Bot 2"]


@pytest.mark.parametrize(("name", "cause"), [("ANN", "already playing"), ("", "Enter a name")])
def test_a_refused_latecomer_stays_in_the_field(visitor, game, name, cause):
    visitor.sit_at(game)
    page = visitor.move("join", name=name)
    assert (page.status, page.select_one("#latecomer [name=name]")["value"]) == (422, name)
    assert cause in page.alert


def test_someone_who_sits_out_is_marked_and_comes_back_by_name(visitor, game):
    visitor.sit_at(game)
    page = visitor.move("leave", seat="1")
    assert (marked(page, "data-left"), page.hook("turn-of")) == (["Ann"], "Bob")
    assert page.says("thead small") == "out"
    assert not marked(visitor.move("join", name="ann"), "data-left")
    assert visitor.move("leave", seat="x").status == 422


def test_the_only_one_left_is_no_winner(visitor, game):
    page = visitor.sit_at(finish(leave(leave(game, 0), 1)))
    assert (marked(page, "data-winner"), page.says("h1")) == ([], "Cy scored 9!")


def test_the_players_page_says_first_that_a_computers_card_holds_no_record(visitor, game):
    visitor.sit_at(game)
    assert "sets no record" in visitor.open("/play/tactics/players").says()
    page = visitor.move("seats", name=["Bob", "Ann", "Cy"])
    assert (page.status, visitor.game.seats) == (422, game.seats)


def test_finishing_early_is_offered_called_off_and_undone(visitor, game):
    visitor.sit_at(play(game, "12345 ls"))
    for button, bar in [("Finish after round 3", "Last round"), ("Play all", "Round 3 of 13")]:
        assert button in visitor.open("/play/tactics/end").says(".primary")
        assert visitor.tap(".primary").says(".round") == bar
    visitor.move("finish")
    assert "A short game, of 3 rounds" in visitor.finish().says()
    assert visitor.tap("[action$=play-on] button").hook("round") == "4"


def test_stopping_for_now_says_where_the_game_is_kept(app, visitor, game):
    visitor.sit_at(game)
    assert "find it in Past games" in visitor.open("/play/tactics/end").says()
    with unreachable(app.extensions["storage"].database):
        words = visitor.open("/play/tactics/end").says("section")
    assert ("stays in this browser" in words, "Past games" in words) == (True, False)


def test_a_game_is_thrown_away_for_good_or_not_at_all(app, visitor, game):
    visitor.sit_at(game)
    visitor.open("/play/tactics/end")
    with unreachable(app.extensions["storage"].database):
        assert "did not go through" in visitor.tap("[action$=discard] button").alert
    assert visitor.tap("[action$=discard] button").hook("phase") == "lobby"
    assert visitor.shelf() == {}


def test_the_tally_shows_from_the_first_rematch_on(visitor):
    page = visitor.sit_at(finish(play(table(), "12345 ls", "12345 ch")))
    assert not page.select("[data-wins], .tally")
    page = visitor.move("rematch")
    assert (page.each("data-wins"), page.says(".tally b")) == (["1", "0"], "1 0")
    assert not visitor.take_turn().select(".tally")
    page = visitor.finish()
    won = [name in marked(page, "data-winner") for name in ("Ann", "Bob")]
    assert (
        page.each("data-wins") == page.says(".tally b").split() == [str(1 + won[0]), str(+won[1])]
    )


def test_the_review_of_an_untidy_game_covers_the_turns_that_were_played(visitor, game):
    game = leave(join(leave(game, 1), Seat("Di")), 3)
    visitor.sit_at(finish(play_at_random(game, 1, 10)))
    page = visitor.open("/play/tactics/review")
    assert page.each("data-review") == ["Ann", "Bob", "Cy", "Di"]
    assert [len(line["points"].split()) for line in page.select(".chart polyline")] == [11, 11]
    assert "After 4 turns, this card was heading for" in page.says()
    assert "Di" not in page.says(".verdict")
