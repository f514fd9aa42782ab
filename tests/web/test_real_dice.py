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
    visitor.tap("[data-roll]")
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


def test_the_review_does_not_ask_about_luck_that_it_cannot_tell(visitor):
    visitor.sit_at(everyone_plays(table(real_dice=True), *GOOD_CARD))
    page = visitor.open("/play/tactics/review")
    assert (page.says("h1"), "luck" in page.says()) == ("How the game went", False)
    assert not page.select("[data-luck]")


def test_a_box_is_filled_by_a_tap_on_it_and_a_tap_on_its_points(visitor):
    page = visitor.sit_at(table(real_dice=True))
    assert (page.says("h1"), page.select("button[name=box]")) == ("AAnn’s turn", [])
    page = visitor.open(page.select_one("a.box[href$=sixes]")["href"])
    assert [int(it["value"]) for it in page.select(".points button")] == [0, 6, 12, 18, 24, 30]
    page = visitor.tap('.points [value="18"]')
    assert (page.hook("turn-of"), page.each("data-total")) == ("Bob", ["18", "0"])


def test_points_that_no_roll_could_make_get_those_that_can_and_the_pad(visitor):
    visitor.sit_at(table(real_dice=True))
    page = visitor.move("write", box="twos", points="7")
    assert (page.status, len(page.select(".points button"))) == (422, 6)
    assert "0, 2, 4, 6, 8, 10" in page.alert


def test_an_amendment_at_the_results_changes_the_winner_and_the_records(visitor):
    page = visitor.sit_at(everyone_plays(table(real_dice=True), *GOOD_CARD))
    visitor.open(page.select_one('[data-cell="1:sixes"] a')["href"])
    page = visitor.tap('.points [value="12"]')
    assert (page.each("data-total"), page.says("h1")) == (["267", "308"], "Bob wins with 308!")
    assert "Bob 1 – 0 Ann" in visitor.open("/stats").says()
    assert not visitor.open(f"/games/{visitor.game.id}").select("[data-cell] a")


def test_with_the_apps_dice_nothing_is_written_or_amended(visitor):
    assert not visitor.sit_at(play(table(), "12345 ch")).select("[data-cell] a")
    for move in ("write", "amend"):
        assert visitor.move(move, seat="1", box="chance", points="30").status == 422
    assert visitor.open("/play/tactics/entry?seat=1&box=chance").alert


def test_an_amendment_is_confirmed_and_a_bonus_that_it_lost_can_be_brought_back(visitor):
    page = visitor.sit_at(everyone_plays(table(real_dice=True), "11111 5k", "44444 ch"))
    address = page.select_one("a.filled[href$=chance]")["href"]
    assert "earned +100" in visitor.open(address).says(".notice")
    page = visitor.tap('.points [value="21"]')
    assert page.says(".amended p") == "Changed: Ann now has 21 in Chance, and 71 in all."
    visitor.open(address)
    assert visitor.tap('[value="44444"]').each("data-total") == ["170", "170"]
    assert not visitor.move("write", box="ones", points="0").select(".notice")


def test_dice_entered_by_mistake_are_cleared_but_the_apps_never_are(visitor):
    visitor.sit_at(play(table(real_dice=True), "44444"))
    assert visitor.move("clear").hook("phase") == "pass"
    visitor.sit_at(play(table(), "44444"))
    assert visitor.move("clear").status == 422


def test_undo_is_there_after_an_amendment_and_names_the_score_that_it_takes_back(visitor):
    visitor.sit_at(everyone_plays(table(real_dice=True), "12345 ch"))
    page = visitor.move("amend", seat="1", box="chance", points="20")
    assert page.says("[data-undo]") == "Undo Bob’s last box"
    assert visitor.tap("[data-undo] button").each("data-total") == ["20", "0"]


@pytest.mark.parametrize(
    ("box", "points", "joker"),
    [("four_kind", 25, "none"), ("large_straight", 0, "none"), ("full_house", 25, "forced")],
)
@pytest.mark.parametrize(("answer", "bonus"), [("y", 100), ("n", 0)])
def test_the_pad_asks_where_five_alike_could_be_meant(visitor, box, points, joker, answer, bonus):
    visitor.sit_at(everyone_plays(table(real_dice=True, joker=joker), "12346 1s", "22222 5k"))
    visitor.open(f"/play/tactics?pad={box}")
    page = visitor.tap(f'.points [value="{points}"]')
    assert ("Was it five alike?" in page.says(), page.each("data-total")) == (True, ["51", "51"])
    page = visitor.tap(f"[name=alike][value={answer}]")
    assert page.each("data-total") == [str(51 + points + bonus), "51"]


@pytest.mark.parametrize(
    ("five_kind", "box", "points", "total"),
    [("22222", "four_kind", 24, 74), ("22222", "sixes", 30, 180), ("12346", "four_kind", 25, 25)],
)
def test_the_pad_asks_nothing_where_no_bonus_is_in_doubt(visitor, five_kind, box, points, total):
    visitor.sit_at(everyone_plays(table(real_dice=True), f"{five_kind} 5k"))
    visitor.open(f"/play/tactics?pad={box}")
    assert visitor.tap(f'.points [value="{points}"]').each("data-total")[0] == str(total)


def test_a_wrong_100_is_taken_off_and_the_points_stay(visitor):
    visitor.sit_at(everyone_plays(table(real_dice=True), "22222 5k", "55555 4k"))
    visitor.open("/play/tactics/entry?seat=1&box=four_kind")
    assert visitor.tap(".earned button").each("data-total") == ["75", "175"]
