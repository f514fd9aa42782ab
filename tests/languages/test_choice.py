"""Which language a device gets, and what changes with it."""

from dataclasses import replace

import pytest
from babel import Locale

from app.game.record import spell
from app.game.seats import Kind, Seat
from app.web import catalogues, language
from app.web.catalogues import LANGUAGES
from app.web.language import isolated, listed
from tests.support.notation import play, play_at_random, table
from tests.support.party import gather, view


def speaking(visitor, accepted):
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = accepted
    return visitor


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("es-MX", "es"),
        ("de-AT,en;q=0.9", "de"),
        ("pt", "pt-BR"),
        ("PT-pt", "pt-BR"),
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("ar-EG", "ar"),
        ("en-US,fr;q=0.9", "en"),
        ("en;q=0.3,sv,fr-CA;q=0.8", "fr"),
        ("de;q=0,sv", "en"),
        ("*", "en"),
        (";;,q=,../x", "en"),
    ],
)
def test_the_page_follows_the_browser(visitor, accepted, tag):
    html = speaking(visitor, accepted).open("/").html
    assert (html["lang"], html["dir"]) == (tag, "rtl" if tag == "ar" else "ltr")
    assert visitor.client.get("/manifest.webmanifest").json["lang"] == tag


@pytest.mark.parametrize(
    ("tag", "box"), [("de", "Kleine Straße"), ("fr", "Petite suite"), ("es", "Escalera")]
)
def test_the_switch_wins_over_the_browser_and_leaves_the_game_alone(visitor, tag, box):
    before = speaking(visitor, "ar").sit_at(play(table(), "1--56 33346"))
    cookie, page = visitor.cookie, visitor.tap(f".menu [name=lang][value={tag}]")
    assert (page.html["lang"], view(page), page.offers) == (tag, view(before), before.offers)
    assert (box in page.says(), visitor.cookie) == (True, cookie)
    visitor.open("/")
    assert visitor.tap("[name=lang][value=en]").find("a", string="Play Tactics Now!")


def test_the_switch_reads_any_case_refuses_an_unknown_language_and_leads_nowhere_else(visitor):
    fields = visitor.open("/").fields()
    page = visitor.post("/language", fields | {"lang": " pt_br", "next": "//example.org/"})
    assert (page.html["lang"], page.response.request.path) == ("pt-BR", "/")
    page = visitor.post("/language", fields | {"lang": "xx"})
    assert (page.status, page.html["lang"], bool(page.alert)) == (422, "pt-BR", True)
    assert visitor.open("/language").response.request.path == "/"


def test_each_phone_of_a_shared_game_has_its_own(visitor, device):
    guest = speaking(device(), "de")
    gather(table("Ann", "Bob", Seat("Sharp Bot 2", Kind.SHARP)), speaking(visitor, "en"), guest)
    assert [it.page.html["lang"] for it in (visitor, guest)] == ["en", "de"]
    assert visitor.page.each("data-player")[2] == "Sharp Bot 2"
    assert "Sharp" not in guest.page.text
    assert "turn" not in guest.move("roll").alert


@pytest.mark.parametrize("tag", LANGUAGES)
def test_a_generated_name_is_stored_alike_in_every_language_and_follows_its_level(visitor, tag):
    kinds = ["human", "casual", "casual"]
    shown = speaking(visitor, tag).start("Casual", "", "", kind=kinds).each("data-player")
    assert (shown[1] == "Casual Bot", shown[2]) == (tag == "en", f"{shown[1]} 2")
    visitor.move("seats", name=shown, kind=["human", "casual", "perfect"])
    assert [seat.name for seat in visitor.game.seats] == ["Casual", "Casual Bot", "Perfect Bot"]


@pytest.mark.parametrize("tag", list(LANGUAGES)[1:])
def test_every_language_draws_a_whole_evening_and_keeps_hooks_and_the_csv(visitor, tag):
    game = play_at_random(table("Ann", "Bob", coach=True), 1)
    speaking(visitor, tag).shelve(replace(game, turns=game.turns[:-1]), spell(game.turns[-1]))
    for path in ("/play/tactics/review", "/play/tactics/retry/1/1?box=ones", "/stats", "/games"):
        page = visitor.open(path)
        assert (page.status, "%(" in page.text, " the " in page.text) == (200, False, False)
    header = visitor.client.get("/games.csv").text.splitlines()[0]
    assert header == speaking(visitor, "en").client.get("/games.csv").text.splitlines()[0]


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("en", ("A, B and C", "1.5", "3rd")),
        ("de", ("A, B und C", "1,5", "3.")),
        ("fr", ("A, B et C", "1,5", "3e")),
    ],
)
def test_lists_numbers_and_places_are_the_languages_own(app, tag, expected):
    with app.test_request_context(headers={"Accept-Language": tag}):
        assert (language.listed("ABC"), language.in_tenths(1.5), language.place(3)) == expected


@pytest.mark.parametrize(("tag", "name"), [("en", "שרה!"), ("ar", "Ann!")])
def test_a_name_that_runs_against_the_page_is_kept_apart_in_a_refusal(visitor, tag, name):
    speaking(visitor, tag).start(name, "Bob")
    assert f"\u2068{name}\u2069" in visitor.move("join", name=name).alert


def test_a_second_form_of_a_language_is_told_apart(monkeypatch):
    for tag in ("zh-Hant", "pt-PT"):
        monkeypatch.setitem(LANGUAGES, tag, Locale.parse(tag, sep="-"))
    asked = ["zh-TW", "zh-HK", "zh-CN", "zh", "pt-PT", "pt-BR", "pt"]
    found = ["zh-Hant", "zh-Hant", "zh-Hans", "zh-Hans", "pt-PT", "pt-BR", "pt-BR"]
    assert list(map(catalogues.nearest, asked)) == found


def test_a_translation_with_a_wrong_placeholder_is_logged_and_left_out(
    tmp_path, monkeypatch, caplog
):
    (file := tmp_path / "it/LC_MESSAGES/messages.po").parent.mkdir(parents=True)
    pairs = {"Play": "Gioca al 100%!", "Round %(round)s": "Giro %(giro)s", "Roll": "Tira"}
    file.write_text("".join(f'msgid "{en}"\nmsgstr "{it}"\n\n' for en, it in pairs.items()))
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    compiled = catalogues.compiled.__wrapped__("it")
    assert list(map(compiled.gettext, pairs)) == ["Play", "Round %(round)s", "Tira"]
    assert len(caplog.records) == 2


@pytest.mark.parametrize(
    ("last", "word"),
    [("Inés", "e"), ("hilda", "e"), ("Íñigo", "e"), ("Hierro", "y"), ("Yago", "y"), ("Luis", "y")],
)
def test_spanish_joins_a_list_by_the_sound_of_its_last_name(app, last, word):
    with app.test_request_context(headers={"Accept-Language": "es"}):
        assert listed(map(isolated, ["Ana", last])).striptags() == f"Ana {word} {last}"
