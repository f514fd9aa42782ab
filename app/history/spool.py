"""Waiting saves as files, so that they outlast the process. Any worker may send any of them."""

import contextlib
import json
import logging
import secrets
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from app.game import record
from app.history.shelf import Copy, Save

log = logging.getLogger(__name__)


def write(folder: Path, save: Save) -> Path | None:
    path = folder / f"{save.game.id}.{secrets.token_hex(4)}.json"
    copy = save.copy
    fields = [copy.owner, copy.saved_at.isoformat(), copy.record, save[2:]]
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        path.write_text(json.dumps(fields))
    except OSError as error:
        log.warning("A waiting save is in memory only: %s", error)
        return None
    return path


def read(folder: Path) -> Iterator[tuple[Path, Save]]:
    for path in folder.glob("*.json"):
        try:
            owner, saved_at, text, (continues, *flags) = json.loads(path.read_text())
            game = record.read(text)
            copy = Copy(game.id, owner, datetime.fromisoformat(saved_at), text)
        except (OSError, ValueError, TypeError):  # Or another worker has just sent it.
            log.warning("The waiting save %s could not be read.", path.name)
        else:
            yield path, Save(game, copy, tuple(continues), *flags)


def remove(path: Path | None) -> None:
    if path:
        with contextlib.suppress(OSError):  # Sending it again would do no harm.
            path.unlink()
