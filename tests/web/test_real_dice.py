import pytest

from app.game.seats import Kind, Seat
from tests.support.notation import GOOD_CARD, everyone_plays, play, table


def test_the_lobby_says_which_row_starts_and_there_is_no_roll_off(visitor):
    page = visitor.start("Ann", "", "Bob", real_dice="y", first="3", roll_off="y")
    assert (page.hook("turn-of"), page.select("[data-roll-off]")) == ("Bob", [])
    assert visitor.start("Ann", "Bob", first="2").hook("turn-of") == "Ann"


@pytest.mark.parametrize("first", ["2", "0", "9", "x"])
def test_the_row_that_starts_must_hold_a_player(visitor, first):
    assert "Who starts?" in visitor.start("Ann", "", "Bob", real_dice="y", first=first).alert


def test_up_to_three_entries_make_a_turn_and_a_correction_uses_none(visitor):
    visitor.start(real_dice="y")
    for entry, faces in enumerate(["1 3 3 5 6", "3,3,3,5,6", "３３３３６"], 1):
        assert visitor.tap("[data-roll]", faces=faces).hook("rolls") == str(entry)
    assert "No rolls are left" in visitor.move("roll", faces="33333").alert
    visitor.open()
    assert visitor.tap(".entry .primary", faces="33333").offers["five_kind"] == 50
    visitor.score("five_kind")
    page = visitor.move("undo")
    assert (page.hook("rolls"), page.each("data-face")) == ("3", list("33333"))


@pytest.mark.parametrize(
    ("move", "fields", "cause"),
    [
        ("roll", {"faces": "1335"}, "4 dice"),
        ("correct", {"faces": "13357"}, "no 7"),
        ("roll", {}, "Enter all five"),
        ("hold", {"keep": "1"}, "real dice"),
    ],
)
def test_a_bad_entry_is_refused_and_stays_in_the_field(visitor, move, fields, cause):
    visitor.sit_at(play(table(real_dice=True), "12345"))
    cookie = visitor.cookie
    page = visitor.move(move, **fields)
    assert (page.status, visitor.cookie) == (422, cookie)
    assert cause in page.alert
    assert page.select_one("#faces")["value"] == fields.get("faces", "")
    assert page.select_one(".entry")["action"].endswith("correct") == (move == "correct")


@pytest.mark.parametrize("move", ["roll", "correct"])
@pytest.mark.parametrize(
    "game", [play(table(), "12345"), table(Seat("Bot", Kind.CASUAL), "Ann", real_dice=True)]
)
def test_dice_that_the_app_rolls_never_accept_faces(visitor, game, move):
    visitor.sit_at(game)
    assert visitor.move(move, faces="66666").status == 422
    assert visitor.game == game


def test_hints_count_each_entry_as_a_roll(visitor):
    visitor.sit_at(play(table(real_dice=True, coach=True), "11111 33346"))
    assert visitor.open("/play/tactics/hint").each("data-move")[0] == "keep:333"
    visitor.sit_at(play(table(real_dice=True, coach=True), "11111 22222 33346"))
    assert not any("keep" in move for move in visitor.open("/play/tactics/hint").each("data-move"))


def test_the_review_says_that_it_cannot_tell_luck_from_choice(visitor):
    visitor.sit_at(everyone_plays(table(real_dice=True), *GOOD_CARD))
    page = visitor.open("/play/tactics/review")
    assert "cannot tell luck from choice" in page.says()
    assert not page.select("[data-luck]")
