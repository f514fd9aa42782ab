"""Settings from TACTICS_* variables, the instance folder and the secret key."""

import contextlib
import logging
import os
import re
import secrets
import time
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from app.hosts import host_name

PACKAGE = Path(__file__).parent
# A wheel carries templates and styles inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent

KEY_FILE = "secret_key"

_SAFE_KEY_LENGTH = 32
_THREADS = 4  # Of a WSGI server that has not said.
# In seconds. docs/reference.md says what each is for.
_TIMES = {
    "PLAY_TIMEOUT": 0.2,
    "DATABASE_TIMEOUT": 5.0,
    "SAVE_RETRY": 2.0,
    "POLL_CACHE": 0.15,
    "ALERT_DELAY": 3.0,
}

log = logging.getLogger(__name__)


class BadSetting(Exception):
    """Stops the start. The message is one line, and says what is allowed."""


def given(name: str, overrides: Mapping[str, Any]) -> Any:
    """One setting as it was given, or an empty string."""
    return overrides.get(name) or os.environ.get(f"TACTICS_{name}", "").strip()


def instance_folder(overrides: Mapping[str, Any]) -> Path:
    return Path(given("INSTANCE", overrides) or _default_instance()).expanduser().absolute()


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Flask config from the environment. Makes the secret key on first start."""
    setting, instance = partial(given, overrides=overrides), instance_folder(overrides)
    key = setting("SECRET_KEY") or _stored_key(instance)
    if len(key) < _SAFE_KEY_LENGTH:
        log.warning("The secret key is short. Use %d random characters or more.", _SAFE_KEY_LENGTH)
    old_keys = setting("SECRET_KEY_FALLBACKS")
    if isinstance(old_keys, str):
        old_keys = [old.strip() for old in old_keys.split(",") if old.strip()]

    def number(name: str, default: int) -> int:
        if not re.fullmatch("[1-9][0-9]{0,8}", text := str(setting(name) or default)):
            raise BadSetting(f"TACTICS_{name} must be a whole number from 1 to 999999999.")
        return int(text)

    def seconds(name: str, default: float) -> float:
        text = str(setting(name) or default).replace(",", ".")
        if not re.fullmatch(r"[0-9]{0,5}\.?[0-9]{1,6}", text) or not float(text):
            raise BadSetting(f"TACTICS_{name} must be a number of seconds above 0, like {default}.")
        return float(text)

    config = {
        "HOUSEHOLD": False,
        **overrides,
        "DATABASE_URL": setting("DATABASE_URL") or None,
        "MAX_GAMES": number("MAX_GAMES", 0) if setting("MAX_GAMES") else None,
        "THREADS": number("THREADS", _THREADS),
        **{name: seconds(name, default) for name, default in _TIMES.items()},
        "INSTANCE": instance,
        "SECRET_KEY": key,
        "SECRET_KEY_FALLBACKS": old_keys,
        "SHELF_HOSTS": _host_names(setting("TRUSTED_HOSTS")),
        "PUSH_HOSTS": _push_hosts(setting("PUSH_HOSTS")),
    }
    config.pop("TRUSTED_HOSTS", None)  # To Flask, this name would shut all other hosts out.
    return config


def _host_names(setting: str | Iterable[str]) -> set[str]:
    if not isinstance(setting, str):
        return set(map(host_name, setting))
    names = set(map(host_name, re.findall(r"[^\s,;]+", setting)))
    if not all(re.fullmatch("[a-z0-9_.:-]+", name) for name in names):
        raise BadSetting("TACTICS_TRUSTED_HOSTS takes whole host names, separated by commas.")
    return names


def _push_hosts(setting: str | Iterable[str]) -> set[str]:
    """The further push services. Each is a host name, with a port if only that one is allowed."""
    text = setting if isinstance(setting, str) else ",".join(setting)
    hosts = {
        it.removeprefix("https://").rstrip("/") for it in re.findall(r"[^\s,;]+", text.lower())
    }
    if not all(re.fullmatch("[a-z0-9.-]+(:[0-9]+)?", host) for host in hosts):
        raise BadSetting("TACTICS_PUSH_HOSTS takes whole host names, separated by commas.")
    return hosts


def _default_instance() -> Path:
    return platformdirs.user_data_path("tactics-dice", False) if INSTALLED else ROOT / "instance"


def _stored_key(instance: Path) -> str:
    path = instance / KEY_FILE
    try:
        if not path.exists():
            _make_key(path)
        if not path.stat().st_size:
            time.sleep(0.5)  # Another process may be writing it just now.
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
    """Write a new key that only this user can read. Of several processes, one succeeds."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    private = partial(os.open, mode=0o600)
    with contextlib.suppress(FileExistsError), open(path, "x", opener=private) as file:
        file.write(secrets.token_hex(32))
        file.flush()
        os.fsync(file.fileno())
