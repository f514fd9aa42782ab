"""A game and its moves. A move gives a new Game or raises IllegalMove; it changes nothing."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from app.game.card import Card
from app.game.dice import NOTHING_HELD, POSITIONS, Dice, DiceSource, Held
from app.game.errors import IllegalMove
from app.game.modes import Mode
from app.game.roll_off import Throw, hold_roll_off
from app.game.scoring import BOXES, Box, Joker, Points
from app.game.seats import Seat, check_no_swap, check_table
from app.game.turn import MAX_ROLLS, Roll, Turn, endings
from app.game.turn_order import next_seat, seats_in_turn
from app.game.words import Message

ROUNDS = len(BOXES)
ID_PATTERN = "[0-9a-f]{32}"

_ROLL_TO_HOLD = Message("Roll the dice before you hold any.")


def _new_id() -> str:
    return secrets.token_hex(16)


class Scored(NamedTuple):
    """A turn, with what it added to its player's card."""

    seat: int
    turn: Turn
    points: int
    upper_bonus: int
    five_kind_bonus: int
    by_joker: bool

    @property
    def five_of_a_kind(self) -> bool:
        """Whether five alike paid as such: in its own box, or with its bonus."""
        return bool(self.five_kind_bonus or (self.turn.box == Box.FIVE_KIND and self.points))


@dataclass(frozen=True)
class Game:
    """What happened so far. Cards, totals and whose turn it is follow from that."""

    id: str
    mode: Mode
    joker: Joker
    seats: tuple[Seat, ...]
    first: int = 0
    roll_off: tuple[Throw, ...] = ()
    coach: bool = False
    real_dice: bool = False
    revision: int = 0
    turns: tuple[Turn, ...] = ()
    rolls: tuple[Roll, ...] = ()
    held: Held = NOTHING_HELD  # Outlasts the score, until a person rolls, for undo to bring back.
    edits: int = 0  # How often it has changed in any way but by playing on: undos, for one.
    latecomers: int = 0  # How many of the last seats joined after the start.
    left: frozenset[int] = frozenset()  # The seats that sit out.
    order: tuple[int, ...] = ()  # The seat of each turn, up to the table's last change.
    finishing: bool = False  # Whether it ends as soon as all who play have had as many turns.
    earlier_wins: tuple[int, ...] = ()  # By seat, in the run of rematches before this game.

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

    @property
    def phase(self) -> Literal["pass", "turn", "over"]:
        return "turn" if self.rolls else "over" if self.over else "pass"

    @cached_property
    def over(self) -> bool:
        fewest = min(self.played[seat] for seat in self.playing)
        undone = len(self.order) > len(self.turns)  # That turn is still to be played again.
        return fewest == self.rounds and not (self.rolls or undone)

    @property
    def rounds(self) -> int:
        """How many rounds the game has, which an early finish cuts short."""
        return max(self.furthest, 1) if self.finishing else ROUNDS

    @property
    def furthest(self) -> int:
        """The most turns that anyone still playing has had."""
        return max(self.played[seat] for seat in self.playing)

    @property
    def short(self) -> bool:
        """Whether it was finished early."""
        return self.over and self.rounds < ROUNDS

    @property
    def round(self) -> int:
        """The number of the current player's own turn."""
        return self.rounds if self.over else self.played[self.current] + 1

    @property
    def playing(self) -> list[int]:
        """The seats that have not left."""
        return [seat for seat in range(len(self.seats)) if seat not in self.left]

    @cached_property
    def played(self) -> tuple[int, ...]:
        """How many turns each seat has had."""
        return tuple(map(self.seats_of_turns.count, range(len(self.seats))))

    @property
    def current(self) -> int:
        """The index of the seat whose turn it is."""
        return self._seats_in_turn[-1]

    @property
    def seats_of_turns(self) -> tuple[int, ...]:
        return tuple(self._seats_in_turn[:-1])

    @property
    def plays_again(self) -> bool:
        """Whether the current player had the last turn too."""
        return self._seats_in_turn[-2:-1] == [self.current]

    def catching_up(self, seat: int) -> bool:
        """Whether this seat is playing turns that it missed."""
        missed = self.furthest - self.played[seat]
        again = seat == self.current and self.plays_again
        return seat not in self.left and missed > (0 if again else 1)

    @cached_property
    def _seats_in_turn(self) -> list[int]:
        """The seat of each scored turn, and then of the next."""
        turns = len(self.turns) + 1
        return seats_in_turn(turns, len(self.seats), self.first, self.left, self.order)

    @property
    def player(self) -> Seat:
        return self.seats[self.current]

    @property
    def dice(self) -> Dice:
        return self.rolls[-1].dice if self.rolls else ()

    @property
    def rolls_left(self) -> int:
        return MAX_ROLLS - len(self.rolls)

    @property
    def computer_to_play(self) -> bool:
        return self.player.is_computer and not self.over

    @property
    def dice_are_entered(self) -> bool:
        """Whether this turn's dice are real ones. A computer always rolls the app's."""
        return self.real_dice and not self.player.is_computer

    @property
    def can_hold(self) -> bool:
        """Whether a person may now hold the app's dice."""
        return 0 < self.rolls_left < MAX_ROLLS and not (self.real_dice or self.computer_to_play)

    @property
    def offers(self) -> Points:
        """The boxes that a person may fill now, with their points."""
        return self.card.offers(self.dice) if self.rolls and not self.computer_to_play else {}

    @property
    def passes_device(self) -> bool:
        """Whether more than one person plays."""
        return sum(not self.seats[seat].is_computer for seat in self.playing) > 1

    @property
    def last_round(self) -> bool:
        return self.round >= self.rounds and not self.over

    @property
    def lead(self) -> int | None:
        """The current player's total less the best of the others', if there are others."""
        others = [self.cards[seat].total for seat in self.playing if seat != self.current]
        return self.card.total - max(others) if others else None

    @property
    def to_take_the_lead(self) -> int:
        """The fewest points that leave the current player first, and alone there."""
        return 0 if self.lead is None else max(1 - self.lead, 0)

    def turns_of(self, seat: int) -> tuple[Turn, ...]:
        return self._turns_by_seat[seat]

    @cached_property
    def _turns_by_seat(self) -> list[tuple[Turn, ...]]:
        found: list[list[Turn]] = [[] for _ in self.seats]
        for seat, turn in zip(self._seats_in_turn, self.turns, strict=False):
            found[seat].append(turn)
        return list(map(tuple, found))

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(self._card_after(self.turns_of(seat)) for seat in range(len(self.seats)))

    @property
    def card(self) -> Card:
        return self.cards[self.current]

    @cached_property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Equal totals share one, and someone who has left gets 0."""
        totals = [self.cards[seat].total for seat in self.playing]
        return tuple(
            0 if seat in self.left else 1 + sum(other > card.total for other in totals)
            for seat, card in enumerate(self.cards)
        )

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    def won(self, seat: int) -> bool:
        """A shared first place is a win for each, but a game played or ended alone is none."""
        return seat in self.winners and len(self.playing) > 1

    @property
    def wins(self) -> tuple[int, ...]:
        """By seat, in this run of rematches, this game included. Empty in a first game."""
        return tuple(wins + self.won(seat) for seat, wins in enumerate(self.earlier_wins))

    def holds_record(self, seat: int) -> bool:
        """Whether this card counts for averages and bests."""
        return self.over and not self.short and seat not in self.left

    @cached_property
    def last_scored(self) -> Scored | None:
        if not self.turns:
            return None
        seat, turn = self._seats_in_turn[-2], self.turns[-1]
        before, after = self._card_after(self.turns_of(seat)[:-1]), self.cards[seat]
        return Scored(
            seat,
            turn,
            after.written[turn.box],
            after.upper_bonus - before.upper_bonus,
            after.five_kind_bonus - before.five_kind_bonus,
            before.joker_matters(turn.dice),
        )

    @property
    def can_undo(self) -> bool:
        return self.just_finished or self.undo_seat is not None

    @property
    def just_finished(self) -> bool:
        """Whether an early finish ended the game with no further turn. Undo takes that back."""
        return self.short and len(self.order) == len(self.turns)

    @property
    def undo_seat(self) -> int | None:
        """The seat whose score `undo` would take back."""
        turn = self._last_persons_turn()
        return None if turn is None or self.rolls else self._seats_in_turn[turn]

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
        return self.edited(seats=tuple(seats))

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

    def _card_after(self, turns: Sequence[Turn]) -> Card:
        return Card(self.joker).fill_all(endings(turns))

    def _last_persons_turn(self) -> int | None:
        latest_first = reversed(range(len(self.turns)))
        return next((turn for turn in latest_first if not self.turns[turn].by_computer), None)

    def check_in_play(self) -> None:
        if self.over:
            raise IllegalMove("This game is over.")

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
