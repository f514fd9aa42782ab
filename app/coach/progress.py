"""How one person plays, over several games."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from app.coach.review import Review, Step, review_of
from app.game.game import Game
from app.game.scoring import Box


class Fault(StrEnum):
    HELD_TOO_MANY = "held_too_many"
    HELD_TOO_FEW = "held_too_few"
    HELD_OTHERS = "held_others"
    STOPPED = "stopped"
    ROLLED_ON = "rolled_on"
    SPENT_CHANCE = "spent_chance"
    WRONG_BOX = "wrong_box"


class Played(NamedTuple):
    """A person's own turns in one game."""

    game: Game
    review: Review

    @property
    def lost_per_turn(self) -> float:
        return self.review.lost / self.review.own_turns

    @property
    def luck_per_turn(self) -> float:
        return self.review.own_luck / self.review.own_turns


class Weakness(NamedTuple):
    fault: Fault
    cost: float  # In all.
    times: int
    played: Played  # With `step`, the costliest case.
    step: Step


@lru_cache(maxsize=128)  # Each step of a practice goes over the same games again.
def played(game: Game, seat: int) -> Played:
    return Played(game, review_of(game, seat))


def weakness(games: Sequence[Played]) -> Weakness | None:
    """The kind of choice that cost the most."""
    cases: dict[Fault, list[tuple[Played, Step]]] = {}
    for each in games:
        for step in each.review.mistakes:
            cases.setdefault(_fault(step), []).append((each, step))

    def cost(case: tuple[Played, Step]) -> float:
        return case[1].lost

    found = (
        Weakness(fault, sum(map(cost, its)), len(its), *max(its, key=cost))
        for fault, its in cases.items()
    )
    return max(found, key=lambda it: it.cost, default=None)


def _fault(step: Step) -> Fault:
    assert step.mistake
    chosen, better = step.chosen, step.mistake.better
    if chosen.box and better.box:
        return Fault.SPENT_CHANCE if chosen.box == Box.CHANCE else Fault.WRONG_BOX
    if chosen.box or better.box:
        return Fault.STOPPED if chosen.box else Fault.ROLLED_ON
    if len(chosen.keep) == len(better.keep):
        return Fault.HELD_OTHERS
    return Fault.HELD_TOO_MANY if len(chosen.keep) > len(better.keep) else Fault.HELD_TOO_FEW
