"""Each catalogue has exactly the source's messages, in full and with the same placeholders."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from babel.messages import pofile

from app.game.names import MAX_NAME
from app.game.seats import LEVELS, computer_name
from app.web.catalogues import FOLDER, LANGUAGES
from tests.support.server import CHECKOUT

FILES = sorted(FOLDER.glob("*/LC_MESSAGES/messages.po"))
each_catalogue = pytest.mark.parametrize(
    "catalogue", FILES, ids=lambda it: it.parts[-3], indirect=True
)


def read(file):
    with file.open("rb") as opened:
        return pofile.read_po(opened, abort_invalid=True)


@pytest.fixture
def catalogue(request):
    return read(request.param)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The messages as `make messages` finds them."""
    markers = re.search("MARKERS := -k '(.*)'", (CHECKOUT / "Makefile").read_text())[1]
    found = tmp_path_factory.mktemp("messages") / "messages.pot"
    extract = ["-m", "babel.messages.frontend", "-q", "extract", "-F", "pyproject.toml"]
    subprocess.run(
        [sys.executable, *extract, "-k", markers, "-o", found, "."], cwd=CHECKOUT, check=True
    )
    return read(found)


def marks(text):
    """Placeholders, stray percent signs and tags."""
    return Counter(re.findall(r"%(?:\(\w+\)s)?|<[^>]*>|[<>]", text))


def test_the_six_languages_are_there_and_none_is_compiled():
    assert set(LANGUAGES) >= {"en", "es", "de", "fr", "pt-BR", "zh-Hans", "ar"}
    assert {file.suffix for file in FOLDER.rglob("*.*")} == {".po"}


def test_every_kind_of_refusal_is_extracted():
    text = "\n".join(file.read_text("utf-8") for file in CHECKOUT.glob("app/**/*.py"))
    kinds = set(re.findall(r"^class (\w+)\(Refused\)", text, re.MULTILINE))
    assert len(kinds) > 3
    assert kinds <= set(re.findall(r"\w+", (CHECKOUT / "Makefile").read_text()))


@each_catalogue
def test_no_message_is_missing_or_stale(catalogue, source):
    ours, theirs = ({it.id for it in each if it.id} for each in (catalogue, source))
    assert (theirs - ours, ours - theirs, catalogue.obsolete) == (set(), set(), {}), "make messages"
    for message in list(catalogue)[1:]:
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms) and not message.fuzzy, message.id
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1), message.id


@each_catalogue
def test_no_placeholder_or_tag_differs(catalogue):
    for message in list(catalogue)[1:]:
        english = message.id[-1] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert marks(form) == marks(english), form


@each_catalogue
def test_generated_names_differ_and_fit_with_their_number(catalogue):
    names = {catalogue[computer_name(level)].string for level in LEVELS}
    assert len(names) == len(LEVELS)
    assert max(map(len, names)) + len(" 11") <= MAX_NAME
    assert catalogue["%(name)s %(number)s"].string == "%(name)s %(number)s"


@each_catalogue
def test_no_box_has_another_firms_trademark_for_its_name(catalogue):
    """The rules page has a notice for Yahtzee, and for no other."""
    assert not re.search("Kniffel|Yam.?s", " ".join(str(it.string) for it in catalogue))
