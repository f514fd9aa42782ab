import pytest

from app.game.modes import CLASSIC
from tests.support.notation import GOOD_CARD, play, table
from tests.support.visitor import Page, Visitor


@pytest.mark.parametrize(
    ("turns", "move", "fields", "cause"),
    [
        ([], "score", {"box": "ones"}, "Roll the dice before"),
        ([], "hold", {"keep": "1"}, "Roll the dice before"),
        ([], "undo", {}, "nothing to undo"),
        ([], "rematch", {}, "Finish this game"),
        (["12345"], "roll", {"keep": "12345"}, "All five dice are held"),
        (["12345"], "roll", {"keep": "16"}, "positions from 1 to 5"),
        (["12345"], "hold", {"keep": "x"}, "positions from 1 to 5"),
        (["12345"], "score", {"box": "sevens"}, "no such box"),
        (["12345"], "score", {}, "no such box"),
        (["11111 22222 33333"], "roll", {}, "No rolls are left"),
        (["12345 ch", "12345 ch", "12345"], "score", {"box": "chance"}, "already filled"),
        (["11111 5k", "11111 5k", "22222"], "score", {"box": "chance"}, "Forced Joker"),
        ([turn for turn in GOOD_CARD for _ in "AB"], "roll", {}, "over"),
    ],
)
def test_an_illegal_move_gets_422_and_changes_nothing(visitor, turns, move, fields, cause):
    before = visitor.sit_at(play(table(joker="forced"), *turns))
    cookie = visitor.cookie
    page = visitor.move(move, **fields)
    assert (page.status, page.hook("phase"), visitor.cookie) == (422, before.hook("phase"), cookie)
    assert cause in page.alert


@pytest.mark.parametrize("move", ["start", "roll", "hold", "score", "undo", "rematch", "seats"])
def test_a_form_from_an_older_page_gets_409_and_changes_nothing(visitor, move):
    older = visitor.sit_at(play(table(), "12345"))
    visitor.score("chance")
    visitor.roll()
    cookie = visitor.cookie
    page = visitor.move(move, older, box="chance", keep="1", name=["X", "Y"])
    assert (page.status, visitor.cookie) == (409, cookie)
    assert "already moved on" in page.says(".harmless[role=alert]")


def test_a_second_tap_on_start_shows_the_game_that_the_first_started(visitor):
    lobby = visitor.open("/play/tactics/new")
    first, second = (visitor.move("start", lobby, name=["Ann", "Bob"]) for _ in range(2))
    assert (second.status, second.hook("phase")) == (409, "pass")
    assert second.fields()["at"] == first.fields()["at"]
    assert second.select(".harmless[role=alert]")


def test_a_form_from_another_game_at_the_same_revision_gets_409(visitor):
    older = visitor.start()
    visitor.start()
    assert visitor.move("roll", older).status == 409


def test_a_move_in_a_mode_with_no_game_leads_to_its_lobby(visitor):
    page = visitor.post("/play/classic/roll", visitor.start().fields())
    assert (page.status, page.hook("phase")) == (422, "lobby")


@pytest.mark.parametrize("token", ["", "forged"])
def test_a_bad_token_gets_400_and_the_page_as_it_stands(visitor, token):
    visitor.start()
    cookie = visitor.cookie
    page = visitor.move("roll", csrf_token=token)
    assert (page.status, page.hook("phase"), visitor.cookie) == (400, "pass", cookie)
    assert "cookies" in page.alert


def test_a_lobby_that_lost_its_cookie_keeps_the_names_and_works_the_second_time(app, visitor):
    stranger = Visitor(app.test_client())
    page = stranger.move("start", visitor.open(), name=["Ann", "Bob"])
    assert (page.status, page.select_one("#name-2")["value"]) == (400, "Bob")
    assert stranger.move("start", name=["Ann", "Bob"]).hook("phase") == "pass"


def test_a_post_from_another_site_cannot_replace_the_cookie(app):
    response = app.test_client().post("/play/tactics/roll", headers={"Origin": "http://a.example"})
    assert response.status_code == 400
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("form", ["start", "roll", "hold", "score", "undo", "seats", "rematch"])
def test_a_get_of_a_forms_address_leads_to_the_table(visitor, form):
    assert visitor.client.get(f"/play/classic/{form}").location == "/play/classic"


@pytest.mark.parametrize(
    ("status", "request_"),
    [
        (400, {"path": "/play/tactics/roll", "method": "POST", "headers": {"Origin": "null"}}),
        (404, {"path": "/play/poker"}),
        (405, {"path": "/", "method": "DELETE"}),
        (413, {"path": "/play/tactics/start", "method": "POST", "data": {"name": "x" * 16_400}}),
        (500, {"path": "/healthz"}),
    ],
)
def test_an_error_is_a_page_in_the_games_look_with_a_way_back(app, monkeypatch, status, request_):
    monkeypatch.setitem(app.view_functions, "site.health", lambda: 1 / 0)
    page = Page(app.test_client().open(**request_))
    assert page.status == status
    assert page.alert
    assert page.select("link[rel=stylesheet]")
    assert page.select_one("main a")["href"] == "/"


def test_a_card_that_nobody_holds_is_not_found(visitor):
    visitor.sit_at(table())
    assert visitor.open("/play/tactics/card/3").status == 404


def test_an_error_pages_way_back_leads_to_the_game(visitor):
    visitor.sit_at(table(mode=CLASSIC))
    assert visitor.open("/nowhere").find("a", string="Back to the game")["href"] == "/play/classic"
