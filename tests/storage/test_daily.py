from datetime import timedelta

import pytest

from app import clock
from tests.support.same_dice import enter, play_card, standings


def test_every_shelf_has_the_same_dice_and_sees_only_its_own_names(visitor, device, later):
    assert visitor.open("/").select('a[href="/daily"]')
    stranger = device()
    for each in (visitor, stranger):
        assert enter(each, "/daily", "Ann").response.request.path == "/play/classic"
        each.hurry(3)
    assert visitor.game.turns == (today := stranger.game.turns)
    enter(stranger, "/daily", "Zed")
    assert [name for name, *_ in standings(visitor, "/daily")] == ["Ann"]
    assert enter(visitor, "/daily", "ann").status == 409
    tomorrow = f"/daily?day={clock.today() + timedelta(days=1)}"
    assert (visitor.open(tomorrow).status, enter(visitor, tomorrow, "Bob").status) == (404, 404)
    later(days=1)
    assert standings(visitor, "/daily") == []
    visitor.tap("#way-in [value=Ann]")
    visitor.hurry(3)
    assert visitor.game.turns != today


def test_a_streak_counts_days_in_a_row_under_merged_names(household, later):
    ann, _ = household
    first_day = clock.today()
    play_card(ann, "/daily", "Mum")
    later(days=1)
    assert "Mum, play today to make it 2 in a row" in ann.open("/").says(".ways")
    enter(ann, "/daily", "Mom")
    later(days=1)
    ann.open(ann.open("/daily").select_one("#in-play a")["href"])
    ann.finish()
    ann.rename("Mum", "Mom")
    assert ann.open("/daily").says("#streaks li") == "Mom has yet to play today 2"
    assert len(ann.page.select("#last-days li")) == 2
    assert standings(ann, f"/daily?day={first_day}")[0][::2] == ("Mom", 13)
    assert enter(ann, f"/daily?day={first_day}", "Bob").status == 422
    enter(ann, "/daily", "Mum")
    assert enter(ann, "/daily", "Mom").status == 409
    later(days=1)
    assert not ann.open("/daily").select("#streaks li")
    later(days=27)
    assert len(ann.open("/daily").select("#last-days li")) == 1


def test_another_shelfs_streaks_and_last_days_never_show(visitor, device, later):
    play_card(device(), "/daily", "Zed")
    later(days=1)
    assert "Zed" not in visitor.open("/daily").says()


def test_a_deleted_card_leaves_no_name_and_buys_no_second_try(visitor, database):
    card = enter(visitor, "/daily", "Rumpelstiltskin").hook("address")
    visitor.hurry(1)
    visitor.delete(card)
    assert standings(visitor, "/daily") == []
    assert "umpel" not in str(
        database.read(lambda it: it.exec_driver_sql("SELECT * FROM entries").all())
    )
    assert enter(visitor, "/daily", "Rumpelstiltskin").status == 409


@pytest.mark.parametrize("merge", ["y", ""])
def test_todays_card_comes_along_to_another_shelf_with_the_other_games(visitor, device, merge):
    enter(visitor, "/daily", "Ann")
    enter(guest := device(), "/daily", "Bob")
    link = visitor.open("/games/link").select_one("[data-shelf-link]")["href"]
    guest.post(link, guest.open(link).fields() | {"merge": merge})
    assert [name for name, *_ in standings(guest, "/daily")] == ["Ann", "Bob"][: 1 + bool(merge)]


def test_two_cards_that_end_up_under_one_name_are_still_told_apart(household):
    ann, jo = household
    play_card(ann, "/daily", "Joanna")
    enter(jo, "/daily", "Jo")
    jo.move("roll")
    jo.score(min(jo.page.offers, key=jo.page.offers.get))
    jo.finish()
    jo.rename("Jo", "Joanna")
    page = jo.open(jo.open("/daily").select_one("[data-entry] a")["href"])
    assert page.says("tfoot td").split() == [str(it.game.cards[0].total) for it in (jo, ann)]


def test_a_latecomer_is_among_the_names_on_offer(visitor):
    visitor.start("Ann", "Bob")
    visitor.move("join", name="Mum")
    assert visitor.open("/daily").says("#way-in .actions") == "Play as Mum Play as Ann Play as Bob"
