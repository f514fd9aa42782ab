import pytest

from app.game.modes import CLASSIC
from tests.support.notation import GOOD_CARD, everyone_plays, table
from tests.support.outages import unreachable


def typed(page):
    return [field["value"] for field in page.select("#rows input[name=name]")]


def test_blank_rows_are_ignored_and_the_first_name_starts(visitor):
    page = visitor.start("", " Ann  Lee ", " ", "Bob")
    assert (page.each("data-player"), page.hook("turn-of")) == (["Ann Lee", "Bob"], "Ann Lee")
    assert not page.select("[data-roll-off]")


def test_everyone_sees_the_roll_off(visitor):
    page = visitor.start("Ann", "Bob", "Cy", roll_off="y")
    assert page.each("data-roll-off")[:3] == ["Ann", "Bob", "Cy"]
    assert page.each("data-faces") == ["".join(map(str, t.dice)) for t in visitor.game.roll_off]
    assert not visitor.take_turn().select("[data-roll-off]")


@pytest.mark.parametrize(
    ("names", "options", "cause"),
    [
        (["Ann"], {}, "at least two names"),
        (list("ABCDEFG"), {}, "at most 6 players"),
        (["Ann", "", "ann"], {}, "Player 3: Player 1 already has this name"),
        (["Ann", "B" * 21], {}, "Player 2: This name has 21 characters"),
        (["Ann", "Bob"], {"joker": "wild"}, "no such Joker rule"),
        (["Ann", "Bob"], {"kind": ["human", "robot"]}, "Player 2: Choose who plays"),
    ],
)
def test_a_refused_lobby_keeps_what_was_typed(visitor, names, options, cause):
    page = visitor.start(*names, roll_off="y", **options)
    assert (page.status, page.hook("phase")) == (422, "lobby")
    assert cause in page.alert
    assert typed(page)[: len(names)] == names
    assert page.select_one("[name=roll_off][checked]")


def test_a_refused_lobby_points_at_the_row(visitor):
    page = visitor.start("Ann", "Bob", "ANN")
    assert page.select_one(page.select_one("[role=alert] a")["href"])["aria-invalid"] == "true"
    assert [field["value"] for field in page.select("[aria-invalid]")] == ["ANN"]


def test_the_lobby_of_either_mode_says_that_it_would_replace_a_game_in_play(visitor):
    game = visitor.start().address
    for lobby in ("/play/tactics/new", "/play/classic"):
        page = visitor.open(lobby)
        assert "replace" in page.says(".notice")
        assert page.select_one(".notice a")["href"] == game


def test_the_lobby_starts_with_two_rows_and_its_options_in_one_line(visitor):
    page = visitor.open()
    assert typed(page) == ["", ""]
    assert page.says("details:not([open]) summary") == "Options"


def test_after_a_game_the_names_and_the_options_stay(visitor):
    visitor.start(roll_off="y")
    visitor.sit_at(everyone_plays(table(joker="forced", coach=True, real_dice=True), *GOOD_CARD))
    visitor.move("rematch")
    page = visitor.open("/play/tactics/new")
    assert typed(page) == ["Ann", "Bob"]
    assert page.says("#chosen") == "Real dice · Coach · Roll-off · Forced Joker"
    assert len(page.select("input[checked]")) == 4


@pytest.mark.parametrize(("joker", "carried"), [("upper_first", "none"), ("free", "free")])
def test_only_a_joker_rule_that_was_chosen_comes_to_the_other_mode(visitor, joker, carried):
    visitor.sit_at(table(mode=CLASSIC, joker=joker))
    assert visitor.open("/play/tactics").select_one("[name=joker][checked]")["value"] == carried


def test_home_has_ways_into_the_computer_and_real_dice(visitor):
    visitor.start("Ann", "Bob", "Cy")
    *_, computer, _apart, real_dice, classic = visitor.open("/").select(".welcome a")
    assert classic["href"] == "/play/classic"
    page = visitor.open(computer["href"])
    assert (typed(page), page.select_one("#rows [selected]")["value"]) == (["Ann", ""], "casual")
    assert "Real dice" in visitor.open(real_dice["href"]).says("#chosen")


def test_earlier_names_are_offered_without_the_database(app, visitor):
    visitor.start("Cy", "Zoë; 🎲", "", kind=["human", "human", "sharp"])
    visitor.start("Ann", "CY")
    with unreachable(app.extensions["storage"].database):
        page = visitor.open("/play/tactics/new")
    assert page.says("#earlier button:not([hidden])") == "Zoë; 🎲"


def test_the_longest_names_leave_the_lobbys_cookie_small(visitor):
    visitor.table = "/play/classic"
    visitor.start(*(chr(0x20000 + seat) * 20 for seat in range(12)))
    assert 0 < len(visitor.client.get_cookie("tactics_lobby").value) <= 1000


@pytest.mark.parametrize(
    ("names", "edit", "cause"),
    [
        (list("ABCDEF"), "computer", "at most 6"),
        (["A", "B"], "up:1", "no such button"),
        (["A", "B"], "remove:3", "no such button"),
    ],
)
def test_an_edit_that_cannot_be_made_keeps_the_rows(visitor, names, edit, cause):
    visitor.open()
    page = visitor.move("new", name=names, edit=edit)
    assert (page.status, typed(page)) == (422, names)
    assert cause in page.alert


@pytest.mark.parametrize(
    ("names", "kinds", "seated"),
    [
        (["Casual Bot"], ["perfect"], ["Perfect Bot"]),
        (["Casual Bot 2", "Sharp Bot"], ["sharp", "sharp"], ["Sharp Bot 2", "Sharp Bot"]),
        (["Robbie", "Casual Bot"], ["perfect", "human"], ["Robbie", "Casual Bot"]),
    ],
)
def test_a_generated_name_follows_the_level_and_no_other_does(visitor, names, kinds, seated):
    page = visitor.start("Ann", *names, kind=["human", *kinds])
    assert page.each("data-player") == ["Ann", *seated]


def test_markup_in_a_name_stays_text_on_every_page(visitor):
    names = ['"><q id=x>', "{{7*7}}<q>&amp;"]
    pages = [visitor.start(*names, roll_off="y"), visitor.roll(), visitor.score(), visitor.finish()]
    pages.append(visitor.open("/play/tactics/card/1"))
    assert all(page.each("data-player") == names for page in pages)
    pages += [visitor.open(path) for path in ("/play/tactics/new",)]
    assert not any(page.select("q") for page in pages)
