"""The code of an invitation: made to be read out, and read however it was written down."""

import re
import secrets
import unicodedata
from textwrap import wrap
from urllib.parse import unquote

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, with no two that look alike.
_LOOK_ALIKES = str.maketrans("OIL", "011")
CODE_LENGTH = 12  # 60 random bits.


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(text: str) -> str:
    """The letters and digits of a typed code, or of the one in a link, whatever follows that."""
    typed = re.sub(
        ".*/(JOIN|CHALLENGES)/", "", unicodedata.normalize("NFKC", unquote(text)).upper()
    )
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), typed)
    whole = re.match(rf"(?:[\W_]*[A-Z0-9]){{{CODE_LENGTH}}}(?![A-Z0-9])", plain)
    return re.sub(r"[\W_]", "", whole[0] if whole else plain).translate(_LOOK_ALIKES)


def in_groups(code: str) -> str:
    return "-".join(wrap(code, 4))
