"""The review's chart, trying a choice again, and a person's own page."""

import re
from dataclasses import replace

import pytest

from app.coach.review import review_game
from app.game import changes
from app.game.record import spell
from app.game.seats import Kind, Seat
from app.records import person
from tests.support.notation import all_but, everyone_plays, play, play_at_random, table, with_cards

GAME = play_at_random(play(table(), "11111 66444 1s"), 5)


def shelve(visitor, game):
    return visitor.shelve(replace(game, turns=game.turns[:-1]), spell(game.turns[-1]).lstrip("*"))


def test_the_chart_names_each_line_and_the_turn_that_decided_it(visitor):
    visitor.sit_at(play_at_random(table("Ann", "Bob", "Cy", "Di"), 1))
    page = visitor.open("/play/tactics/review")
    lines = page.select(".chart g")
    assert [line.find("text").text for line in lines] == ["Ann", "Bob", "Cy", "Di"]
    assert page.says(".legend li") == "Ann Bob Cy Di"
    assert len({line["class"][1] for line in lines}) == 4
    assert {len(line.polyline["points"].split()) for line in lines} == {53}
    assert f"{page.select_one('[data-winner]')['data-player']}’s chance went" in page.says(
        ".decided"
    )


def test_every_costly_choice_can_be_tried_again_from_the_games_link_too(visitor, device):
    game_id, stranger = shelve(visitor, GAME), device()
    costly = sum(len(each.costly) for each in review_game(GAME))
    for who, path in [(visitor, "/play/tactics/review"), (stranger, f"/games/{game_id}/review")]:
        links = [link["href"] for link in who.open(path).select("a[data-retry]")]
        assert len(set(links)) == len(links) == costly
        page = who.open(next(link for link in links if "/retry/1/2" in link))
        assert (page.each("data-face"), len(page.offers)) == (list("66444"), 13)
        assert not page.select(".advised, [data-advised], [data-verdict]")
        assert who.score("full_house").each("data-verdict") == ["close"]
        page = who.score("ones")
        assert re.fullmatch(
            r"Costly\. About \d+ points behind the best\. The best move: Keep 4 4 4\.",
            page.says(".advice > p"),
        )
        for position in (3, 4, 5):
            who.hold(position)
        assert who.roll().each("data-verdict") == ["best"]
        assert "Set-Cookie" not in who.page.response.headers
    assert visitor.game.turns == GAME.turns


@pytest.mark.parametrize(
    ("tail", "status", "cause"),
    [
        ("1/2?roll=12345", 422, "All five dice are held"),
        ("1/2?roll=9", 422, "Cannot hold"),
        ("3/1?box=ones", 422, "already filled"),
        ("1/2?box=sevens", 422, "no such box"),
        ("1/3", 404, "no page"),
        ("27/1", 404, "no page"),
    ],
)
def test_a_try_that_the_rules_forbid_says_why(visitor, tail, status, cause):
    visitor.sit_at(GAME)
    page = visitor.open(f"/play/tactics/retry/{tail}")
    assert (page.status, cause in page.alert) == (status, True)


def test_a_computers_turns_are_marked_and_are_nobodys_mistakes(visitor):
    visitor.sit_at(play_at_random(table("Ann", Seat("Bot", Kind.CASUAL)), 1))
    page = visitor.open("/play/tactics/review")
    bot = page.select("[data-review]")[1]
    assert (bot.select("[data-retry]"), len(bot.select("tbody .tag"))) == ([], 13)
    assert "played best" not in page.says()


def test_a_persons_page_counts_their_own_turns_with_the_apps_dice(visitor, device, monkeypatch):
    monkeypatch.setattr(person, "OWN_GAMES", 2)
    handed_over = play(table("Bob", "ann"), "12345 ls", "66666 1s")
    handed_over = play_at_random(handed_over.reseat([Seat("Bob"), Seat("ann", Kind.CASUAL)]), 1, 24)
    shelve(visitor, play_at_random(table(), 9))
    shelve(visitor, GAME)
    visitor.sit_at(handed_over)
    visitor.finish()
    visitor.sit_at(replace(play_at_random(table(), 2, 25), real_dice=True))
    visitor.move("roll", faces="12346")
    visitor.score()
    page = visitor.open(visitor.open("/stats").select_one(".own-page[href$=Ann]")["href"])
    rows = [[cell.text for cell in row.select("td")] for row in page.select(".scrolls tbody tr")]
    own, first = review_game(GAME)[0], review_game(play_at_random(handed_over, 1))[1].steps[0]
    assert rows == [
        ["13", f"{own.lost / 13:.1f}", f"{own.luck / 13:+.1f}".replace("-", "−")],
        ["1", f"{first.cost:.1f}", f"+{first.luck:.1f}"],
    ]
    assert (len(page.select(".bars rect")), len(page.select("[data-fault]"))) == (4, 1)
    assert visitor.open(page.select_one("[data-retry]")["href"]).offers
    assert "Nothing yet" in device().open("/stats/player?name=Ann").says()


def test_a_wrong_try_and_the_games_move_are_both_measured_from_the_best(visitor):
    visitor.sit_at(GAME)
    page = visitor.open("/play/tactics/retry/1/2?box=chance")
    said = page.says(".advice > p, .why div > p:not(.quiet)")
    tried, best, played = re.fullmatch(
        r"Costly. About (\d+) points behind the best. The best move: (.*)"
        r" You tried: Take Chance for 24."
        r" In the game: Scratch Ones for 0. About (\d+) points behind the best.",
        said,
    ).groups()
    assert (best, int(tried) > 2) == ("Keep 4 4 4.", True)
    reason = page.says(".why li:first-child").partition(" The best.")[0]
    assert (reason[:22], "point" in reason) == ("Keep 4 4 4: it aims at", False)
    assert int(played) == round(review_game(GAME)[0].steps[1].cost)


def test_a_scratch_that_decides_the_game_by_its_bonus_names_it(visitor):
    game = with_cards(all_but("ls"), all_but("ls"))
    visitor.sit_at(play(game, "12345 ls", "33333 ls"))
    page = visitor.open("/play/tactics/review")
    assert "wrote 0 in Large Straight. It was five alike, which earned +100." in page.says(
        ".decided"
    )
    assert "Scratch Large Straight for 0 (+100 bonus)" in page.says("#seat-2 .in-full")


def test_a_leaver_who_was_ahead_at_an_early_finish_has_a_review_and_a_page(visitor):
    game = play(table("Ann", "Bob"), "1--56 12346 ss", "12345 ls", "66612 6s")
    visitor.sit_at(changes.finish(changes.leave(game, 0)))
    assert visitor.open("/play/tactics/review").each("data-review") == ["Ann", "Bob"]
    assert visitor.open("/stats/player?name=Ann").select_one("tbody td").text == "2"


def test_a_short_game_played_badly_is_no_improvement(visitor):
    visitor.sit_at(play_at_random(table(), 1))
    visitor.sit_at(changes.finish(everyone_plays(table(), "66666 1s", "55555 2s", "44444 3s")))
    full, short = visitor.open("/stats/player?name=Ann").select(".bars figure:first-child rect")
    assert float(short["height"]) > 2 * float(full["height"])


@pytest.mark.parametrize(("own_turns", "links"), [(1, ["Ann", "Bob"]), (0, ["Ann"])])
def test_whoever_had_a_turn_before_the_computer_took_over_has_a_page(visitor, own_turns, links):
    game = play_at_random(table(), 1, 2 * own_turns)
    visitor.sit_at(play_at_random(game.reseat([Seat("Ann"), Seat("Bob", Kind.SHARP)]), 1))
    found = visitor.open("/stats").select(".own-page")
    assert sorted(link.bdi.text for link in found) == links
