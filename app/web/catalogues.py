"""The languages, which of them a device gets, and their catalogues."""

import io
from functools import cache, cached_property

from babel import Locale
from babel.messages import mofile, pofile
from babel.support import NullTranslations, Translations
from flask import Flask, request
from flask_babel import Babel, Domain, get_locale

from app.settings import PACKAGE
from app.web.store.signing import set_lasting_cookie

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
NAMES = {tag: str(Locale(it.language).display_name).capitalize() for tag, it in LANGUAGES.items()}


def init_app(app: Flask) -> None:
    _Babel(app, locale_selector=lambda: LANGUAGES[current()])


def current() -> str:
    """The device's own choice, or else the first of its browser's that there is a catalogue for."""
    accepted = (tag for tag, quality in request.accept_languages if quality)
    return next(filter(None, map(nearest, (request.cookies.get(_COOKIE, ""), *accepted))), "en")


def nearest(tag: str) -> str | None:
    """`es-MX` finds `es`, and `pt` finds `pt-BR`."""
    wanted = tag.strip().lower().replace("_", "-")
    kin = [each for each in LANGUAGES if each.partition("-")[0] == wanted.partition("-")[0]]
    return max(kin, key=lambda each: wanted.startswith(each.lower()), default=None)


def choose(tag: str) -> None:
    """In a cookie of its own, so that the game's is left alone."""
    set_lasting_cookie(_COOKIE, tag)


@cache
def _compiled(locale: str) -> NullTranslations:
    """Compiled on first use, so that no way of installing needs a step for it."""
    if not (source := FOLDER / locale / "LC_MESSAGES/messages.po").exists():
        return NullTranslations()
    with source.open("rb") as file:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(file))
    return Translations(io.BytesIO(compiled.getvalue()))


class _Domain(Domain):
    def get_translations(self) -> NullTranslations:
        return _compiled(str(get_locale()))


class _Babel(Babel):
    @cached_property
    def domain_instance(self) -> Domain:
        return _Domain()
