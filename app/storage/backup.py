"""Backing up and restoring. Whatever fails here raises, and has changed nothing."""

import logging
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app import clock
from app.game import record
from app.game.words import Message
from app.settings import KEY_FILE
from app.storage import backup_file, browsers, waiting_files
from app.storage.backends import Backend
from app.storage.backup_file import BadBackup
from app.storage.copying import copy_rows, names_in, tables_in, with_progress
from app.storage.faults import DAMAGED, Unavailable, explain
from app.storage.schema import PAPER, VERSION, games, merges, metadata, parties, schema_version
from app.storage.versions import version_of

_FOLDER = "backups"  # In the instance folder, for those that Tactics makes unasked.

log = logging.getLogger(__name__)


class Count(NamedTuple):
    games: int
    damaged: int  # Those of them whose record cannot be read.


class Restored(NamedTuple):
    games: int
    key: str | None
    replaced: Path | None  # Where that is now, if there was anything.


def back_up(backend: Backend, instance: Path, key: str | None, file: Path) -> Count:
    """Write a backup, check it, and only then let it replace `file`. Raises BadBackup."""
    if not _is_there(backend):
        raise BadBackup(f"There are no games at {backend.place}. Name the right --instance.")
    may_be_replaced = file.is_file() and (not file.stat().st_size or backup_file.is_backup(file))
    if file.exists() and not may_be_replaced:
        raise BadBackup(f"{file} exists and is not a backup, so it was left alone.")
    with backup_file.replacing(file) as new:
        _write(backend, instance, key, new)
        with backup_file.opened(new, file) as backup:
            count = _count(backup.connection)
        if count.damaged or not count.games:
            _check_no_better(file, count)
    return count


def restore(backend: Backend, instance: Path, key: str | None, file: Path) -> Restored:
    """Replace the games and the key with a backup's. `key` is the one being replaced."""
    with backup_file.opened(file, file) as backup:
        if _is_there(backend) and backend.is_in_use():
            raise BadBackup(
                f"Tactics, or another program, is using {backend.place}. Stop it first."
            )
        instance.mkdir(0o700, parents=True, exist_ok=True)
        replaced = _set_aside(backend, instance, key, backup.key)
        if replaced and replaced.is_file():
            with backup_file.opened(replaced, replaced) as now:
                browsers.keep_withdrawals(now.connection, backup.connection)
        if backup.key:  # It takes the old key's place only once the tables are replaced.
            with backup_file.replacing(instance / KEY_FILE) as new:
                new.write_text(backup.key, "utf-8")
                _replace_tables(backend, backup.connection)
        else:
            _replace_tables(backend, backup.connection)
        return Restored(_count(backup.connection).games, backup.key, replaced)


def has_games_of(backend: Backend, owner: str) -> bool:
    """Whether this shelf has any game. It works on any schema, and upgrades nothing."""
    if not _is_there(backend):
        return False
    with backend.engine.connect() as connection:
        any_game = sa.select(games.c.id).where(games.c.owner == owner).limit(1)
        return bool(version_of(connection) and connection.scalar(any_game))


def before_upgrade(connection: Connection, instance: Path, key: str) -> None:
    """Back up a database before its upgrade.

    The file is named for the old version, so an upgrade that keeps failing fills no disk.
    """
    version = version_of(connection)
    file = instance / _FOLDER / f"before-upgrade-from-schema-{version}.backup"
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with backup_file.replacing(file) as new:
            backup_file.write(connection, new, key, _waiting_saves(instance))
    except OSError as error:
        why = Message("The database needs an upgrade, and the backup before it cannot be written.")
        raise Unavailable(why) from error
    log.info("Upgrading the database from schema version %d. Its backup is %s", version, file)


def _is_there(backend: Backend) -> bool:
    """Whether the database exists. Connecting to a missing SQLite file would make it."""
    return not backend.file or backend.file.exists()


def _write(backend: Backend, instance: Path, key: str | None, file: Path) -> None:
    saves = _waiting_saves(instance)  # First, as a save moves from there to the database.
    with backend.engine.begin() as connection:
        connection.exec_driver_sql(backend.begin_snapshot)
        if not (version := version_of(connection)):
            raise BadBackup(f"There are no games at {backend.place}.")
        if version > VERSION:
            raise BadBackup(f"{backend.place} belongs to a newer version of Tactics. Use that one.")
        backend.check_whole(connection)
        backup_file.write(connection, file, key, saves)


def _waiting_saves(instance: Path) -> list[bytes]:
    found = waiting_files.read(instance / waiting_files.FOLDER)
    return [waiting_files.encode(copy) for copy, _ in found]


def _count(connection: Connection) -> Count:
    """Count the games by reading each, since a database cannot tell that a record is garbled."""
    in_play = parties.c.expires_at.is_(None)
    records = sa.union_all(
        sa.select(games.c.record).where(games.c.record != ""),
        sa.select(parties.c.record).where(in_play),
    )
    found = with_progress(connection.scalars(records), "Reading the games")
    sound = [text == PAPER or bool(record.read_or_none(text)) for text in found]
    return Count(len(sound), sound.count(False))


def _check_no_better(file: Path, new: Count) -> None:
    """Raises BadBackup if `file` is a better backup than the new one that would replace it."""
    old = Count(0, new.damaged)
    with suppress(BadBackup), backup_file.opened(file, file) as backup:
        old = _count(backup.connection)
    if new.damaged > old.damaged or (old.games and not new.games):
        fault = "damaged games" if new.damaged else "no games"
        raise BadBackup(
            f"The database has {fault}, so the better backup in {file} was left alone."
            " Name another file."
        )


def _set_aside(
    backend: Backend, instance: Path, key: str | None, new_key: str | None
) -> Path | None:
    """A backup of what is there now, or if no backup can be made of it, a folder of its files."""
    place = instance / _FOLDER / f"before-restore-{clock.now():%Y-%m-%d-%H%M%S-%f}"
    try:
        if _is_there(backend) and _has_our_tables(backend):
            place.parent.mkdir(0o700, exist_ok=True)
            with backup_file.replacing(file := place.with_suffix(".backup")) as new:
                _write(backend, instance, key, new)
            return file
    except (DBAPIError, Unavailable) as error:
        if not backend.file or explain(getattr(error, "orig", error)) != DAMAGED:
            raise
        backend.close_connections()
        place.mkdir(0o700, parents=True)
        for ending in ("", "-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                shutil.move(f"{backend.file}{ending}", place)
    if key and (place.exists() or new_key not in (None, key)):
        place.mkdir(0o700, parents=True, exist_ok=True)
        with backup_file.replacing(place / KEY_FILE) as new:
            new.write_text(key, "utf-8")
    return place if place.exists() else None


def _has_our_tables(backend: Backend) -> bool:
    """Whether the database has Tactics' tables. Raises if another program's have those names."""
    with backend.engine.connect() as connection:
        if not (names := names_in(connection)):
            return False
        if not names >= {games.name, schema_version.name}:
            raise BadBackup(f"{backend.place} holds tables that Tactics did not make.")
        if not version_of(connection):
            raise Unavailable(DAMAGED)
        return True


def _replace_tables(backend: Backend, source: Connection) -> None:
    with backend.engine.begin() as target:
        target.exec_driver_sql(backend.begin_upgrade)
        tables_in(target).drop_all(target)
        metadata.create_all(target)
        copy_rows(source, target, metadata)
        if not backend.file:  # PostgreSQL does not count the ids that it is given.
            sequence = sa.func.pg_get_serial_sequence(merges.name, merges.c.id.name)
            target.execute(sa.select(sa.func.setval(sequence, sa.func.max(merges.c.id))))
