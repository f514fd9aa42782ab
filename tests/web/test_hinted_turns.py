"""A turn in which its player saw a hint is marked, and counts for no record and no progress."""

from dataclasses import replace

import pytest

from app.coach.tables import table_for
from app.game import changes, scorepad
from app.game.modes import CLASSIC
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.party import gather
from tests.support.results import family, finish, sheet

HINT = "/play/tactics/hint"


@pytest.fixture
def rolled():
    return play(table(coach=True), "33346")


def marked(page):
    return [player["data-player"] for player in page.select("[data-hinted]")]


def hinted_game(*rounds):
    """Ann wins it with 314, after hints in these rounds."""
    game = play(everyone_plays(table(coach=True), *GOOD_CARD[:-1]), "66665 ch", "11112 ch")
    return replace(game, hinted=frozenset((0, it) for it in rounds))


def test_turning_the_coach_on_marks_nothing(visitor):
    visitor.sit_at(play(table(), "33346"))
    visitor.tap("[name=coach]")
    assert not marked(visitor.score())


@pytest.mark.parametrize("move", ["roll", "hold", "score", "coach"])
def test_any_move_from_a_page_with_a_hint_marks_that_turn(visitor, rolled, move):
    visitor.sit_at(rolled)
    assert marked(visitor.open(HINT)) == ["Ann"]
    assert marked(visitor.move(move, keep="1", box="chance")) == ["Ann"]
    assert visitor.game.hinted == {(0, 1)}


def test_going_back_from_a_hint_or_undoing_its_turn_leaves_the_mark(visitor, rolled):
    before = visitor.sit_at(rolled)
    assert visitor.tap("[form=ask]").select("[data-move]")
    assert marked(visitor.move("score", before, box="chance")) == ["Ann"]
    assert marked(visitor.move("undo")) == ["Ann"]


def test_a_hint_on_one_phone_is_marked_on_the_others(device, rolled):
    ann, bob = device(), device()
    gather(rolled, ann, bob)
    assert not marked(bob.open(HINT))
    ann.tap("[form=ask]")
    assert marked(bob.open()) == ["Ann"]


def test_a_hinted_card_wins_but_holds_no_record(visitor):
    finish(visitor, ("Ann", "11113"), ("Bob", "11112"))
    page = visitor.sit_at(game := hinted_game(2, 5))
    assert (page.says("[data-winner] .name"), page.select(".record")) == ("Ann with hints", [])
    for path in ("/games", f"/games/{game.id}", f"/games/{game.id}/review"):
        assert "Ann with hints" in visitor.open(path).says()
    records = visitor.open("/stats")
    assert family(visitor)["Ann (1 with hints)"][:4] == ["2", "2 of 2", "292.0", "292"]
    assert "314" not in records.says()
    rows = sheet(visitor)
    assert ([row["hints"] for row in rows], list(rows[0])[-1]) == (["2", "0", "0", "0"], "hints")
    assert "292" in finish(visitor, ("Ann", "11114"), ("Bob", "11112")).says(".record")


@pytest.mark.parametrize(("hinted", "best"), [(1, "Bob"), (2, "Ann")])
def test_hinted_turns_count_for_neither_played_best_nor_progress(visitor, hinted, best):
    game = changes.finish(play(table(), "66666 5k", "12345 ss", "55555 1s", "23456 ls"))
    visitor.sit_at(replace(game, hinted=frozenset({(0, hinted)})))
    assert f"{best} played best" in visitor.open("/play/tactics/review").says()
    turns, lost, _ = visitor.open("/stats/player?name=Ann").select("tbody td")
    assert (turns.text, lost.text == "0.0") == ("1", best == "Ann")


def test_a_card_that_followed_every_hint_is_not_judged_at_all(visitor):
    visitor.sit_at(hinted_game(*range(1, 14)))
    review = visitor.open("/play/tactics/review")
    assert "played best" not in review.says()
    assert review.says("#seat-1 h2") == "AAnn with hints"
    assert "Nothing yet" in visitor.open("/stats/player?name=Ann").says()


def test_a_refused_move_carries_the_mark_on(visitor, rolled):
    visitor.sit_at(rolled)
    visitor.open(HINT)
    assert visitor.move("roll", keep="12345").status == 422
    assert marked(visitor.score()) == ["Ann"]


def test_the_back_button_shows_the_next_player_no_hint(visitor, rolled):
    visitor.sit_at(rolled)
    address = visitor.tap("[form=ask]").address
    visitor.score()
    visitor.roll()
    assert not visitor.open(address).select("[data-move]")


@pytest.mark.parametrize(("turn", "hinted"), [("12345 ch", ["Ann"]), ("12345 ls", [])])
def test_playing_a_turn_again_after_the_coachs_remark_marks_it(visitor, turn, hinted):
    game = play(table("Ann", mode=CLASSIC, coach=True), turn)
    table_for(game.joker)
    assert bool(visitor.sit_at(game).select(".slip")) == bool(hinted)
    assert marked(visitor.move("undo")) == hinted


def test_a_mark_follows_its_player_to_another_chair(visitor):
    visitor.sit_at(scorepad.clear(play(table(coach=True, real_dice=True), "12346").with_hint()))
    assert marked(visitor.move("seats", name=["Bob", "Ann"])) == ["Ann"]
