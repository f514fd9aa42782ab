"""A choice after a roll: the moves, best first, and how the turn may end after each."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from app.coach import states as st
from app.coach.endings import BOX_OF_WAY, WAY_OF_ROLL, Floats, Ways, best_ways, final_rolls
from app.coach.keeps import ROLLS, ROW, keeps_with
from app.coach.moves import Move, Outlook
from app.coach.tables import table_for
from app.game.dice import Dice
from app.game.game import ROUNDS, Game
from app.game.scoring import BOXES, FIVE_KIND_BONUS, UPPER_BONUS, UPPER_TARGET, Box

SAME_CHANCE = 1e-9
_BONUSES = (FIVE_KIND_BONUS, UPPER_BONUS)
_DECIDES = 0.25  # Points by which another move must lead, for a bonus to be named as the reason.
_NOISE = 3e-4
_WIN = 1e6  # A win in points, where both count and the win comes first.


class Option(NamedTuple):
    move: Move
    points: float  # The expected final total. In a short game, that is not the move's worth.
    wins: float | None = None  # The chance of winning, where the game's last turn decides that.


class Ending(NamedTuple):
    dice: Dice
    chance: float
    box: Box
    gain: int  # With any bonus.
    worth: float


class Position:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._table = table_for(game.joker)
        state = st.of_card(game.card)
        # As it is, and as it would be without each of _BONUSES.
        states = [state, st.with_bonus(state, False), st.with_upper_sum(state, UPPER_TARGET)]
        self._ways = Ways.of(self._table, np.concatenate(states))
        self._ends_card = game.last_round and game.rounds < ROUNDS

    @cached_property
    def options(self) -> list[Option]:
        """Best first: for points, or on the game's last turn for the win and then for points."""
        game = self.game
        moves = Outlook(game.card).moves(game.dice, game.rolls_left)
        if not (self._ends_card or self._wins is not None):
            # Rounding must not put a keep before a box that is as good.
            moves = sorted(moves, key=lambda move: -round(move.worth + _NOISE * bool(move.box), 4))
            return [Option(move, move.worth) for move in moves]
        points = self._valued(moves, self._points)[:, 0].tolist()
        options = [
            Option(move, game.card.total + it) for move, it in zip(moves, points, strict=True)
        ]
        if (
            self._wins is not None
            and np.ptp(wins := self._valued(moves, self._wins)[:, 0].tolist()) > SAME_CHANCE
        ):
            options = [it._replace(wins=chance) for it, chance in zip(options, wins, strict=True)]
        return sorted(options, key=lambda it: (-round(it.wins or 0, 9), -round(it.points, 4)))

    def option(self, box: Box | None, keep: Dice) -> Option:
        return next(it for it in self.options if (it.move.box, it.move.keep) == (box, keep))

    def endings(self, keep: Dice) -> list[Ending]:
        """Each roll that the turn may end on after this keep, with perfect play from there."""
        stops, endings = self._stops
        chances = final_rolls(stops, keep, self.game.rolls_left)[:, 0].tolist()
        return [
            Ending(dice, chance, box, gain, worth)
            for chance, (dice, box, gain, worth) in zip(chances, endings, strict=True)
            if chance
        ]

    @cached_property
    def deciding_bonus(self) -> tuple[int, Move] | None:
        """The bonus without which another move would be best, and that move."""
        if self.options[0].wins is not None:
            return None
        moves = [option.move for option in self.options]
        points = self._valued(moves, self._points)[:, 1:]
        regrets = points.max(axis=0) - points[0]
        if regrets[which := regrets.argmax()] <= _DECIDES:
            return None
        return _BONUSES[which], moves[points[:, which].argmax()]

    @cached_property
    def _stops(self) -> tuple[Floats, list[tuple[Dice, Box, int, float]]]:
        """What it is worth to end on each roll, and the box that it would go in."""
        worth = self._points[:, :1]
        if self.options[0].wins is not None and self._wins is not None:
            worth = worth + self._wins * _WIN
        best = best_ways(worth)[:, 0]
        boxes = [BOXES[box] for box in BOX_OF_WAY[best].tolist()]
        gains = self._ways.gain[best, 0].astype(int).tolist()
        return worth[best], list(zip(ROLLS, boxes, gains, worth[best, 0].tolist(), strict=True))

    @cached_property
    def _points(self) -> Floats:
        """What each way adds to the final total."""
        gain, after = self._ways
        points: Floats = np.add(
            gain, 0 if self._ends_card else self._table.to_come(after), dtype=float
        )
        return points

    @cached_property
    def _wins(self) -> Floats | None:
        """Each way's share of the win, if this turn ends a contest."""
        game = self.game
        if not game.last_turn or game.lead is None:
            return None
        gains = self._ways.gain[:, 0].astype(int).tolist()
        shares = {it: game.share_of_win(game.card.total + it) if it >= 0 else -1 for it in {*gains}}
        return np.array([[shares[gain]] for gain in gains], float)

    def _valued(self, moves: list[Move], worth: Floats) -> Floats:
        """What each move is worth, given what each way is."""
        game = self.game
        keeps = keeps_with(max(game.rolls_left, 1), np.take_along_axis(worth, best_ways(worth), 0))
        ways = WAY_OF_ROLL[:, ROW[tuple(sorted(game.dice))]]
        return np.array(
            [
                worth[ways[BOXES.index(box)]] if box else keeps[len(keep)][ROW[keep]]
                for _, box, keep in moves
            ]
        )
