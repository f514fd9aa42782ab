"""Each Joker rule's table, built in memory once, when it is first needed."""

import threading
from typing import TYPE_CHECKING

from app.game.scoring import Joker

if TYPE_CHECKING:
    from app.coach.solver import Table

_tables: dict[str, "Table"] = {}
_builders: dict[str, threading.Thread] = {}
_building = threading.Lock()  # One at a time, so that play shares the processor with only one.
_starting = threading.Lock()


def table_for(joker: Joker) -> "Table":
    """Waits if the table is still being built."""
    if joker.id not in _tables:
        with _building:
            if joker.id not in _tables:
                from app.coach.solver import Table  # Here, so that a plain game never loads NumPy.

                _tables[joker.id] = Table(joker)
    return _tables[joker.id]


def build_ahead(joker: Joker) -> None:
    is_built(joker, 0)


def is_built(joker: Joker, patience: float | None) -> bool:
    """Starts the build if need be, and waits so many seconds for it, or with None, to its end."""
    if joker.id in _tables:
        return True
    with _starting:
        if not (builder := _builders.get(joker.id)) or not builder.is_alive():
            builder = threading.Thread(target=table_for, args=[joker], name="solver", daemon=True)
            _builders[joker.id] = builder
            builder.start()
    builder.join(patience)
    return joker.id in _tables
