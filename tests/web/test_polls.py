import pytest
from flask import template_rendered

from app.storage import parties
from tests.support.notation import table
from tests.support.party import gather, view
from tests.support.visitor import Page


def poll(device, version=None, path="/play/tactics", **headers):
    headers["If-None-Match"] = f'W/"{version or device.page.hook("version")}"'
    response = device.client.get(path, headers={"Prefer": "return=minimal"} | headers)
    assert "Set-Cookie" not in response.headers
    return response


@pytest.fixture
def guest(visitor, device):
    gather(table(), visitor, guest := device())
    return guest


def test_a_game_on_one_device_has_nothing_to_poll(visitor):
    page = visitor.start()
    assert (page.hook("follows"), page.response.headers.get("ETag")) == (None, None)


@pytest.mark.parametrize("tail", ["", "/invite", "/card/1", "/sheet", "/rules", "/end", "/players"])
def test_a_poll_with_nothing_new_draws_no_page(app, visitor, guest, tail):
    path, drawn = guest.open(f"/play/tactics{tail}").hook("follows"), []
    assert path.startswith(f"/play/tactics{tail}?game=")
    with template_rendered.connected_to(lambda *_, **__: drawn.append(1), app):
        assert (poll(guest, path=path).status_code, drawn) == (304, [])
    visitor.roll()
    assert Page(poll(guest, path=path)).hook("rolls") == "1"


def test_holds_come_with_no_page_and_a_later_roll_with_no_sheet(visitor, guest):
    visitor.roll()
    guest.open()
    visitor.hold(2)
    visitor.hold(5)
    held = poll(guest)
    assert (held.status_code, held.headers["Tactics-Held"]) == (204, "25")
    assert poll(guest, held.get_etag()[0]).status_code == 304
    assert Page(poll(guest, Prefer="")).held == [2, 5]
    visitor.roll()
    page = Page(poll(guest, **{"Tactics-Same-Turn": "yes"}))
    assert (view(page), page.select("[data-sheet]")) == (view(visitor.page), [])


def test_a_device_that_slept_through_a_turn_gets_the_whole_page(visitor, guest):
    visitor.roll()
    asleep = visitor.page.hook("version")
    visitor.score()
    guest.open()
    guest.roll()
    assert Page(poll(visitor, asleep, **{"Tactics-Same-Turn": "yes"})).select("[data-sheet]")


def test_a_poll_from_a_device_that_is_out_gets_410(visitor, guest):
    visitor.move("unshare")
    assert poll(guest).status_code == 410
    guest.client.delete_cookie("tactics")
    assert poll(guest).status_code == 410


def test_a_watcher_is_out_once_the_last_player_has_left(visitor, device):
    (watcher := device()).join(gather(table(), visitor))
    assert poll(watcher).status_code == 304
    visitor.move("depart")
    assert poll(watcher).status_code == 410
    assert watcher.open().hook("phase") == "lobby"


def on_another_worker(make_app, device, guest, max_age):
    elsewhere = device(make_app(POLL_CACHE=max_age))
    elsewhere.client.set_cookie("tactics", guest.cookie)
    assert poll(elsewhere, guest.page.hook("version")).status_code == 304
    return elsewhere


def test_polls_share_one_query_and_never_show_an_older_game(
    make_app, device, visitor, guest, monkeypatch
):
    elsewhere, old = on_another_worker(make_app, device, guest, 3600), guest.page.hook("version")
    new = visitor.roll().hook("version")
    with monkeypatch.context() as patch:
        patch.setattr(parties, "get", None)
        assert poll(elsewhere, old).status_code == 304
    assert poll(elsewhere, new).status_code == 304
    visitor.roll()
    assert elsewhere.open().hook("rolls") == "2"


def test_a_poll_learns_of_a_move_on_another_worker(make_app, device, visitor, guest):
    elsewhere = on_another_worker(make_app, device, guest, "0.000001")
    visitor.roll()
    assert Page(poll(elsewhere, guest.page.hook("version"))).hook("rolls") == "1"
