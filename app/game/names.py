"""What a player may be called."""

import re
import unicodedata
from functools import lru_cache

from app.game.errors import BadInput
from app.game.words import Message

MAX_NAME = 20
NO_NAME = Message("Enter a name.")

_SPACES = re.compile("[ \xa0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
# Direction overrides and isolates count as controls: they would reorder the text around a name.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Unicode's default ignorable code points, and the blank Braille pattern.
_UNSEEN = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# Phones put these in place of a typed apostrophe, quotation mark or hyphen.
_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ´`“”„‐‑–", "'''''\"\"\"---")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip(" \t\r\n"))


def read_name(text: str) -> str:
    """The name as it is stored and shown. Raises BadInput if it cannot be one."""
    name = tidy(text)
    if not name:
        raise BadInput(NO_NAME)
    if len(name) > MAX_NAME:
        raise BadInput(
            "This name has %(length)s characters. The most is %(most)s.",
            length=len(name),
            most=MAX_NAME,
        )
    if _CONTROL.search(name):
        raise BadInput("This name has a hidden character in it, such as a tab. Type it again.")
    if not any(map(_visible, name)):
        raise BadInput("A name needs at least one visible character.")
    return name


@lru_cache(maxsize=1024)  # An import asks for the same few names many thousands of times.
def name_key(name: str) -> str:
    """Equal for names that differ only in case, unseen marks, or a keyboard's way of quoting."""
    folded = unicodedata.normalize("NFD", tidy(_UNSEEN.sub("", name))).casefold()
    return unicodedata.normalize("NFC", folded).translate(_PLAIN_PUNCTUATION)


def _visible(mark: str) -> bool:
    return unicodedata.category(mark) not in ("Cf", "Zs", "Mn", "Me") and not _UNSEEN.match(mark)
