"""Wording for the reader: translated messages, lists, places and dates."""

import decimal
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cache
from gettext import NullTranslations

import regex
from babel import Locale, dates, lists, numbers
from flask import Flask
from markupsafe import Markup, escape

from app import clock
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
# Spanish "y" becomes "e" before this sound: Ana e Inés, but Ana y Hierro.
_SOUNDS_LIKE_I = re.compile("h?í|i|hi(?![aeouáéóú])", re.IGNORECASE)
_ASIDE = re.compile("([(（].*[)）])")


def init_app(app: Flask) -> None:
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(
        _=_sentence, locale=locale, catalogues=catalogues, csv_separator=csv_separator
    )
    app.jinja_env.filters.update(
        say=say,
        listed=listed,
        place=place,
        cut_short=cut_short,
        day=day,
        date=whole_day,
        ago=ago,
        day_of=clock.day_of,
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


def initial(name: str) -> str:
    """Its first letter, if it has one yet. An emoji or an accent stays whole."""
    return "".join(regex.findall(r"^\X", say(name).strip()))


def cut_short(name: str) -> str:
    """A name of at most four letters, for a chart's label, which the styles cannot shorten."""
    letters = regex.findall(r"\X", name)
    return name if len(letters) <= 4 else "".join(letters[:3]) + "…"


def faces(dice: Dice) -> Markup:
    """Dice as figures, from left to right even in a page that reads from the right."""
    return Markup('<bdi dir="ltr">%s</bdi>') % " ".join(map(str, dice))


def with_small_aside(label: str) -> Markup:
    """A label with its part in brackets, if it has one, set small."""
    parts = _ASIDE.split(label, maxsplit=1)
    return Markup("%s<small>%s</small>%s") % tuple(parts) if parts[1:] else escape(label)


def without_aside(label: str) -> str:
    return _ASIDE.sub("", label).strip()


def listed(items: Iterable[str]) -> Markup:
    parts = [escape(item) for item in items]
    text = lists.format_list(parts, locale=locale())
    if locale().language == "es" and parts and _SOUNDS_LIKE_I.match(parts[-1].striptags()):
        text = text.replace(f" y {parts[-1]}", f" e {parts[-1]}")
    return Markup(text)


def place(number: int) -> str:
    category = locale().ordinal_form(number)
    wording = _PLACES.get(category, _PLACES["other"])
    return say(Message(wording.id, place=number))


def day(utc: datetime) -> Markup:
    """A date in a `<time>` element, which the script can move to the viewer's time zone."""
    words = dates.format_date(clock.day_of(utc), locale=locale())
    moment = utc.date() if clock.is_only_a_day(utc) else utc.replace(tzinfo=UTC, microsecond=0)
    return Markup('<time datetime="%s">%s</time>') % (moment.isoformat(), words)


def whole_day(day: date) -> str:
    return dates.format_date(day, locale=locale())


def ago(utc: datetime) -> str:
    if (span := utc - clock.now()) > -timedelta(minutes=1):
        return say(Message("just now"))
    return dates.format_timedelta(span, threshold=1, add_direction=True, locale=locale())


def share(amount: int, among: int, *, in_percent: bool = False) -> str:
    """An amount divided among so many, to a tenth or a whole percent. A half rounds up."""
    each = decimal.Decimal(amount) / among
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        if in_percent:
            return numbers.format_percent(each, locale=locale())
        return numbers.format_decimal(each, "0.0", locale=locale())


def percent(chance: float) -> str:
    """A chance in whole percent. It reads 0 or 100 only if it is exactly that."""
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
    """A value for a sentence. Long numbers are grouped, and foreign-direction names isolated."""
    if isinstance(value, int) and value >= 10_000:
        return numbers.format_decimal(value, locale=locale())
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    along, against = _LEFT_TO_RIGHT, _RIGHT_TO_LEFT
    if locale().text_direction == "rtl":
        along, against = against, along
    text = say(value)
    return f"\u2068{text}\u2069" if against.search(text) and not along.search(text) else text


def csv_separator() -> str | None:
    """A semicolon if the reader's decimal sign is a comma, since their Excel then expects it."""
    return ";" if numbers.get_decimal_symbol(locale()) == "," else None


def locale() -> Locale:
    return catalogues.LANGUAGES[catalogues.current()]


def _catalogue() -> NullTranslations:
    return catalogues.compiled(catalogues.current())
