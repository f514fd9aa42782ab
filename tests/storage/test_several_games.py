"""One device with its own game and any number of shared ones."""

import pytest

from app.game.modes import CLASSIC
from tests.support.games import nearly_over
from tests.support.notation import play, table
from tests.support.party import gather, play_out, view
from tests.support.server import KEY


def listed(visitor):
    links = visitor.open("/").select("a[data-open]")
    return [
        (
            "".join(it.text for it in link.select("span > bdi") or link.select("bdi")),
            link.has_attr("data-your-turn"),
        )
        for link in links
    ]


def test_one_game_is_the_main_button_and_no_list(visitor):
    assert visitor.open("/").says(".hero .primary") == "Play Tactics Now!"
    address = visitor.start().address
    (button,) = visitor.open("/").select(".hero .primary")
    assert (button["href"], visitor.page.says("[data-open]")) == (
        address,
        "Back to your game Ann and Bob",
    )
    assert not visitor.page.select(".your-games")


def test_home_lists_them_all_with_those_that_wait_for_this_device_first(visitor, device):
    visitor.start("B", "X")
    gather(table("A", "B"), ann := device(), visitor)
    gather(play(table("C", "B", mode=CLASSIC), "12345 ls"), cy := device(), visitor)
    visitor.join(gather(table("T", "V"), device()))
    classic_waits = cy.open().hook("turn-of") == "B"
    games = [("BX", True), ("CB", classic_waits), ("AB", False)]
    assert listed(visitor) == games
    assert "Watch: T and V" in visitor.page.says(".other-game")
    cookie = visitor.cookie
    for link, (names, _) in zip(visitor.page.select("[data-open]"), games, strict=True):
        assert visitor.open(link["href"]).each("data-player") == list(names)
    assert visitor.cookie == cookie
    ann.take_turn()
    assert listed(visitor)[:2] == [("BX", True), ("AB", True)]


def test_three_tabs_each_play_their_own_game(visitor, device):
    tabs = [visitor.start("Bo", "Bot", kind=["human", "casual"])]
    hosts = device(), device()
    for host, name in zip(hosts, ("Ann", "Cy"), strict=True):
        tabs.append(visitor.join(gather(play(table(name, "Bo"), "12345 ls"), host), seat=2))
    assert visitor.open().address != tabs[2].address
    assert view(visitor.page) == view(tabs[2])
    for tab in tabs:
        moved = visitor.move("roll", tab)
        assert (moved.status, moved.address, moved.hook("turn-of")) == (200, tab.address, "Bo")
    for tab in tabs:
        page = visitor.open(tab.address)
        assert (page.each("data-player"), page.hook("rolls")) == (tab.each("data-player"), "1")
    assert [(host.open().hook("waiting"), host.page.says(".news")) for host in hosts] == [
        ("", "")
    ] * 2


def test_home_offers_a_new_game_beside_a_shared_one_only(visitor, device):
    visitor.start()
    assert not visitor.open("/").find("a", string="New game")
    gather(play(table(), "12345 ls"), device(), guest := device())
    assert guest.open(guest.open("/").find("a", string="New game")["href"]).hook("phase") == "lobby"


def test_a_seat_outlasts_a_change_of_key(visitor, device, make_app, later):
    gather(play(table(), "12345 ls"), device(), visitor)
    later(hours=2)
    for old_keys in (KEY, ""):
        cookie = visitor.cookie
        visitor = device(make_app(SECRET_KEY="n" * 32, SECRET_KEY_FALLBACKS=old_keys))
        visitor.client.set_cookie("tactics", cookie)
        assert "Set-Cookie" not in visitor.open().response.headers
        visitor.roll()
    assert visitor.page.hook("rolls") == "2"


def test_a_shared_move_leaves_alone_the_cookie_that_another_tab_plays_with(visitor, device):
    visitor.start()
    gather(play(table(), "12345 ls"), device(), visitor)
    answer = visitor.client.post("/play/tactics/roll", data=visitor.page.fields())
    assert (answer.status_code, answer.headers.get("Set-Cookie")) == (303, None)


@pytest.mark.parametrize("tail", ["", "/players", "/end", "/rules", "/card/1", "/invite", "/new"])
@pytest.mark.parametrize("real_dice", [False, True])
def test_every_link_and_form_of_a_page_stays_with_its_game(visitor, device, tail, real_dice):
    game = play(
        table("Ann", "Bo", coach=True, real_dice=real_dice), "12345 ls", "12345 ls", "12345 ch"
    )
    gather(game, device(), visitor)
    party = visitor.page.party
    visitor.start("X", "Y")
    page = visitor.open(f"/play/tactics{tail}?game={party}&pad=dice")
    for address in [*page.each("href"), *page.each("data-follows"), *page.each("data-chances")]:
        if address.startswith("/play/") and tail != "/new":
            assert f"game={party}" in address
    for form in page.select("form[method=get]"):
        assert form.select_one("[name=game]")["value"] == party
    assert "Ann" in page.response.text or tail == "/rules"


@pytest.mark.parametrize("who", ["guest", "host"])
@pytest.mark.parametrize("ended", [False, True])
def test_starting_another_game_changes_nothing_in_a_shared_one(visitor, device, who, ended):
    gather(nearly_over(), visitor, guest := device())
    if ended:
        play_out(visitor, guest)
    goes, stays = (guest, visitor) if who == "guest" else (visitor, guest)
    before, shelf = stays.open(), stays.shelf()
    page = goes.submit(goes.open("/play/tactics/new").select_one("#lobby"))
    assert (page.hook("round"), page.hook("follows")) == ("1", None)
    goes.take_turn()
    assert (stays.open().hook("version"), stays.shelf()) == (before.hook("version"), shelf)
    assert view(goes.open(f"/play/tactics?game={before.party}")) == view(before)


def test_a_tab_keeps_its_game_when_another_tab_shares_it(visitor):
    tab = visitor.sit_at(game := play(table(), "12345 ls"))
    visitor.share()
    assert visitor.move("roll", tab).status == 200
    visitor.start("X", "Y")
    assert visitor.open(f"/play/tactics?game={game.id}").hook("turn-of") == "Bob"


def test_a_tab_whose_game_was_replaced_says_so_and_acts_on_no_other(visitor, device):
    tab = visitor.start()
    visitor.start("X", "Y")
    assert "no longer on this device" in visitor.open(tab.address).says(".notice")
    gather(table(), device(), visitor)
    assert [visitor.move(it, tab).status for it in ("roll", "depart")] == [409, 409]


@pytest.mark.parametrize("page", ["/games", "/stats"])
def test_past_games_and_records_lead_back_to_the_game_that_they_were_opened_from(
    visitor, device, page
):
    visitor.sit_at(nearly_over("X", "Y"))
    results = visitor.finish()
    gather(table(), device(), visitor)
    other = visitor.open(results.select_one(f'a[href^="{page}?"]')["href"]).select_one(".bar nav a")
    assert visitor.open(other["href"]).find("a", string="Your game")["href"] == results.address


def test_going_back_to_one_device_shelves_the_game_that_it_replaces(visitor):
    gather(shared := play(table(), "12345 ls"), visitor)
    tab = visitor.page
    visitor.start("X", "Y")
    visitor.roll()
    assert "replaces the game of X and Y" in visitor.open(
        f"/play/tactics/invite?game={tab.party}"
    ).says("#unshare")
    assert visitor.move("unshare", tab).each("data-total") == ["40", "0"]
    assert (visitor.game.id, len(visitor.shelf())) == (shared.id, 2)


def test_a_game_that_another_phone_has_ended_stays_in_sight_for_a_day(visitor, device, later):
    gather(nearly_over(), visitor, guest := device())
    visitor.take_turn()
    visitor.start("X", "Y")
    guest.open()
    guest.take_turn()
    assert (listed(visitor), visitor.page.says(".other-game")) == (
        [("XY", True)],
        "Results: Ann and Bob",
    )
    later(days=1)
    assert not visitor.open("/").select(".other-game")


@pytest.mark.parametrize("script", [False, True])
@pytest.mark.parametrize("host_first", [False, True])
def test_two_phones_each_change_their_own_name_and_both_stand(visitor, device, script, host_first):
    gather(table(), visitor, guest := device())
    edits = [(guest, ["Ann", "Rob"]), (visitor, ["Anne", "Bob"])][:: -1 if host_first else 1]
    forms = [phone.open("/play/tactics/players").select_one("form:has(h1)") for phone, _ in edits]
    for (phone, names), form in zip(edits, forms, strict=True):
        at = {"at": phone.open().fields()["at"]} if script else {}  # The script keeps it current.
        assert phone.submit(form, name=names, **at).status == 200
    assert visitor.open().each("data-player") == ["Anne", "Rob"]


def test_a_copy_from_before_the_sharing_never_stands_in_for_the_shared_game(household, outage):
    phone, tablet = household
    tablet.resume(phone.shelve(table(), "12345 ls"))
    address = phone.join(tablet.share(), seat=2).address
    with outage():
        assert phone.open(address).status == 503
        assert not phone.open("/").select("[data-open]")


def test_once_a_shared_game_is_gone_the_bare_address_leads_to_the_devices_own(visitor, device):
    visitor.start("X", "Y")
    gather(table(), host := device(), visitor)
    host.move("discard")
    assert visitor.open().each("data-player") == ["X", "Y"]


def test_a_latecomer_who_waits_for_the_turn_to_end_has_the_game_at_home(visitor, device):
    visitor.join(gather(play(table(), "12345"), device()), name="Cy", latecomer="y")
    assert listed(visitor) == [("AnnBob", False)]


def test_a_game_that_was_deleted_is_said_to_be_on_every_way_back_to_it(visitor, device):
    gather(game := play(table(), "12345 ls"), visitor, guest := device())
    old_page = guest.open()
    visitor.move("discard", visitor.open())
    pages = [guest.open(), guest.open(old_page.address), guest.move("roll", old_page)]
    pages += [visitor.resume(game.id), visitor.open(f"/games/{game.id}")]
    assert [page.status for page in pages] == [200, 200, 409, 404, 404]
    assert all("That game has been deleted." in page.says() for page in pages)
