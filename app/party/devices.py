"""A device in a party, and what the party is told about one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.party.rights import Role


@dataclass(frozen=True)
class Device:
    ticket: str  # Names one browser.
    owner: str  # Of the shelf that its results go to.
    role: Role = Role.WATCHER
    seats: frozenset[int] = frozenset()  # Those that it took. The host has all the others.
    arriving: str = ""  # The name of a latecomer who waits for the turn to end.
    next_owner: str = ""  # From the rematch on, if it changed shelves once the game had ended.
    browser: str = ""  # Its id in `storage.browsers`, to follow it to another shelf.
    lost: frozenset[int] = frozenset()  # The seats that another device has taken over from it.
    turned_away: str = ""  # The name of a latecomer whose name or seat went while they waited.


class News(NamedTuple):
    """What every device is told about the one that has, or had, these seats."""

    kind: Literal["taken_over", "removed", "left", "finishing"]
    seats: tuple[int, ...]
    by: tuple[int, ...]  # The seats that their new device had already.
    turns: int  # How many had been scored when it happened.
