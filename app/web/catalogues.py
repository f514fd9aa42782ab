"""The languages, which of them a device gets, and their catalogues."""

import io
import logging
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

from babel import Locale
from babel.core import get_global
from babel.messages import mofile, pofile
from babel.support import NullTranslations, Translations
from flask import Flask, g, request
from flask_babel import Babel, Domain

from app.settings import PACKAGE
from app.web.cookies import set_lasting_cookie

FOLDER = PACKAGE / "translations"
_COOKIE = "tactics_language"

LANGUAGES = {
    "en": Locale("en", "GB"),
    **{
        folder.name.replace("_", "-"): Locale.parse(folder.name)
        for folder in sorted(file.parents[1] for file in FOLDER.glob("*/LC_MESSAGES/messages.po"))
    },
}
"""By the tag that `<html lang>` has."""
_KIN = Counter(locale.language for locale in LANGUAGES.values())
NAMES = {
    tag: name[0].upper() + name[1:]
    for tag, locale in LANGUAGES.items()
    if (name := (locale if _KIN[locale.language] > 1 else Locale(locale.language)).display_name)
}
"""Each in itself, with its region or script only if that tells it from another."""

log = logging.getLogger(__name__)


def init_app(app: Flask) -> None:
    _Babel(app, locale_selector=lambda: LANGUAGES[current()])


def current() -> str:
    """The device's own choice, or else the first of its browser's that there is a catalogue for."""
    try:
        tag: str = g.language
    except AttributeError:
        accepted = (tag for tag, quality in request.accept_languages if quality)
        wishes = (request.cookies.get(_COOKIE, ""), *accepted)
        tag = g.language = next(filter(None, map(nearest, wishes)), "en")
    return tag


def nearest(tag: str) -> str | None:
    """The best of our languages for this tag, if any: `es` for `es-MX`, and `pt-BR` for `pt`."""
    language, *parts = tag.strip().lower().replace("_", "-").split("-")
    kin = [each for each in LANGUAGES if LANGUAGES[each].language == language]
    if kin[1:] and parts:
        likely = get_global("likely_subtags").get(f"{language}_{parts[0].upper()}", "")
        parts += likely.lower().split("_")
    return max(kin, key=lambda each: each.lower().partition("-")[2] in parts, default=None)


def choose(tag: str) -> None:
    """Remember the device's language, in a cookie of its own that leaves the game's alone."""
    set_lasting_cookie(_COOKIE, tag)


@cache
def compiled(tag: str) -> NullTranslations:
    """A language's catalogue. It is compiled on first use, so installing needs no step for it."""
    if not (source := FOLDER / tag.replace("-", "_") / "LC_MESSAGES/messages.po").exists():
        return NullTranslations()
    with source.open("rb") as file:
        catalogue = pofile.read_po(file)
    for message in list(catalogue)[1:]:
        if _slots(message.string) - _slots(message.id):  # It would fail the page that shows it.
            log.warning("The %s for %r has a wrong %% in it, and is left out.", tag, message.id)
            message.flags.add("fuzzy")
    mofile.write_mo(compiled := io.BytesIO(), catalogue)
    return Translations(io.BytesIO(compiled.getvalue()))


def _slots(forms: str | Sequence[str] | None) -> set[str]:
    return set(re.findall(r"%(?:\(\w+\)s)?", "".join(forms or "")))


class _Domain(Domain):
    def get_translations(self) -> NullTranslations:
        return compiled(current())


class _Babel(Babel):
    @cached_property
    def domain_instance(self) -> Domain:
        return _Domain()
