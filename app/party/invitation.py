"""The code of an invitation: made to be read out, and read however it was written down."""

import re
import secrets
import unicodedata
from textwrap import wrap

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, with no two that look alike.
_LOOK_ALIKES = str.maketrans("OIL", "011")
CODE_LENGTH = 12  # 60 random bits.


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(text: str) -> str:
    """The letters and digits of a typed code, or of the one that ends a pasted link."""
    typed = unicodedata.normalize("NFKC", text).upper().rpartition("/JOIN/")[2]
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), typed)
    return re.sub(r"[\W_]", "", plain).translate(_LOOK_ALIKES)


def in_groups(code: str) -> str:
    return "-".join(wrap(code, 4))
