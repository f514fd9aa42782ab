"""The review's chart, trying a choice again, and a person's own page."""

from dataclasses import replace

import pytest

from app.coach.review import review_game
from app.game.record import spell
from app.game.seats import Kind, Seat
from app.records import stats
from tests.support.notation import play, play_at_random, table

GAME = play_at_random(play(table(), "11111 66444 1s"), 5)


def shelve(visitor, game):
    return visitor.shelve(replace(game, turns=game.turns[:-1]), spell(game.turns[-1]).lstrip("*"))


def test_the_chart_names_each_line_and_the_turn_that_decided_it(visitor):
    visitor.sit_at(play_at_random(table("Ann", "Bob", "Cy", "Di"), 1))
    page = visitor.open("/play/tactics/review")
    lines = page.select(".chart g")
    assert [line.find("text").text for line in lines] == ["Ann", "Bob", "Cy", "Di"]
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
        assert "Costly. You tried: Scratch Ones." in page.says(".advice")
        assert "Keep 4 4 4" in page.says(".advice")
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
    monkeypatch.setattr(stats, "OWN_GAMES", 2)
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
    rows = [[cell.text for cell in row.select("td")] for row in page.select("tbody tr")]
    own, first = review_game(GAME)[0], review_game(play_at_random(handed_over, 1))[1].steps[0]
    assert rows == [
        ["13", f"{own.lost:.1f}", f"{own.luck:+.1f}".replace("-", "−")],
        ["1", f"{first.cost:.1f}", f"+{first.luck:.1f}"],
    ]
    assert (len(page.select(".bars rect")), len(page.select("[data-fault]"))) == (4, 1)
    assert visitor.open(page.select_one("[data-retry]")["href"]).offers
    assert "Nothing yet" in device().open("/stats/player?name=Ann").says()
