"""One person's games as the coach sees them, and the choices that are due for practice."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from app import clock, coach
from app.game.words import Message
from app.records import person
from app.records.merged_names import MergedNames
from app.records.person import OwnGame
from app.storage.practice import Position
from app.web import slow_work, spoilers
from app.web.storage import storage

if TYPE_CHECKING:
    from app.coach.progress import Played
    from app.coach.review import Step

PRACTICE_LENGTH = 5


class Exercise(NamedTuple):
    position: Position
    played: "Played"
    step: "Step"
    was_missed: bool


class Latest(NamedTuple):
    games: list[OwnGame]
    why_hidden: Message | None  # Set if any were left out.


def latest(names: MergedNames, name: str, among: list[str] | None = None) -> Latest:
    """A person's last games, or those with these ids, but for any whose dice are still hidden."""
    work = partial(person.own_games, names=names, name=name, among=among)
    found = [(it, spoilers.why_hidden(it.game)) for it in storage().database.read_long(work)]
    reasons = (why for _, why in found if why)
    return Latest([it for it, why in found if not why], next(reasons, None))


def reviewed(games: list[OwnGame]) -> list["Played"]:
    for joker in {it.game.joker for it in games}:
        slow_work.await_solver(joker)
    with slow_work.in_turn():
        return [coach.played(it.game, it.seat) for it in games]


def due_for_practice(names: MergedNames, name: str, games: list[OwnGame]) -> list[Exercise]:
    """The positions to practise: first those missed on an earlier day, and then the costliest."""
    tries = storage().database.read(partial(person.practice_tries, names=names, name=name))
    missed = {position for position, it in tries.items() if it.is_due(clock.today())}
    older = {it.game_id for it in missed} - {it.game.id for it in games}
    due = []
    for played in reviewed([*games, *(latest(names, name, list(older)).games if older else ())]):
        for step in played.review.costly:
            turn = played.review.turns[step.round - 1] + 1
            position = Position(played.game.id, turn, step.number)
            if position in missed or (position not in tries and position.game_id not in older):
                due.append(Exercise(position, played, step, position in missed))
    return sorted(due, key=lambda it: (not it.was_missed, -it.step.weight))[:PRACTICE_LENGTH]
