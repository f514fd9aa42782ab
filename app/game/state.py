"""How a game stands: what has happened in it, and all that follows from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from app.game.card import Card
from app.game.dice import NOTHING_HELD, Dice, Held
from app.game.modes import Mode
from app.game.roll_off import Throw
from app.game.scoring import BOXES, Box, Joker, Points
from app.game.seats import Seat
from app.game.turn import MAX_ROLLS, Roll, Turn, endings
from app.game.turn_order import seats_in_turn

ROUNDS = len(BOXES)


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
class State:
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
    undo_from: int = 0  # Undo stops at a turn that a person began and handed to the computer.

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
    def people(self) -> list[int]:
        """The seats at which a person is playing."""
        return [seat for seat in self.playing if not self.seats[seat].is_computer]

    @property
    def last_round(self) -> bool:
        return self.round >= self.rounds and not self.over

    @property
    def last_turn(self) -> bool:
        """Whether the current player's score will end the game."""
        others = (self.played[seat] for seat in self.playing if seat != self.current)
        return self.last_round and all(turns >= self.rounds for turns in others)

    def share_of_win(self, total: int) -> float:
        """For the current player, if the game ended with that total on their card."""
        others = self._others_totals
        return (total >= max(others, default=0)) / (1 + others.count(total))

    @property
    def lead(self) -> int | None:
        """The current player's total less the best of the others', if there are others."""
        others = self._others_totals
        return self.card.total - max(others) if others else None

    @property
    def _others_totals(self) -> list[int]:
        return [self.cards[seat].total for seat in self.playing if seat != self.current]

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
        return tuple(self.card_after(self.turns_of(seat)) for seat in range(len(self.seats)))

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
        before, after = self.card_after(self.turns_of(seat)[:-1]), self.cards[seat]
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

    def card_after(self, turns: Sequence[Turn]) -> Card:
        return Card(self.joker).fill_all(endings(turns))

    def _last_persons_turn(self) -> int | None:
        latest_first = reversed(range(self.undo_from, len(self.turns)))
        return next((turn for turn in latest_first if not self.turns[turn].by_computer), None)
