"""The app's dice.

A challenge's id ends in a signature by the key that deals its dice. So while that key is among
the fallbacks, changing the key does not change them.
"""

import hmac

from flask import current_app

from app.game.dice import DiceSource, keyed_dice
from app.game.game import new_id

_SIGNATURE = 8  # Hexadecimal digits.


def dice_source(challenge_id: str = "") -> DiceSource:
    return keyed_dice(_key_of(challenge_id) or _keys()[0])


def new_challenge_id() -> str:
    return _signed(new_id(), _keys()[0])


def can_deal(challenge_id: str) -> bool:
    """Whether the server still has the key that this challenge was made with."""
    return bool(_key_of(challenge_id))


def _key_of(challenge_id: str) -> bytes | None:
    keys = _keys() if challenge_id else ()
    return next((key for key in keys if _signed(challenge_id, key) == challenge_id), None)


def _signed(challenge_id: str, key: bytes) -> str:
    start = challenge_id[:-_SIGNATURE]
    return start + hmac.new(key, f"challenge {start}".encode(), "sha256").hexdigest()[:_SIGNATURE]


def _keys() -> list[bytes]:
    """The current one first."""
    config = current_app.config
    keys = (config["SECRET_KEY"], *config["SECRET_KEY_FALLBACKS"])
    return [key.encode(errors="replace") for key in keys]
