import pytest

from tests.support.notation import GOOD_CARD, everyone_plays, table


def typed(page):
    return [field["value"] for field in page.select("input[name=name]")]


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
        (["Ann"], {}, "2 to 6 players"),
        (list("ABCDEFG"), {}, "2 to 6 players"),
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
    assert page.select_one("details[open] [name=roll_off][checked]")


def test_a_refused_lobby_points_at_the_row(visitor):
    page = visitor.start("Ann", "Bob", "ANN")
    assert page.select_one(page.select_one("[role=alert] a")["href"])["aria-invalid"] == "true"
    assert [field["value"] for field in page.select("[aria-invalid]")] == ["ANN"]


def test_the_lobby_of_either_mode_says_that_it_would_replace_a_game_in_play(visitor):
    visitor.start()
    for lobby in ("/play/tactics/new", "/play/classic"):
        page = visitor.open(lobby)
        assert "replace" in page.says(".notice")
        assert page.select_one(".notice a")["href"] == "/play/tactics"


def test_after_a_game_the_names_are_remembered_and_nothing_else(visitor):
    visitor.sit_at(everyone_plays(table(joker="forced", coach=True), *GOOD_CARD))
    page = visitor.open("/play/tactics/new")
    assert typed(page) == ["Ann", "Bob", "", "", "", ""]
    assert [field["value"] for field in page.select("input[checked]")] == ["none"]
    assert not page.select(".notice")


def test_markup_in_a_name_stays_text_on_every_page(visitor):
    names = ['"><q id=x>', "{{7*7}}<q>&amp;"]
    pages = [visitor.start(*names, roll_off="y"), visitor.roll(), visitor.score(), visitor.finish()]
    pages.append(visitor.open("/play/tactics/card/1"))
    assert all(page.each("data-player") == names for page in pages)
    pages += [visitor.open(path) for path in ("/play/tactics/new",)]
    assert not any(page.select("q") for page in pages)
