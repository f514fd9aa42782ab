"""A challenge's cards. Each is a game for one, whose dice fall by the challenge's id."""

from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from app.game.dice import Dice, Held, faces_at
from app.game.game import Game, new_id
from app.game.modes import CLASSIC
from app.game.scoring import Box
from app.game.seats import Seat
from app.game.turn import Turn

JOKER = CLASSIC.joker


class Choice(NamedTuple):
    """What a player did with a roll: filled `box`, or if there is none, held some dice."""

    dice: Dice
    box: Box | None
    held: Held

    @property
    def keep(self) -> Dice:
        return faces_at(self.dice, self.held)


class Parting(NamedTuple):
    """The first roll that two players answered differently. Both numbers count from 1."""

    round: int
    roll: int
    choices: tuple[Choice, Choice]


def new_card(challenge_id: str, seat: Seat) -> Game:
    return Game(new_id(), CLASSIC, JOKER, (seat,), challenge=challenge_id)


def side_by_side(one: Game, other: Game) -> Game:
    """Two finished cards as one game for two, so that they can be drawn like any other."""
    turns = chain.from_iterable(zip(one.turns, other.turns, strict=True))
    return replace(one, seats=one.seats + other.seats, turns=tuple(turns))


def parting(one: Game, other: Game) -> Parting | None:
    """None if the two finished cards were played alike."""
    for round_, turns in enumerate(zip(one.turns, other.turns, strict=True), 1):
        for roll, (ours, theirs) in enumerate(zip(*map(_choices, turns), strict=False), 1):
            if ours != theirs:
                return Parting(round_, roll, (ours, theirs))
    return None


def _choices(turn: Turn) -> list[Choice]:
    return [
        Choice(roll.dice, None, after.kept) if after else Choice(roll.dice, turn.box, Held())
        for roll, after in zip_longest(turn.rolls, turn.rolls[1:])
    ]
