"""A game on one device has two copies, the session's and the shelf's. This says which is true."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from functools import cached_property

from app import clock
from app.game import record
from app.game.game import Game
from app.storage.stamps import plays_on_from, stamp


@dataclass(frozen=True)
class Copy:
    """A device's copy of a game."""

    game: Game
    owner: str  # Or a browser's id. Which shelf that browser is in is looked up when this is saved.
    trail: tuple[str, ...] = ()  # The stamps that led to it, from the last that the shelf had.
    made_at: datetime = field(default_factory=clock.now)
    saved_by_version_1: bool = False  # That version left no marker when it deleted a game.
    stamp: str = ""  # Worked out unless it is given, as by `replace` after a roll.

    def __post_init__(self) -> None:
        object.__setattr__(self, "stamp", self.stamp or stamp(self.game))


@dataclass(frozen=True)
class SavedGame:
    """A shelf's copy of a game: a row of `games`. Its record is read only if that is needed."""

    id: str
    owner: str
    revision: int
    finished: bool
    saved_at: datetime
    record: str
    trail: str
    deleted: bool = False
    party: str | None = None
    stored_stamp: str | None = None
    ended_at: datetime | None = None

    @classmethod
    def of(cls, copy: Copy) -> "SavedGame":
        """The row that a waiting save will become."""
        game, text, trail = copy.game, record.write(copy.game), " ".join(copy.trail)
        return cls(game.id, copy.owner, game.revision, game.over, copy.made_at, text, trail)

    @cached_property
    def game(self) -> Game | None:
        """The game. It is None for a marker, and for a record that cannot be read."""
        return record.read_or_none(self.record)

    @cached_property
    def stamp(self) -> str | None:
        return self.stored_stamp or (stamp(self.game) if self.game else None)


class Relation(Enum):
    """How a device's copy stands to the shelf's."""

    SAME = auto()
    AHEAD = auto()  # The shelf has no copy, or an earlier state of this same game.
    BEHIND = auto()  # The game has gone on elsewhere, and the device has nothing that it lacks.
    FORKED = auto()  # Each has a move that the other lacks.
    DELETED = auto()


def compare(copy: Copy, saved: SavedGame | None) -> Relation:
    """How a device's copy stands to the shelf's. docs/architecture.md has a worked example."""
    if not saved:
        return Relation.AHEAD
    if saved.deleted:
        return Relation.DELETED
    was_passed = copy.stamp in saved.trail.split()
    if saved.party:
        return Relation.BEHIND if was_passed else Relation.FORKED
    if copy.stamp == saved.stamp:
        # Keep the copy with more rolls made, or the player would get one back.
        has_more_rolls = saved.revision > copy.game.revision and saved.game
        return Relation.BEHIND if has_more_rolls else Relation.SAME
    if saved.stamp in copy.trail:
        return Relation.AHEAD
    if not saved.game:
        return Relation.FORKED  # A record that cannot be read is left alone.
    if plays_on_from(copy.game, saved.game):
        return Relation.AHEAD
    return (
        Relation.BEHIND if was_passed or plays_on_from(saved.game, copy.game) else Relation.FORKED
    )
