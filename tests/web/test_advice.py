"""The coach at the table: hints, the chance of winning, and a word after a slip."""

import pytest

from app import coach
from app.coach.tables import table_for
from app.game.modes import CLASSIC
from app.game.seats import Kind, Seat
from app.web.language import percent
from tests.support.notation import all_but, play, table, with_cards

BOT = Seat("Bot", Kind.CASUAL)
COACHED = table(coach=True)


def hint(visitor, game):
    visitor.sit_at(game)
    return visitor.tap("[form=ask]")


def follow(visitor):
    return visitor.tap(".follow")


def test_a_hint_marks_the_dice_on_the_table_and_changes_nothing(visitor):
    visitor.sit_at(game := play(COACHED, "34363"))
    cookie, page = visitor.cookie, visitor.open("/play/tactics/hint")
    assert (visitor.cookie, page.offers, page.held) == (cookie, game.offers, [])
    assert [die["data-die"] for die in page.select("[data-advised]")] == ["1", "3", "5"]
    worths = list(map(float, page.each("data-worth")))
    assert (page.each("data-move")[0], len(worths)) == ("keep:333", 3)
    assert worths == sorted(worths, reverse=True)
    assert f"About {round(worths[0] - worths[1])} points behind" in page.says(".why")
    page = follow(visitor)
    assert (page.hook("rolls"), page.held, page.select(".advice")) == ("2", [1, 3, 5], [])


def test_the_best_move_is_one_tap_when_it_is_a_box(visitor):
    page = hint(visitor, play(COACHED, "11111 66111"))
    assert page.select_one(".advised")["value"] == page.each("data-move")[0] == "full_house"
    assert follow(visitor).each("data-total") == ["25", "0"]


@pytest.mark.parametrize(
    ("turns", "words"),
    [
        (
            [*all_but("3s", "ls", "ch"), "23666"],
            "Keep 6 6 6: it aims at five alike and the +100 (9%), with Chance to fall back on.",
        ),
        (
            ["11111 23455"],
            "Keep 2 3 4 5: it aims at Large Straight (33%), with Small Straight to fall back on.",
        ),
        (
            [*all_but("2s", instead=["12346 5k", "11245 1s"]), "11111 22256"],
            "it aims at four or more Twos and the +35 (31%)",
        ),
        ([*all_but("ls", "fh"), "11111 22222 11246"], "the one that you will miss least"),
        ([*all_but("ls", "fh"), "22222"], "the one that you will miss least"),
        ([*all_but("6s", "ch"), "11111 22222 66612"], "Take Sixes for 18: it earns the +35."),
        ([*all_but("ch", instead=["12346 5k"]), "12356"], "it aims at more in Chance"),
    ],
)
def test_a_hint_gives_its_reason_in_a_players_words(visitor, turns, words):
    game = play(table("Ann", mode=CLASSIC, joker="none", coach=True), *turns)
    assert words in hint(visitor, game).says("#hint")


def test_the_last_turns_hint_plays_for_the_win(visitor):
    game = with_cards(all_but(instead=["66665 ch"]), all_but("ch"), coach=True)
    page = hint(visitor, play(game, "11111 44556"))
    assert page.each("data-move")[0] == "keep:55"
    assert "the best chance of winning" in page.says("#hint")


def test_the_coach_is_turned_on_and_off_in_mid_turn(visitor):
    before = visitor.sit_at(play(table(), "33346"))
    assert "Hint" not in before.says()
    page = visitor.open("/play/tactics/hint")
    assert ("no coach" in page.alert, page.select("[data-move]")) == (True, [])
    page = visitor.tap("[name=coach]")
    assert ("Hint" in page.says(), page.each("data-face")) == (True, before.each("data-face"))
    assert "Hint" not in visitor.tap("[name=coach]").says()


def test_no_hint_is_offered_on_a_computers_seat(visitor):
    assert "Hint" not in visitor.sit_at(play(table(BOT, "Ann", coach=True), "33346")).says()


def test_the_sheet_of_a_coach_game_leads_to_the_chances_and_no_other_does(visitor):
    assert not visitor.sit_at(table()).select(".chances")
    assert visitor.open("/play/tactics/chances").status == 422
    page = visitor.sit_at(play(COACHED, "66666 5k"))
    assert not page.select("[data-chance]")
    page = visitor.open(page.select_one(".chances a")["href"])
    ann, bob = map(float, page.each("data-chance"))
    assert (ann > 65, ann + bob) == (True, pytest.approx(100))
    assert page.says("[data-chance]") == f"{ann:.0f}% {bob:.0f}%"
    assert "Set-Cookie" not in page.response.headers


def test_a_chance_is_shown_as_0_or_100_only_when_it_is(app):
    with app.test_request_context():
        shown = list(map(percent, [0, 1e-9, 0.006, 0.994, 0.9999, 1]))
    assert shown == ["0%", "<1%", "1%", "99%", ">99%", "100%"]


def test_someone_alone_with_the_coach_gets_one_line_after_a_slip(visitor, monkeypatch):
    table_for(COACHED.joker)
    game = play(table("Ann", BOT, coach=True), "66666 ch")
    assert visitor.sit_at(game).says(".slip") == (
        "Ann, with your 6 6 6 6 6, “Take 5 of a Kind for 50” was about 69 points better."
    )
    assert len(visitor.roll().select(".slip")) == 1
    assert not visitor.roll().select(".slip")
    for quiet in (COACHED, table("Ann", BOT)):
        assert not visitor.sit_at(play(quiet, "66666 ch")).select(".slip")
    monkeypatch.setattr(coach, "is_built", lambda *_: False)
    assert not visitor.sit_at(game).select(".slip")
