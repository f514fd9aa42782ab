"""Everyone's cards side by side, the card's pictures, and what the last round says."""

import pytest

from app.game.guide import ANY_FACE, GUIDES
from app.game.modes import CLASSIC
from app.game.scoring import BOXES, usual_points
from tests.support.notation import GOOD_CARD, everyone_plays, play, play_at_random, table


def written(page):
    return {cell["data-cell"]: cell["data-written"] for cell in page.select("[data-written]")}


def test_the_sheet_has_every_cell_and_marks_the_new_entry_and_the_next_player(visitor):
    page = visitor.sit_at(play(table("Ann", "Bob", "Cy"), "12345 ls", "12345 fh"))
    cells = {f"{seat}:{box}" for seat in (1, 2, 3) for box in BOXES}
    assert sorted(page.each("data-cell")) == sorted(cells)
    assert written(page) == {"1:large_straight": "40", "2:full_house": "0"}
    assert [cell["data-cell"] for cell in page.select("[data-latest]")] == ["2:full_house"]
    assert page.select_one("[data-sheet] [aria-current]")["data-player"] == "Cy"
    assert page.says("tfoot td") == "40 0 0"
    page = visitor.roll()
    assert (len(written(page)), page.select("[data-latest]")) == (2, [])


def test_the_results_show_the_bonuses_that_make_up_a_total_and_no_last_scratch(visitor):
    game = everyone_plays(table(), *GOOD_CARD[1:])
    page = visitor.sit_at(play(game, "11111 1s", "23456 1s"))
    assert page.says(".sum td") == "65 +35 60 +100"
    assert (len(written(page)), page.says("tfoot td")) == (26, "410 270")
    assert "scratch" not in page.says()


@pytest.mark.parametrize("box", BOXES)
def test_a_boxs_picture_shows_dice_that_score_in_it(box):
    picture = GUIDES[box].picture
    for spare in range(1, 7):
        dice = (*(spare if face == ANY_FACE else face for face in picture), *[spare] * 4)[:5]
        assert usual_points(dice)[box] > 0


def test_the_card_and_the_rules_picture_every_box_and_say_what_it_pays(visitor):
    page = visitor.sit_at(play(table(), "13356"))
    assert page.says(".card h2") == "Upper Section Lower Section"
    assert len(page.select("[name=box] .dice-row")) == 13
    assert page.says("[value=fours] > small, [value=full_house] > small") == "4 each 25 pts"
    assert len(visitor.open("/play/tactics/rules").select(".guides .dice-row")) == 13


def test_only_the_first_round_says_how_to_hold(visitor):
    assert "to hold" in visitor.sit_at(play(table(), "13356")).says()
    assert "to hold" not in visitor.sit_at(play(table(), "13356 ch", "13356 ch", "13356")).says()


@pytest.mark.parametrize(
    ("turns", "stakes"),
    [
        ([], "1 point takes the lead."),
        (["66665 ch"], "30 points take the lead."),
        (["66665 ch", "13356"], "30 points take the lead."),
    ],
)
def test_the_last_round_says_so_and_what_takes_the_lead(visitor, turns, stakes):
    game = everyone_plays(table(), *GOOD_CARD[:-1])
    page = visitor.sit_at(play(game, *turns))
    assert (page.says(".round"), page.says(".stakes")) == ("Last round", stakes)


def test_a_lead_that_no_roll_could_take_is_called_out_of_reach(visitor):
    game = play(everyone_plays(table(), *GOOD_CARD[:-2]), "66666 5k", "12345 5k", "11122 ch")
    assert visitor.sit_at(game).says(".stakes") == "The lead needs 58 points: out of reach."


def test_a_leader_is_told_the_lead_and_a_lone_player_nothing(visitor):
    game = play(everyone_plays(table(), *GOOD_CARD[:-2]), "66666 5k", "12345 5k")
    assert visitor.sit_at(game).says(".stakes") == "Last turn, and 50 points ahead."
    assert not visitor.sit_at(play(table("Ann", mode=CLASSIC), *GOOD_CARD[:-1])).select(".stakes")


@pytest.mark.parametrize(
    ("names", "initials", "on_two_lines"),
    [
        (["Christopher", "Christina", "Maria"], "C C M", 2),
        (["عبد الله", "عبد الرحمن"], "ع ع", 2),
        (["Zoë", "李小龙", "👨‍👩‍👧 Us"], "Z 李 👨‍👩‍👧", 0),
    ],
)
def test_no_name_is_respelled_to_fit(visitor, names, initials, on_two_lines):
    page = visitor.sit_at(play_at_random(table(*names), 1))
    assert [name.text for name in page.select(".sheet .fitted")] == names
    assert (page.says(".places .badge"), len(page.select(".two-lines"))) == (initials, on_two_lines)


def test_the_upper_sum_stays_beside_the_bonus_that_it_earned(visitor):
    page = visitor.sit_at(everyone_plays(table(), *GOOD_CARD[:6]))
    assert (page.says(".upper .sum td"), page.says(".upper-bonus")) == (
        "63 +35 63 +35",
        "63, so +35 earned",
    )


def test_a_sentence_calls_the_tactics_box_5_of_a_kind(visitor):
    page = visitor.sit_at(play(table(), "66666 5k"))
    assert page.says(".outcome").startswith("Ann scored 50 in 5 of a Kind.")
    assert "Tactics (5 of a Kind)" in page.says("[data-sheet]")
