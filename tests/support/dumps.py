"""The databases that earlier releases left."""

from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
FINISHED, UNFINISHED = "a" * 32, "b" * 32


def restore(database, change=lambda dump: dump, version=1):
    dialect = database.engine.dialect.name
    dump = (FIXTURES / f"v{version}/{dialect}.sql").read_text("utf-8")
    with closing(database.engine.raw_connection()) as raw:
        getattr(raw, "executescript" if dialect == "sqlite" else "execute")(change(dump))
        raw.commit()
