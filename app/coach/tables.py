"""Each Joker rule's table, built in memory once, when it is first needed."""

import threading

from app import coach
from app.game.scoring import Joker

_tables: dict[str, "coach.Table"] = {}
_builders: dict[str, threading.Thread] = {}
_building = threading.Lock()  # One at a time, so that play shares the processor with only one.
_starting = threading.Lock()


def table_for(joker: Joker) -> "coach.Table":
    """The solver's table for this Joker rule. Waits if it is still being built."""
    if joker.id not in _tables:
        with _building:
            if joker.id not in _tables:
                _tables[joker.id] = coach.Table(joker)
    return _tables[joker.id]


def build_ahead(joker: Joker) -> None:
    """Start building the table in the background."""
    is_built(joker, 0)


def is_built(joker: Joker, timeout: float | None) -> bool:
    """Whether the table is ready within `timeout` seconds. Starts the build if need be."""
    if joker.id in _tables:
        return True
    with _starting:
        if not (builder := _builders.get(joker.id)) or not builder.is_alive():
            builder = threading.Thread(target=table_for, args=[joker], name="solver", daemon=True)
            _builders[joker.id] = builder
            builder.start()
    builder.join(timeout)
    return joker.id in _tables
