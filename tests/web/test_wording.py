"""All that a player reads goes through gettext, in every request afresh."""

import re

import pytest
from babel.support import NullTranslations
from flask_babel import Domain

from app.game.errors import BadInput, Refused
from app.game.names import read_name
from app.game.seats import Kind, Seat
from tests.support.notation import play, play_at_random, table

NAMES = ("1", Seat("2", Kind.SHARP))


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, num):
        return self.gettext(singular if num == 1 else plural)

    ugettext, ungettext = gettext, ngettext


def unmarked(page):
    for tag in page.select("kbd, time, .code, .address"):
        tag.clear()
    labels = [*page.each("aria-label"), page.html.text]
    text = " ".join(labels)
    while text != (text := re.sub("⟦[^⟦⟧]*⟧", "", text)):
        pass
    return re.findall(r"[A-Za-z]+", text)


def test_a_refusal_reads_as_english_and_keeps_its_id_and_values():
    with pytest.raises(BadInput) as refused:
        read_name("x" * 21)
    message = refused.value.message
    assert str(refused.value) == "This name has 21 characters. The most is 20."
    assert message.id == "This name has %(length)s characters. The most is %(most)s."
    assert message.values == {"length": 21, "most": 20}
    assert str(Refused("100% wrong")) == "100% wrong"


def test_no_page_keeps_the_words_of_an_earlier_request_or_has_any_unmarked(visitor, monkeypatch):
    def pages():
        game = table(*NAMES, coach=True, roll_off=True)
        yield visitor.sit_at(game)
        yield visitor.sit_at(play_at_random(game, 1, 25))
        yield visitor.sit_at(play(table(*NAMES, coach=True), "33333"))
        for path in ("hint", "card/1", "players", "end", "sheet", "rules", "new", "nowhere"):
            yield visitor.open(f"/play/tactics/{path}")
        yield visitor.open("/")
        visitor.sit_at(play(table("1", "2", real_dice=True), "13356"))
        yield visitor.move("roll", faces="1")
        yield visitor.move("score", box="sevens")
        yield visitor.move("start", name=["1", "1"])
        visitor.open()
        visitor.score("chance")
        for path in ("", "?pad=ones", "?pad=alike", "?pad=dice", "/entry?seat=1&box=chance"):
            yield visitor.open(f"/play/tactics{path}")
        yield visitor.open("/games")
        yield visitor.sit_at(play_at_random(table("1", "2"), 1))
        yield visitor.open("/play/tactics/review")
        yield visitor.open("/play/tactics/retry/1/1?box=ones")
        yield visitor.open("/stats")
        yield visitor.open("/games/link")
        visitor.sit_at(table("1", "2"))
        yield visitor.open(visitor.share())
        yield visitor.open("/play/tactics/invite")
        yield visitor.open("/join/1")

    assert all(unmarked(page) for page in pages())
    monkeypatch.setattr(Domain, "get_translations", lambda self: Bracketed())
    for page in pages():
        assert set(unmarked(page)) <= {"and"}  # Lists, like dates, are worded by Babel.
