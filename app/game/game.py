"""A game and its moves. A move gives a new Game or raises IllegalMove; it changes nothing."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.game.dice import NOTHING_HELD, POSITIONS, Dice, DiceSource, Held
from app.game.errors import IllegalMove
from app.game.modes import Mode
from app.game.roll_off import Throw, hold_roll_off
from app.game.scoring import Box, Joker
from app.game.seats import Kind, Seat, check_no_swap, check_table
from app.game.state import ROUNDS, Scored, State
from app.game.turn import Roll, Turn
from app.game.turn_order import next_seat
from app.game.words import Message

__all__ = ["ID_PATTERN", "NO_SUCH_SEAT", "ROUNDS", "Game", "Scored"]

ID_PATTERN = "[0-9a-f]{32}"

NO_SUCH_SEAT = Message("Nobody is playing in that seat.")
_ROLL_TO_HOLD = Message("Roll the dice before you hold any.")


def _new_id() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True)
class Game(State):
    """The state of a game, with its moves."""

    @classmethod
    def start(
        cls,
        mode: Mode,
        seats: Sequence[Seat],
        source: DiceSource,
        *,
        joker: Joker | None = None,
        roll_off: bool = False,
        coach: bool = False,
        real_dice: bool = False,
        first: int = 0,
    ) -> "Game":
        """A new game. A table with real dice holds its own roll-off, and says who is `first`."""
        check_table(mode, seats)
        game_id = _new_id()
        throws: tuple[Throw, ...] = ()
        if (roll_off or mode.always_roll_off) and not real_dice:
            first, throws = hold_roll_off(game_id, len(seats), source)
        joker = joker or mode.joker
        return cls(game_id, mode, joker, tuple(seats), first, throws, coach, real_dice)

    def roll(self, source: DiceSource, keep: Held | None = None) -> "Game":
        """Roll every die that is not kept. Without `keep`, the saved holds apply."""
        self._check_roll_left()
        if self.dice_are_entered:
            raise IllegalMove("This game uses real dice. Enter the five faces that you rolled.")
        if keep is None:
            keep = self.held if self.rolls else NOTHING_HELD
        if keep:
            self._check_rolled(_ROLL_TO_HOLD)
        if len(keep) == len(POSITIONS):
            raise IllegalMove("All five dice are held. Release one to roll, or pick a box.")
        fell = source(self.id, self._turn_number(), len(self.rolls))
        dice = tuple((self.dice if at in keep else fell)[at - 1] for at in POSITIONS)
        return self.moved(rolls=(*self.rolls, Roll(dice, keep)), held=keep)

    def hold(self, keep: Held) -> "Game":
        """The one move that leaves the revision alone, so quick taps cannot outdate each other."""
        self._check_rolled(_ROLL_TO_HOLD)
        self._check_roll_left()
        if self.dice_are_entered:
            raise IllegalMove("This game uses real dice, so you hold them on the table.")
        return replace(self, held=keep)

    def enter(self, dice: Dice) -> "Game":
        """Take down a roll of real dice."""
        self.check_real_dice()
        self._check_roll_left()
        return self.moved(rolls=(*self.rolls, Roll(dice)), held=NOTHING_HELD)

    def correct(self, dice: Dice) -> "Game":
        """Replace the last entry of real dice, without using one up."""
        self.check_real_dice()
        self._check_rolled(Message("Roll the dice before you correct them."))
        return self.moved(rolls=(*self.rolls[:-1], Roll(dice)))

    def score(self, box: Box) -> "Game":
        self._check_rolled(Message("Roll the dice before you pick a box."))
        self.card.fill(self.dice, box)  # Raises if the box is filled or barred.
        turn = Turn.of(self.rolls, box, by_computer=self.player.is_computer)
        return self.moved(turns=(*self.turns, turn), rolls=())

    def undo(self) -> "Game":
        """Take back a person's last score, and any computer turns that followed it.

        The same dice, holds and rolls left return.
        """
        if self.just_finished:
            return self.edited(finishing=False)
        turn = self._last_persons_turn()
        if turn is None or self.rolls:
            raise IllegalMove(
                "Nothing to undo: only a person's score, and only until the next roll."
            )
        return self.edited(
            turns=self.turns[:turn], rolls=self.turns[turn].rolls, order=self.order[: turn + 1]
        )

    def reseat(self, seats: Sequence[Seat]) -> "Game":
        """Rename seats, or hand them to the computer or back. Every card stays as it is."""
        self.check_in_play()
        if len(seats) != len(self.seats):
            raise IllegalMove(
                "This game has %(seats)s seats, not %(sent)s.",
                seats=len(self.seats),
                sent=len(seats),
            )
        check_table(self.mode, seats, self.left)
        if self.turns:
            check_no_swap(self.seats, seats)
        handed_over = self.rolls and seats[self.current].is_computer
        undo_from = len(self.turns) if handed_over else self.undo_from
        return self.edited(seats=tuple(seats), undo_from=undo_from)

    def rematch(self) -> "Game":
        """A new game at the same table under the same rules, which the next player starts.

        Whoever had left still sits out, and can come back.
        """
        if not self.over:
            raise IllegalMove("Finish this game before the rematch.")
        return Game(
            _new_id(),
            self.mode,
            self.joker,
            self.seats,
            first=next_seat([0] * len(self.seats), self.first + 1, self.left),
            coach=self.coach,
            real_dice=self.real_dice,
            left=self.left,
            earlier_wins=self.wins or tuple(int(self.won(seat)) for seat in range(len(self.seats))),
        )

    def with_coach(self, coach: bool) -> "Game":
        self.check_in_play()
        return self.edited(coach=coach)

    def as_it_stood(self, turn: int, rolls: int) -> "Game":
        """After so many rolls of that scored turn, from 0, for a person to choose again."""
        made = self.turns[turn].rolls[:rolls]
        seats = tuple(each._replace(kind=Kind.HUMAN) for each in self.seats)
        game = replace(self, seats=seats, turns=self.turns[:turn], rolls=made, held=made[-1].kept)
        if turn >= len(self.order):
            return game
        # It came before the table's last change.
        back = self.left - {self.order[turn]}
        return replace(game, order=self.order[: turn + 1], left=back, finishing=False)

    def moved(self, **changes: Any) -> "Game":
        """The game after a move that plays on. The move has done its own checks."""
        return replace(self, revision=self.revision + 1, **changes)

    def edited(self, **changes: Any) -> "Game":
        """The game after any other move."""
        return self.moved(edits=self.edits + 1, **changes)

    def _turn_number(self) -> int:
        """Counted as if the table had never changed, so that no change deals anyone new dice."""
        seat, starters = self.current, len(self.seats) - self.latecomers
        if seat < starters:
            return self.played[seat] * starters + (seat - self.first) % starters
        return seat * ROUNDS + self.played[seat]

    def check_in_play(self) -> None:
        if self.over:
            raise IllegalMove("This game is over.")

    def check_seat(self, seat: int) -> None:
        if seat not in range(len(self.seats)):
            raise IllegalMove(NO_SUCH_SEAT)

    def _check_rolled(self, otherwise: Message) -> None:
        self.check_in_play()
        if not self.rolls:
            raise IllegalMove(otherwise)

    def _check_roll_left(self) -> None:
        self.check_in_play()
        if not self.rolls_left:
            raise IllegalMove("No rolls are left. Pick a box.")

    def for_person(self) -> "Game":
        """This game, if it is a person who may move in it."""
        if self.computer_to_play:
            raise IllegalMove("The computer has this seat. Let it play, or take the seat back.")
        return self

    def check_real_dice(self) -> None:
        self.check_in_play()
        if not self.dice_are_entered:
            raise IllegalMove("The app rolls these dice, so faces cannot be entered.")
