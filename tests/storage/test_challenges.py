import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import coach
from app.records import spreadsheet
from app.records import standings as standings_module
from app.web import challenge_figures
from tests.support.results import family, sheet
from tests.support.same_dice import enter, faces, make_challenge, play_card, standings
from tests.support.server import KEY


@pytest.fixture
def path(visitor):
    """`visitor` is the organiser."""
    return make_challenge(visitor)


def organise(visitor, path, action, **fields):
    return visitor.post(f"{path}/{action}", visitor.open("/").fields() | fields)


def test_one_tap_makes_it_and_the_code_leads_there_however_it_is_typed(visitor, device):
    visitor.open("/")
    page = visitor.tap('form[action="/challenges"] button')
    path = page.response.request.path
    assert page.select_one("[data-invite]")["href"].endswith(path)
    assert page.select(".qr")
    for typed in (page.says(".code").lower(), f"http://somewhere{path}?from=chat"):
        assert device().open(f"/join?code={typed}").response.request.path == path
    assert visitor.open("/").select(f'a[href="{path}"]')
    assert make_challenge(visitor) != path
    assert len(visitor.open("/challenges").select(".your-games a")) == 2


def test_everyone_gets_the_same_dice_and_equal_totals_share_a_place(visitor, path, device):
    ann, bob, cy = device(), device(), device()
    assert enter(cy, path, "=Cy").response.request.path == "/play/classic"
    first_roll = faces(cy.roll())
    cy.score()
    enter(ann, path, "Ann")
    assert faces(ann.roll()) == first_roll
    ann.finish()
    play_card(bob, path, "Bob")
    total, so_far = ann.game.cards[0].total, cy.game.cards[0].total
    assert standings(visitor, path) == [("Ann", total, 13), ("Bob", total, 13), ("=Cy", so_far, 1)]
    assert visitor.page.says(".rank") == "1 1 3"
    assert "You are joint 1st of 3 so far." in bob.page.says(".your-place")
    lost = round(coach.review_of(ann.game, 0).lost)
    assert visitor.page.says('[data-entry="Ann"] small') == f"{lost} lost to mistakes"
    file = visitor.client.get(f"{path}/standings.csv").data.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(file))) == [
        ["place", "player", "total", "turns", "lost_to_choices"],
        *(["1", name, str(total), "13", str(lost)] for name in ("Ann", "Bob")),
        ["3", "'=Cy", str(so_far), "1", ""],
    ]
    assert list(ann.shelf().values()) == ["finished"]
    assert str(total) in ann.open("/stats").says(".best-games")


def test_afterwards_a_player_sees_perfect_the_losses_and_where_two_cards_part(path, device):
    ann, bob = device(), device()
    play_card(ann, path, "Ann")
    enter(bob, path, "Bob")
    bob.hurry(2)
    bob.roll()
    bob.roll()
    assert "Perfect" not in bob.open(path).says()
    assert "lost to mistakes" not in bob.page.says()
    bob.open()
    bob.finish()
    shared = ann.open(path).select_one("#share")["data-text"].splitlines()
    assert shared[:2] == ["Tactics challenge", f"Ann scored {ann.game.cards[0].total}!"]
    page = ann.open(ann.page.select_one('[data-entry="Bob"] a')["href"])
    assert "round 3, after roll 1" in page.says(".parting")
    assert "Roll all five again" in page.says(".parting")
    perfect = ann.open(f"{path}/compare").says("tfoot td").split()[-1]
    assert shared[-1] == f"With these dice, Perfect Bot scored {perfect}."
    assert ann.open(f"{path}/compare?with=Nobody").status == 422


def test_people_play_one_after_another_on_one_device(visitor, path):
    enter(visitor, path, "Ann")
    visitor.hurry(1)
    enter(visitor, path, "Bob")
    assert enter(visitor, path, " ANN ").status == 409
    assert "Carry on" in visitor.page.alert
    assert visitor.tap("#in-play button").hook("round") == "2"
    visitor.hurry(1)
    assert [(name, turns) for name, _, turns in standings(visitor, path)] == [
        ("Ann", 2),
        ("Bob", 0),
    ]


@pytest.mark.parametrize("is_removed", [False, True])
def test_no_page_gives_the_dice_away_until_ones_own_card_is_finished(
    home, household, device, later, is_removed
):
    ann, bob = household
    card = play_card(ann, path := make_challenge(ann), "Ann")
    total = str(ann.game.cards[0].total)
    halfway = enter(cy := device(home), path, "Cy").hook("address")
    cy.hurry(1)
    pages = [f"/games/{card}/review", f"/games/{card}/retry/1/1", f"{path}/compare"]
    pages += [f"/practice/{card}/retry/1/1?name=Ann"]

    def sees_dice(visitor):
        shown = {visitor.open(it).status == 200 for it in pages}
        shown |= {bool(visitor.open(f"/games/{card}").select("[data-cell]"))}
        shown |= {bool(visitor.open("/practice?name=Ann").select("[data-retry]"))}
        person = visitor.open("/stats/player?name=Ann")
        shown |= {bool(person.select(it)) for it in ("[data-retry]", ".box-averages")}
        shown |= {it != "–" for it in family(visitor)["Ann"][-2:]}
        (row,) = (it for it in sheet(visitor) if it["game"] == card)
        assert row["total"] == total
        (seen,) = shown | {bool(row[it]) for it in ("chance", "upper_bonus", "five_kinds")}
        return seen

    assert (sees_dice(ann), sees_dice(bob), bob.resume(card).status) == (True, False, 403)
    enter(bob, path, "Bob")
    if is_removed:
        organise(ann, path, "remove", name="Ann")
    later(minutes=11)
    assert (sees_dice(bob), bob.resume(halfway).status) == (False, 403)
    assert "Bob is still playing" in bob.page.alert
    organise(ann, path, "close")
    assert not sees_dice(bob)
    assert device(home).open(pages[0]).status == 200
    organise(ann, path, "open")
    enter(ann, path, "Ann’s brother")
    assert not sees_dice(ann)
    bob.open()
    bob.finish()
    assert sees_dice(bob)
    later(days=31)
    assert ann.open(pages[0]).status == 200


def test_someone_whose_name_was_removed_is_not_told_to_finish_their_card(visitor, path):
    card = play_card(visitor, path, "Ann")
    organise(visitor, path, "remove", name="Ann")
    visitor.start("Ann", "Bob")
    for page in (f"{path}/compare", f"/games/{card}/review"):
        assert "in the standings" in visitor.open(page).alert


def test_an_unfinished_card_stays_hidden_once_its_name_is_removed(household, later):
    ann, bob = household
    card = enter(ann, path := make_challenge(ann), "Ann").hook("address")
    ann.hurry(5)
    organise(ann, path, "remove", name="Ann")
    assert bob.resume(card).status == 403
    enter(bob, path, "Bob")
    later(minutes=11)
    assert "Bob is still playing" in bob.resume(card).alert
    organise(ann, path, "delete")
    assert bob.resume(card).hook("turn-of") == "Ann"


def test_a_card_that_ends_while_the_spreadsheet_waits_keeps_its_boxes_hidden(
    household, monkeypatch
):
    ann, bob = household
    enter(ann, path := make_challenge(ann), "Ann")
    ann.hurry(12)
    enter(bob, path, "Bob")
    stream = spreadsheet.stream

    def overtaken(*arguments):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(ann.finish).result()
        return stream(*arguments)

    monkeypatch.setattr(spreadsheet, "stream", overtaken)
    assert [(it["player"], it["chance"]) for it in sheet(bob)] == [("Ann", "")]


def test_past_games_tells_a_challenge_from_the_daily_game(visitor, path):
    cards = play_card(visitor, path, "Ann"), play_card(visitor, "/daily", "Ann")

    def headings():
        return [visitor.open("/games").says(f'[data-game="{it}"] h2') for it in cards]

    assert [it.partition(" Standings")[0] for it in headings()] == ["Challenge", "Daily game"]
    organise(visitor, path, "delete")
    assert (headings()[0].split()[0], "Standings" in headings()[0]) == ("Classic", False)


def test_nobody_takes_or_deletes_a_card_that_another_device_is_playing(household, later):
    ann, bob = household
    card = enter(ann, path := make_challenge(ann), "Ann").hook("address")
    ann.hurry(1)
    bob.open("/")
    assert [bob.resume(card).status, bob.delete(card).status] == [403, 403]
    later(minutes=11)
    assert bob.resume(card).hook("round") == "2"
    bob.start()
    ann.finish()
    ann.start("Ann")
    assert [it.open(f"/games/{card}/review").status for it in (ann, bob)] == [200, 403]
    assert "Ann scored" in ann.open(path).says("#result")


def test_a_card_is_guarded_again_once_its_own_device_plays_on(household, later):
    ann, bob = household
    card = enter(ann, make_challenge(ann), "Ann").hook("address")
    ann.hurry(1)
    later(minutes=11)
    bob.resume(card)
    bob.start()
    ann.hurry(1)
    assert [bob.resume(card).status, bob.delete(card).status] == [403, 403]
    ann.start()
    assert ann.resume(card).hook("round") == "3"


def test_deleting_a_card_twice_buys_no_second_try(household):
    ann, bob = household
    card = play_card(ann, path := make_challenge(ann), "Ann")
    total = ann.game.cards[0].total
    bob.delete(card), bob.delete(card)
    assert standings(ann, path) == [("Ann", total, 13)]
    assert [it.name for it in ann.page.select("#result .button")] == ["button"]
    assert enter(ann, path, "Ann").status == 409


def test_the_spreadsheet_has_every_loss_or_none(visitor, path, device, monkeypatch):
    monkeypatch.setattr(challenge_figures, "_REVIEWS_IN_A_REQUEST", 1)
    for name in ("Ann", "Bob", "Cy"):
        play_card(player := device(), path, name)
    lost = str(round(coach.review_of(player.game, 0).lost))
    enter(playing := device(), path, "Di")

    def losses(reader):
        return [it["lost_to_choices"] for it in sheet(reader, f"{path}/standings.csv")]

    assert (losses(visitor), losses(playing)) == ([lost, lost, lost, ""], [""] * 4)


def test_an_entry_follows_its_card_when_that_forks(visitor, path, device):
    link = visitor.open("/games/link").select_one("[data-shelf-link]")["href"]
    (bob := device()).post(link, bob.open(link).fields())
    enter(bob, path, "Bob")
    bob.hurry(2)
    visitor.post("/games/link/reset", visitor.open("/").fields())
    assert bob.finish().select(".your-place")
    assert standings(visitor, path) == [("Bob", bob.game.cards[0].total, 13)]


def test_a_finished_entry_stays_when_an_old_copy_of_its_card_is_played_on(household, outage):
    ann, copy = household
    enter(ann, path := make_challenge(ann), "Ann")
    ann.hurry(6)
    copy.table = ann.table
    copy.client.set_cookie("tactics", ann.cookie)
    ann.finish()
    with outage():
        copy.open()
        offers = copy.roll().offers
        copy.score(min(reversed(offers), key=offers.get))  # Not Ann's box, even if all are equal.
    assert sorted(ann.shelf().values()) == ["finished", "unfinished"]
    assert standings(ann, path) == [("Ann", ann.game.cards[0].total, 13)]


def test_a_name_is_removed_from_one_challenge_only(visitor, path):
    other = make_challenge(visitor)
    for each in (path, other):
        enter(visitor, each, "Ann")
    organise(visitor, path, "remove", name="Ann")
    assert (standings(visitor, path), standings(visitor, other)) == ([], [("Ann", 0, 0)])


def test_a_challenge_that_nobody_entered_is_cleared_away_once_it_has_lapsed(visitor, path, later):
    enter(visitor, played := make_challenge(visitor), "Ann")
    later(days=31)
    make_challenge(visitor)
    assert [visitor.open(it).status for it in (path, played)] == [404, 200]


def test_a_card_offers_and_takes_no_help(visitor, path):
    enter(visitor, path, "Ann")
    assert "Coach" not in visitor.hurry(1).says(".menu")
    for move, fields in {
        "coach": {"coach": "y"},
        "share": {},
        "finish": {},
        "seats": {"name": "B"},
    }.items():
        assert visitor.move(move, **fields).status == 422
    visitor.roll()
    assert (visitor.move("hint").status, visitor.move("roll", faces="66666").status) == (422, 422)


def test_only_the_organiser_closes_removes_and_deletes(visitor, path, device):
    enter(ann := device(), path, "Ann")
    for action in ("close", "open", "remove", "delete"):
        assert organise(ann, path, action, name="Ann").status == 403
    assert not ann.open(path).select("#organiser")
    organise(visitor, path, "close")
    assert "closed" in enter(device(), path, "Bob").alert
    ann.open()
    ann.hurry(1)
    assert standings(visitor, path)[0][2] == 1
    assert organise(visitor, path, "remove", name="Nobody").status == 422
    assert organise(visitor, path, "remove", name="ann").each("data-entry") == []
    organise(visitor, path, "open")
    assert enter(device(), path, "Ann").status == 200
    assert "not in the standings" in ann.finish().says(".notice")
    assert ann.open(f"/games/{ann.game.id}/review").status == 200
    assert "deleted" in organise(visitor, path, "delete").says(".notice")
    assert visitor.open(path).status == 404
    assert ann.open().hook("phase") == "over"
    assert "deleted it" in ann.open(ann.page.select_one(".again .primary")["href"]).alert


def test_each_refusal_names_its_cause_and_keeps_the_name(visitor, path, monkeypatch, later):
    for wrong, words in {"ABCDEFGHJKMN": "No game has this code", "ABC": "12 letters"}.items():
        for page in (
            visitor.open(f"/challenges/{wrong}"),
            enter(visitor, f"/challenges/{wrong}", "A"),
        ):
            assert (page.status, words in page.alert) == (404, True)
    assert (enter(visitor, path, " ").status, visitor.page.alert) == (422, "Enter a name.")
    enter(visitor, path, "Ann")
    assert enter(visitor, path, "ann").select_one("#name")["value"] == "ann"
    monkeypatch.setattr(standings_module, "MAX_ENTRIES", 1)
    assert "full" in enter(visitor, path, "Bob").alert
    assert not visitor.page.select("#name")
    later(days=31)
    assert "closed" in enter(visitor, path, "Bob").alert


@pytest.mark.slow
def test_of_many_at_once_200_get_in_and_each_name_once(path, device, visitor):
    with ThreadPoolExecutor(6) as pool:
        names = [f"Pupil {number // 2}" for number in range(40)] + [f"P{it}" for it in range(190)]
        statuses = list(pool.map(lambda name: enter(device(), path, name).status, names))
    assert [statuses.count(it) for it in (200, 409, 422)] == [200, 20, 10]
    assert len({name for name, *_ in standings(visitor, path)}) == 200


def test_throwing_a_card_away_buys_no_second_try(visitor, path):
    enter(visitor, path, "Anm")
    visitor.move("discard")
    enter(visitor, path, "Ann")
    visitor.hurry(1)
    visitor.move("undo")
    visitor.move("discard")
    assert enter(visitor, path, "Ann").status == 409
    assert visitor.page.says("[data-entry]") == "1 Ann gave up 0"


def test_a_card_goes_on_while_the_database_is_away(household, outage):
    ann, teacher = household
    enter(ann, path := make_challenge(teacher), "Ann")
    with outage():
        assert ann.finish().select(".again .primary")
        assert teacher.open(path).status == 503
        assert teacher.open("/").status == 200
    ann.shelf()
    assert standings(teacher, path) == [("Ann", ann.game.cards[0].total, 13)]


def test_the_dice_outlast_a_change_of_key(path, device, make_app):
    enter(ann := device(), path, "Ann")
    rotated = make_app(SECRET_KEY="n" * 32, SECRET_KEY_FALLBACKS=KEY)
    enter(bob := device(rotated), path, "Bob")
    ann.hurry(3), bob.hurry(3)
    assert ann.game.turns == bob.game.turns
    dropped = make_app(SECRET_KEY="n" * 32)
    later_on = device(dropped)
    assert "closed" in enter(later_on, path, "Cy").alert
    later_on.client.set_cookie("tactics", bob.cookie)
    later_on.open()
    later_on.hurry(1)
    assert [turns for *_, turns in standings(later_on, path)] == [3, 3]


def test_a_full_server_starts_no_card(make_app, device):
    visitor = device(make_app(MAX_GAMES=1))
    enter(visitor, path := make_challenge(visitor), "Ann")
    assert "no room" in enter(visitor, path, "Bob").alert
    assert visitor.page.each("data-entry") == ["Ann"]
    assert "no room" in visitor.post("/challenges", visitor.page.fields()).alert


def test_a_poll_does_not_wait_for_slow_work(app, visitor, path, device):
    play_card(device(), path, "Ann")
    with app.extensions["slow_work"].running:
        assert "finished" in visitor.client.get(path, headers={"Prefer": "return=minimal"}).text


def test_a_poll_gets_nothing_until_the_standings_change(visitor, path, device):
    version = visitor.open(path).hook("version")
    headers = {"If-None-Match": f'"{version}"', "Prefer": "return=minimal"}
    assert visitor.client.get(path, headers=headers).status_code == 304
    enter(device(), path, "<b>Ann</b>")
    answer = visitor.client.get(path, headers=headers)
    assert 'data-entry="&lt;b&gt;Ann&lt;/b&gt;"' in answer.text
    assert (
        "<b>Ann" in answer.text,
        "qr" in answer.text.split('"'),
        "Set-Cookie" in answer.headers,
    ) == (False,) * 3
