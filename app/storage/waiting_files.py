"""Waiting saves as files, so that they outlast the process. Any worker may send any of them."""

import contextlib
import logging
import secrets
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec

from app.game import record
from app.storage.copies import Copy

FOLDER = "waiting"  # In the instance folder.

log = logging.getLogger(__name__)


class _Save(msgspec.Struct):
    record: str
    owner: str
    trail: tuple[str, ...]
    made_at: datetime
    saved_by_version_1: bool


# Version 1 of these files was a list: the owner, the time, the record, and the trail with flags.
_Version1 = tuple[str, datetime, str, tuple[tuple[str, ...], bool, bool, bool, bool]]
_DECODER = msgspec.json.Decoder(_Save | _Version1)


def write(folder: Path, copy: Copy) -> Path | None:
    path = folder / f"{copy.game.id}.{secrets.token_hex(4)}.json"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        path.write_bytes(encode(copy))
    except OSError as error:
        log.warning("A waiting save is in memory only: %s", error)
        return None
    return path


def read(folder: Path) -> Iterator[tuple[Copy, Path]]:
    for path in folder.glob("*.json"):
        try:
            copy = decode(path.read_bytes())
        except (OSError, ValueError):  # Or another worker has just sent it.
            log.warning("The waiting save %s could not be read.", path.name)
        else:
            yield copy, path


def encode(copy: Copy) -> bytes:
    text = record.write(copy.game)
    save = _Save(text, copy.owner, copy.trail, copy.made_at, copy.saved_by_version_1)
    return msgspec.json.encode(save)


def decode(data: bytes) -> Copy:
    """The save in a file of either version. Raises ValueError if it is damaged."""
    save = _DECODER.decode(data)
    if isinstance(save, tuple):
        owner, made_at, text, (trail, *_, by_version_1) = save
        save = _Save(text, owner, trail, made_at, by_version_1)
    game = record.read(save.record)
    return Copy(game, save.owner, save.trail, save.made_at, save.saved_by_version_1)


def remove(path: Path | None) -> None:
    if path:
        with contextlib.suppress(OSError):  # Sending it again would do no harm.
            path.unlink()
