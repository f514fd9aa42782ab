"""The private link that opens a shelf on another phone."""

from tests.support.notation import play, table
from tests.support.party import gather


def test_a_private_link_opens_a_shelf_on_a_new_phone_after_one_tap(visitor, device):
    game_id, new = visitor.shelve(table(), "12345 ls"), device()
    own = new.shelve(table("Di", "Ed"), "12345 ls")
    page = visitor.open(visitor.open("/games").select_one("[href$=link]")["href"])
    link = page.select_one("[data-shelf-link]")["href"]
    way_back = new.open(link).select_one(".address")["href"]
    assert list(new.shelf()) == [own]
    for address, shelf in [(link, game_id), (way_back, own)]:
        new.open(address)
        assert new.tap("main form button").each("data-game") == [shelf]
    assert visitor.open(link).each("data-game") == [game_id]


def test_a_device_that_opens_another_shelf_keeps_its_seat(visitor, device):
    gather(play(table(), "12345 ls"), visitor, guest := device())
    guest.open(f"/games/link/{'a' * 32}")
    guest.tap("main form button")
    guest.open()
    assert guest.roll().status == 200


def test_a_household_needs_no_private_link(household):
    household[0].shelve(table(), "12345 ls")
    assert not household[0].open("/games").select("[href$=link]")
    assert household[0].open("/games/link").status == 404
