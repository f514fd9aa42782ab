import pytest

from app.game.errors import BadInput
from app.game.names import read_name
from app.game.seats import BadRows, read_seats


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  Mary \xa0 Ann\n", "Mary Ann"), ("Zoe\u0308", "Zoë"), ("e\u0301" * 20, "é" * 20)],
)
def test_a_name_is_trimmed_collapsed_and_normalised(typed, name):
    assert read_name(typed) == name


@pytest.mark.parametrize("name", ["🎲" * 20, "👨‍👩‍👧", "🩷", "שרה", "علی‌رضا", "李", "<b>", "0"])
def test_any_script_and_emoji_work(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("W" * 21, "21 characters"),
        *((f"A{mark}B", "hidden character") for mark in "\0\t\n\x7f\x85\u2028\u202e\u2069"),
        *(
            (blank, "visible")
            for blank in ("\u200b", "\u3164", "\u2800", "\ufe0f", "\u200d \u200d")
        ),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_name(typed)


@pytest.mark.parametrize(
    "pair",
    [
        ("Ann", "aNN"),
        ("Straße", "STRASSE"),
        ("Zoë", "ZOE\u0308"),
        *(("Ann", f"Ann{mark}") for mark in ("\u200b", "\u200d", "\ufe0f", "\u3164", " \u200b")),
    ],
)
def test_names_must_differ_in_more_than_case(pair):
    with pytest.raises(BadRows, match="Player 2: Player 1 already"):
        read_seats([(name, "human") for name in pair], skip_blank=True)


def test_a_blank_person_is_skipped_and_a_blank_computer_gets_a_free_name():
    rows = [("", "sharp"), (" ", "human"), ("sharp bot", "human"), ("", "sharp")]
    names = {row: seat.name for row, seat in read_seats(rows, skip_blank=True).items()}
    assert names == {1: "Sharp Bot 2", 3: "sharp bot", 4: "Sharp Bot 3"}


def test_a_refusal_reads_as_english_and_keeps_its_id_and_values():
    with pytest.raises(BadInput) as refused:
        read_name("x" * 21)
    message = refused.value.message
    assert str(refused.value) == "This name has 21 characters. The most is 20."
    assert message.id == "This name has %(length)s characters. The most is %(most)s."
    assert message.values == {"length": 21, "most": 20}
    assert str(BadInput("100% wrong")) == "100% wrong"


@pytest.mark.parametrize("pair", [("D'Arcy", "D’Arcy"), ("Jo-Ann", "Jo‑Ann"), ('"Al"', "“Al”")])
def test_a_phones_punctuation_makes_no_new_name(pair):
    with pytest.raises(BadRows, match="Player 1 already"):
        read_seats([(name, "human") for name in pair], skip_blank=True)
