import pytest

from app.game.modes import CLASSIC
from tests.support.notation import GOOD_CARD, everyone_plays, play, table
from tests.support.quick import quick_for_the_first
from tests.support.visitor import Page, Visitor


@pytest.mark.parametrize(
    ("mode", "seats"), quick_for_the_first(1, [("tactics", 2), ("tactics", 6), ("classic", 12)])
)
def test_a_table_plays_thirteen_rounds_to_a_winner(app, mode, seats):
    visitor, names = Visitor(app.test_client(), mode), [f"Player {n}" for n in range(seats)]
    first = names.index(visitor.start(*names).hook("turn-of"))
    for turn in range(13 * seats):
        name, page = names[(first + turn) % seats], visitor.page
        assert (page.hook("phase"), page.hook("round")) == ("pass", str(turn // seats + 1))
        assert page.hook("turn-of") == name
        if turn % seats != turn // seats % seats:  # Each round, one seat's pages are read whole.
            page = visitor.hurry(turns=1)
            continue
        assert f"Pass the device to {name}" in page.says()
        assert "Roll 1 of 3" in visitor.roll().says()
        visitor.hold(turn % 5 + 1)
        assert len(visitor.roll().offers) <= 13 - turn // seats
        page = visitor.score()
    totals = dict(zip(page.each("data-player"), map(int, page.each("data-total")), strict=True))
    winners = [tag["data-player"] for tag in page.select("[data-winner]")]
    assert list(totals) == names
    assert winners == [name for name in names if totals[name] == max(totals.values())]
    assert page.hook("phase") == "over"
    assert not page.select("[data-roll], [data-rolls]")


def test_the_turn_shows_what_every_open_box_would_score(visitor):
    page = visitor.sit_at(play(everyone_plays(table(), "66612 6s", "12346 ls"), "44426"))
    assert page.each("data-face") == list("44426")
    assert [len(die.select("circle")) for die in page.select("[data-die]")] == [4, 4, 4, 2, 6]
    assert (len(page.offers), page.offers["three_kind"], page.offers["fours"]) == (11, 20, 12)
    scratches = {box["value"] for box in page.select("[data-scratch]")}
    assert scratches == {box for box, points in page.offers.items() if not points}
    assert page.select_one("[value=large_straight].scratch[disabled]")
    assert "18 of 63" in page.says()


def test_held_dice_stay_held_through_a_roll_and_can_be_released(visitor):
    visitor.sit_at(play(table(), "13356"))
    visitor.hold(2)
    visitor.hold(3)
    page = visitor.roll()
    assert (page.held, page.each("data-face")[1:3]) == ([2, 3], ["3", "3"])
    assert visitor.hold(2).held == [3]


def test_a_roll_that_names_its_holds_overrides_the_saved_ones(visitor):
    visitor.sit_at(play(table(), "13356"))
    visitor.hold(1)
    assert visitor.move("roll", keep="").held == []


def test_looking_at_a_card_or_the_rules_disturbs_nothing(visitor):
    visitor.sit_at(play(table(), "11111 5k", "13356"))
    before = visitor.hold(2)
    card = visitor.open(before.select_one(".totals a")["href"])
    assert card.says(".filled") == "Tactics (5 of a Kind) 50 pts 50"
    assert "Joker" in visitor.open(before.find("a", string="Rules")["href"]).says()
    assert (visitor.open().held, visitor.page.each("data-face")) == ([2], list("13356"))


@pytest.mark.parametrize(
    ("joker", "face", "full_house", "why"),
    [
        ("forced", 4, 25, "Forced Joker: its own upper box is filled"),
        ("forced", 3, None, "Forced Joker: five alike must take its own upper box"),
        ("free", 4, 25, "Free-choice Joker: five alike counts as a Full House"),
        ("free", 3, 0, "Free-choice Joker: no Full House or straight while"),
        ("upper_first", 3, None, "Upper section first: this Joker scores its sum, 15,"),
        ("none", 4, 0, "No Joker: five alike is not a Full House"),
    ],
)
def test_one_line_says_why_five_alike_scores_as_it_does(visitor, joker, face, full_house, why):
    game = everyone_plays(table(joker=joker), "44412 4s", "11111 5k")
    page = visitor.sit_at(play(game, str(face) * 5))
    assert page.offers.get("full_house") == full_house
    assert f"+100 bonus. {why}" in page.says(".joker")
    assert ("not allowed" in page.says(".card")) == (len(page.offers) < 11)


def test_a_first_five_alike_is_explained_only_while_that_could_matter(visitor):
    assert "is not a Full House" in visitor.sit_at(play(table(), "44444")).says(".joker")
    game = everyone_plays(table(), *GOOD_CARD[8:11])
    assert visitor.sit_at(play(game, "44444")).says(".joker") == "Five of a kind!"


def test_the_rules_of_a_game_in_play_give_only_its_own_joker_rule(visitor):
    assert len(visitor.open("/play/tactics/rules").select("dt")) == 4
    visitor.sit_at(table(joker="free"))
    assert visitor.open("/play/tactics/rules").says("dt") == "Free-choice Joker"


def test_the_script_gets_the_page_in_place_of_the_redirect(visitor):
    fields = visitor.sit_at(table(real_dice=True)).fields() | {"faces": "13356"}
    asks = {"Prefer": "return=representation"}
    answer = visitor.client.post("/play/tactics/roll", data=fields, headers=asks)
    assert (answer.status_code, answer.content_location) == (
        200,
        f"/play/tactics?game={visitor.game.id}",
    )
    assert answer.text == visitor.open().response.text.replace(
        visitor.page.fields()["csrf_token"], Page(answer).fields()["csrf_token"]
    )


def test_the_pass_page_says_what_was_scored_and_undo_takes_it_back(visitor):
    game = everyone_plays(table(), "11111 5k", "66661 6s", "55551 5s")
    visitor.sit_at(play(game, "44444"))
    before = visitor.hold(4)
    assert "Ann scored 20 in Fours. Five of a kind! +100 Upper bonus! +35" in (
        visitor.score("fours").says()
    )
    after = visitor.tap("[action$=undo] button")
    assert (after.held, after.offers, after.hook("rolls")) == ([4], before.offers, "1")
    assert after.each("data-total") == ["94", "94"]


def test_both_leaders_of_a_tie_are_named_and_the_next_player_starts_the_rematch(visitor):
    game = everyone_plays(table("Ann", "Bob", "Cy"), *GOOD_CARD[:-1])
    page = visitor.sit_at(play(game, "66655 ch", "66655 ch", "11122 ch"))
    assert "Ann and Bob share the win" in page.says("h1")
    assert page.says(".place") == "=1st =1st 3rd"
    page = visitor.tap("[action$=rematch] button")
    assert (page.hook("turn-of"), page.each("data-total")) == ("Bob", ["0"] * 3)


def test_classic_has_its_own_labels(visitor):
    page = visitor.sit_at(play(table(mode=CLASSIC), "12345"))
    assert "Aces" in page.says("[value=ones]")
    assert "Yahtzee" in page.says("[value=five_kind]")


def test_home_leads_to_the_game_in_play_or_to_the_lobby_once_it_is_over(visitor):
    def way_in():
        return visitor.open("/").find("a", string="Play Tactics Now!")["href"]

    assert way_in() == "/play/tactics"
    assert "Mode Guidelines" in visitor.page.says()
    visitor.sit_at(everyone_plays(table(), *GOOD_CARD))
    assert visitor.open(way_in()).hook("phase") == "lobby"
