"""Wording for the reader: translated messages, lists, places and dates."""

import decimal
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from gettext import NullTranslations

import regex
from babel import Locale, dates, lists, numbers
from flask import Flask
from markupsafe import Markup, escape

from app.game.dice import Dice
from app.game.words import Message
from app.web import catalogues

# By the language's own category for an ordinal number.
_PLACES = {
    "one": Message("%(place)sst"),
    "two": Message("%(place)snd"),
    "few": Message("%(place)srd"),
    "other": Message("%(place)sth"),
}
_LEFT_TO_RIGHT = regex.compile(r"\p{bc=L}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")
_ASIDE = re.compile("([(（].*[)）])")


def init_app(app: Flask) -> None:
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(_=_sentence, locale=locale, catalogues=catalogues)
    app.jinja_env.filters.update(
        say=say,
        listed=listed,
        place=place,
        day=day,
        share=share,
        percent=percent,
        in_tenths=in_tenths,
        isolated=isolated,
        faces=faces,
        aside=with_small_aside,
        without_aside=without_aside,
    )


def say(text: object) -> str:
    """A Message in the reader's language. Anything else, such as a name, stays as it is."""
    if not isinstance(text, Message):
        return str(text)
    if text.plural:
        words = _catalogue().ngettext(text.id, text.plural, int(str(text.values["num"])))
    else:
        words = _catalogue().gettext(text.id)
    if not text.values:
        return words
    return words % {name: _fitted(value) for name, value in text.values.items()}


def isolated(name: str) -> Markup:
    """A name whose direction of writing leaves the words around it in order."""
    return Markup(f"<bdi>{escape(say(name))}</bdi>")


def faces(dice: Dice) -> Markup:
    """In the order that they lie, also in a page that reads from the right."""
    return Markup('<bdi dir="ltr">%s</bdi>') % " ".join(map(str, dice))


def with_small_aside(label: str) -> Markup:
    """A label with its part in brackets, if it has one, set small."""
    parts = _ASIDE.split(label, maxsplit=1)
    return Markup("%s<small>%s</small>%s") % tuple(parts) if parts[1:] else escape(label)


def without_aside(label: str) -> str:
    return _ASIDE.sub("", label).strip()


def listed(items: Iterable[str]) -> Markup:
    return Markup(lists.format_list([escape(item) for item in items], locale=locale()))


def place(number: int) -> str:
    category = locale().ordinal_form(number)
    wording = _PLACES.get(category, _PLACES["other"])
    return say(Message(wording.id, place=number))


def day(utc: datetime) -> Markup:
    """In the server's time zone, which at home is the household's. The script knows better."""
    moment = utc.replace(tzinfo=UTC, microsecond=0)
    words = dates.format_date(moment.astimezone(), locale=locale())
    return Markup('<time datetime="%s">%s</time>') % (moment.isoformat(), words)


def share(amount: int, among: int, *, in_percent: bool = False) -> str:
    """To a tenth, or a whole percent. A half rounds up, as in a spreadsheet."""
    each = decimal.Decimal(amount) / among
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        if in_percent:
            return numbers.format_percent(each, locale=locale())
        return numbers.format_decimal(each, "0.0", locale=locale())


def percent(chance: float) -> str:
    """In whole points, but as 0 or 100 only if it is that."""
    shown = min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance
    sign = "<" if 0 < chance < 0.005 else ">" if 0.995 <= chance < 1 else ""
    return sign + numbers.format_percent(shown, locale=locale())


def in_tenths(number: float, *, signed: bool = False) -> str:
    pattern = "+0.0;−0.0" if signed else "0.0"
    return numbers.format_decimal(round(number, 1) + 0, pattern, locale=locale())


def _sentence(message: str, /, **values: object) -> Markup:
    """`_` in a template: the sentence may hold markup, and the values are escaped."""
    words = _markup(message, catalogues.current())
    return words % {name: _fitted(it) for name, it in values.items()} if "%" in words else words


@cache
def _markup(message: str, language: str) -> Markup:
    return Markup(catalogues.compiled(language).gettext(message))


def _fitted(value: object) -> object:
    """Text that runs against the page, as a name may, is kept apart from its sentence."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    along, against = _LEFT_TO_RIGHT, _RIGHT_TO_LEFT
    if locale().text_direction == "rtl":
        along, against = against, along
    text = say(value)
    return f"\u2068{text}\u2069" if against.search(text) and not along.search(text) else text


def locale() -> Locale:
    return catalogues.LANGUAGES[catalogues.current()]


def _catalogue() -> NullTranslations:
    return catalogues.compiled(catalogues.current())
