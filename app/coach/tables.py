"""Each Joker rule's table, built in memory once, when it is first needed."""

import threading
from typing import TYPE_CHECKING

from app.game.scoring import JOKERS, Joker

if TYPE_CHECKING:
    from app.coach.solver import Table

_tables: dict[str, "Table"] = {}
_building = {joker: threading.Lock() for joker in JOKERS}


def table_for(joker: Joker) -> "Table":
    """Waits if the table is still being built."""
    with _building[joker.id]:
        if joker.id not in _tables:
            from app.coach.solver import Table  # Here, so that a plain game never loads NumPy.

            _tables[joker.id] = Table(joker)
        return _tables[joker.id]


def build_ahead(joker: Joker) -> None:
    if joker.id not in _tables and not _building[joker.id].locked():
        threading.Thread(target=table_for, args=[joker], name="solver", daemon=True).start()
