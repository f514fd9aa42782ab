"""A backup: one SQLite file with the tables, the key and the waiting saves. See docs/formats.md."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app import clock
from app.storage import saved_games, waiting_files
from app.storage.backends import sqlite_file
from app.storage.cap import Cap
from app.storage.copying import copy_rows, tables_in, with_progress
from app.storage.schema import VERSION, games
from app.storage.versions import bring_up_to_date, version_of

_FORMAT = 1
_APPLICATION_ID = b"Tact"
_APPLICATION_ID_AT = 68  # In the header of any SQLite file.

_extras = sa.MetaData()
_about = sa.Table(
    "backup",
    _extras,
    sa.Column("format", sa.Integer),
    sa.Column("made_at", sa.DateTime),
    sa.Column("secret_key", sa.Text),
    sa.Column("checksum", sa.Text),
)
_waiting = sa.Table("backup_waiting", _extras, sa.Column("save", sa.LargeBinary))


class BadBackup(Exception):
    """The message is one line, and says what is wrong."""


class Opened(NamedTuple):
    connection: Connection  # To a copy, which has today's schema and the waiting saves in it.
    key: str | None


def is_backup(file: Path) -> bool:
    """Whether the file is marked as a backup. That does not prove that it is undamaged."""
    with file.open("rb") as opened:
        opened.seek(_APPLICATION_ID_AT)
        return opened.read(len(_APPLICATION_ID)) == _APPLICATION_ID


def write(source: Connection, file: Path, key: str | None, saves: list[bytes]) -> None:
    """Copy the database into an empty file. `source` must be in a transaction, to hold still."""
    tables = tables_in(source)
    with _transaction(file) as target:
        target.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
        for each in (tables, _extras):
            each.create_all(target)
        copy_rows(source, target, tables)
        for save in saves:
            target.execute(_waiting.insert().values(save=save))
        target.execute(_about.insert().values(format=_FORMAT, made_at=clock.now(), secret_key=key))
        target.execute(_about.update().values(checksum=_checksum(target)))


@contextmanager
def opened(file: Path, name: Path) -> Iterator[Opened]:
    """Raises BadBackup, which calls the file by that name, if it cannot be restored."""
    if not file.is_file():
        raise BadBackup(f"There is no file {name}.")
    if not is_backup(file):
        kind = "not a backup that Tactics made" if file.stat().st_size else "empty"
        raise BadBackup(f"{name} is {kind}.")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(file, copy := Path(folder, "copy"))
        try:
            with _transaction(copy) as connection:
                key = _checked(connection, name)
                _catch_up(connection)
        except DBAPIError as error:
            raise BadBackup(f"{name} is damaged ({error.orig}).") from None
        with _transaction(copy) as connection:
            yield Opened(connection, key)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """An empty, private file, which takes this one's place only if all goes well."""
    file = file.resolve()  # A link to another disk must go on leading there.
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    os.close(handle)
    try:
        yield (new := Path(name))
        with new.open("rb+") as written:
            os.fsync(written.fileno())
        new.replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _transaction(file: Path) -> Iterator[Connection]:
    backend = sqlite_file(file)
    try:
        with backend.engine.begin() as connection:
            connection.exec_driver_sql(backend.begin)
            yield connection
    finally:
        backend.close_connections()


def _checked(connection: Connection, name: Path) -> str | None:
    """Raises BadBackup unless the backup is whole and of a known version. Gives its key."""
    about = connection.execute(
        sa.select(_about.c.format, _about.c.secret_key, _about.c.checksum)
    ).first()
    version = version_of(connection)
    numbers = about and isinstance(about.format, int) and isinstance(version, int)
    if about and version and numbers and (about.format > _FORMAT or version > VERSION):
        raise BadBackup(f"{name} is from a newer version of Tactics. Install that one first.")
    is_sound = connection.scalar(sa.text("PRAGMA integrity_check(1)")) == "ok"
    if not (about and is_sound and about.checksum == _checksum(connection)):
        raise BadBackup(f"{name} is damaged.")
    key: str | None = about.secret_key
    return key


def _catch_up(connection: Connection) -> None:
    """Upgrade the backup's copy and apply its waiting saves, as a server does at its start."""
    bring_up_to_date(connection)
    connection.execute(
        games.update().where(games.c.saved_at.is_(None)).values(saved_at=clock.now())
    )
    copies = map(waiting_files.decode, connection.scalars(_waiting.select()).all())
    for copy in sorted(copies, key=lambda it: it.made_at):
        saved_games.save(connection, copy, Cap())


def _checksum(connection: Connection) -> str:
    """A hash of every row. SQLite's own check does not look inside a cell."""
    digest = hashlib.sha256(repr(connection.scalar(sa.select(_about.c.secret_key))).encode())
    for name in sorted({*sa.inspect(connection).get_table_names()} - {_about.name}):
        rows = connection.exec_driver_sql(f'SELECT * FROM "{name}" ORDER BY rowid')
        digest.update(" ".join([name, *rows.keys()]).encode())
        for row in with_progress(rows, f"Checking {name}"):
            digest.update("\x1f".join(map(str, row)).encode() + b"\x1e")
    return digest.hexdigest()
