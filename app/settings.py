"""Settings from TACTICS_* variables, the instance folder and the secret key."""

import contextlib
import logging
import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import platformdirs

PACKAGE = Path(__file__).parent
# A wheel carries templates and styles inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent

_SAFE_KEY_LENGTH = 32
_MAX_GAMES = 50_000

log = logging.getLogger(__name__)


class BadSetting(Exception):
    """Stops the start. The message is one line, and says what is allowed."""


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Flask config from the environment. Makes the secret key on first start."""

    def setting(name: str) -> Any:
        return overrides.get(name) or os.environ.get(f"TACTICS_{name}", "").strip()

    instance = Path(setting("INSTANCE") or _default_instance()).expanduser().absolute()
    key = setting("SECRET_KEY") or _stored_key(instance)
    if len(key) < _SAFE_KEY_LENGTH:
        log.warning("The secret key is short. Use %d random characters or more.", _SAFE_KEY_LENGTH)
    old_keys = setting("SECRET_KEY_FALLBACKS")
    if isinstance(old_keys, str):
        old_keys = [old.strip() for old in old_keys.split(",") if old.strip()]
    max_games = str(setting("MAX_GAMES") or _MAX_GAMES)
    if not re.fullmatch("[1-9][0-9]{0,8}", max_games):
        raise BadSetting("TACTICS_MAX_GAMES must be a whole number from 1 to 999999999.")
    return {
        "HOUSEHOLD": False,
        **overrides,
        "DATABASE_URL": setting("DATABASE_URL") or None,
        "MAX_GAMES": int(max_games),
        "INSTANCE": instance,
        "SECRET_KEY": key,
        "SECRET_KEY_FALLBACKS": old_keys,
    }


def _default_instance() -> Path:
    return platformdirs.user_data_path("tactics-dice", False) if INSTALLED else ROOT / "instance"


def _stored_key(instance: Path) -> str:
    path = instance / "secret_key"
    try:
        if not path.exists():
            _make_key(path)
        key = path.read_text("utf-8", "replace").strip()
    except OSError as error:
        raise BadSetting(
            f"Cannot keep the secret key in {instance} ({error.strerror}):"
            " set --instance or TACTICS_INSTANCE to a folder that you can write to."
        ) from None
    if not key:
        raise BadSetting(f"{path} is empty: put the key back, or delete the file to get a new one.")
    return key


def _make_key(path: Path) -> None:
    """The key appears whole and private, and of several processes starting at once, one wins."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_hex(32))
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)
