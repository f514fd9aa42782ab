"""A game: what has happened in it, all that follows from that, and its moves."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from app.game.card import Card
from app.game.dice import NOTHING_HELD, POSITIONS, Dice, DiceSource, Held
from app.game.errors import IllegalMove
from app.game.modes import Mode
from app.game.roll_off import Throw, hold_roll_off
from app.game.scoring import BOXES, Box, Joker, Points
from app.game.seats import Kind, Seat, changed_chairs, check_no_swap, check_table, seat_named
from app.game.turn import MAX_ROLLS, Roll, Turn
from app.game.turn_order import next_seat, seats_in_turn
from app.game.words import Message

ROUNDS = len(BOXES)
ID_PATTERN = "[0-9a-f]{32}"

NO_SUCH_SEAT = Message("Nobody is playing in that seat.")
_ROLL_TO_HOLD = Message("Roll the dice before you hold any.")


def new_id() -> str:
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
    """A game never changes. Each move returns a new one, or raises IllegalMove.

    For example, `game.roll(source).score(Box.CHANCE)` is the game one turn later.
    """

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
    returning: frozenset[int] = frozenset()  # Those of them that will play in the rematch.
    order: tuple[int, ...] = ()  # The seat of each turn, up to the table's last change.
    agreed_rounds: int = 0  # The last round, if the table has agreed to finish early.
    earlier_wins: tuple[int, ...] = ()  # By seat, in the run of rematches before this game.
    undo_from: int = 0  # Undo stops at a turn that a person began and handed to the computer.
    hinted: frozenset[tuple[int, int]] = frozenset()  # The seat and round of each hinted turn.
    challenge: str = ""  # The id of the challenge that this card belongs to, if any.

    # Moves, and the checks that they share.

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
        game_id = new_id()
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
        fell = source(self.challenge or self.id, self._turn_number(), len(self.rolls))
        dice = tuple((self.dice if at in keep else fell)[at - 1] for at in POSITIONS)
        return self.moved(rolls=(*self.rolls, Roll(dice, keep)), held=keep)

    def hold(self, keep: Held) -> "Game":
        """Save the held dice. The revision stays, so that quick taps cannot outdate each other."""
        self._check_rolled(_ROLL_TO_HOLD)
        self._check_roll_left()
        if self.dice_are_entered:
            raise IllegalMove("This game uses real dice, so you hold them on the table.")
        return replace(self, held=keep)

    def with_hint(self) -> "Game":
        """The same game, once the person whose turn it is has seen a hint."""
        if not (self.coach and self.rolls) or self.computer_to_play:
            return self
        return replace(self, hinted=self.hinted | {(self.current, self.round)})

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
            return self.edited(agreed_rounds=0)
        if self.is_handed_in:
            raise IllegalMove("A finished card in a challenge is final.")
        turn = self._last_persons_turn()
        if turn is None or self.rolls:
            raise IllegalMove(
                "There is nothing to undo. A score can be undone only until the next roll."
            )
        return self.edited(
            turns=self.turns[:turn], rolls=self.turns[turn].rolls, order=self.order[: turn + 1]
        )

    def reseat(self, seats: Sequence[Seat]) -> "Game":
        """Rename seats, or hand them to the computer or back. Every card stays as it is.

        Until the first roll, people may change chairs too.
        """
        self.check_in_play()
        self.check_no_challenge()
        if len(seats) != len(self.seats):
            raise IllegalMove(
                "This game has %(seats)s seats, not %(sent)s.",
                seats=len(self.seats),
                sent=len(seats),
            )
        game = self._with_chairs(seats)
        check_table(self.mode, seats, game.left)
        handed_over = self.rolls and seats[self.current].is_computer
        undo_from = len(self.turns) if handed_over else self.undo_from
        return game.edited(seats=tuple(seats), undo_from=undo_from)

    def _with_chairs(self, seats: Sequence[Seat]) -> "Game":
        """The game after people change chairs. Each takes along their wins and their marks."""
        if self.turns or self.rolls:
            check_no_swap(self.seats, seats)
            return self
        moves = changed_chairs(self.seats, seats)
        chair = [moves.get(seat, seat) for seat in range(len(seats))]
        return replace(
            self,
            earlier_wins=tuple(
                wins for _, wins in sorted(zip(chair, self.earlier_wins, strict=False))
            ),
            left=frozenset(chair[seat] for seat in self.left),
            hinted=frozenset((chair[seat], round_) for seat, round_ in self.hinted),
            first=chair[self.first] if self.roll_off else self.first,
            roll_off=tuple(throw._replace(seat=chair[throw.seat]) for throw in self.roll_off),
        )

    def rematch(self) -> "Game":
        """A new game at the same table under the same rules, which the next player starts.

        Whoever had left still sits out, unless they are `returning`.
        """
        if not self.over:
            raise IllegalMove("Finish this game before the rematch.")
        left = self.left - self.returning
        return Game(
            new_id(),
            self.mode,
            self.joker,
            self.seats,
            first=next_seat([0] * len(self.seats), self.first + 1, left),
            coach=self.coach,
            real_dice=self.real_dice,
            left=left,
            earlier_wins=self.wins or tuple(int(self.won(seat)) for seat in range(len(self.seats))),
        )

    def table_only(self) -> "Game":
        """Only the players, options and earlier wins, which outlast a game that is thrown away."""
        game = Game(self.id, self.mode, self.joker, self.seats, earlier_wins=self.earlier_wins)
        return replace(game, coach=self.coach, real_dice=self.real_dice)

    def in_place_of(self, other: "Game") -> "Game":
        """This new game, with the earlier wins that its players had in `other`, a discarded one."""
        seats = [seat_named(other.seats, seat.name) for seat in self.seats]
        if not other.earlier_wins or set(seats) == {None} or self.alone:
            return self
        wins = (0 if seat is None else other.earlier_wins[seat] for seat in seats)
        return replace(self, earlier_wins=tuple(wins))

    def with_coach(self, coach: bool) -> "Game":
        self.check_in_play()
        self.check_no_challenge()
        return self.edited(coach=coach)

    def as_it_stood(self, turn: int, rolls: int) -> "Game":
        """The game in the middle of an earlier turn, so that a person can choose again.

        `turn` counts from 0, and `rolls` is how many of that turn's rolls have been made.
        """
        made = self.turns[turn].rolls[:rolls]
        seats = tuple(each._replace(kind=Kind.HUMAN) for each in self.seats)
        game = replace(self, seats=seats, turns=self.turns[:turn], rolls=made, held=made[-1].kept)
        if turn >= len(self.order):
            return game
        # The record does not say how the table stood before its last change, so such a turn is
        # taken as one of a full game, in which nobody has left.
        return replace(game, order=self.order[: turn + 1], left=frozenset(), agreed_rounds=0)

    def with_id(self, game_id: str) -> "Game":
        return self if game_id == self.id else replace(self, id=game_id)

    def moved(self, **changes: Any) -> "Game":
        """The game after a move that plays on. The move has done its own checks."""
        return replace(self, revision=self.revision + 1, **changes)

    def edited(self, **changes: Any) -> "Game":
        """The game after a change that is not simply playing on, such as an undo or a new name."""
        return self.moved(edits=self.edits + 1, **changes)

    def _turn_number(self) -> int:
        """The number by which this turn's dice fall.

        It is counted as if nobody had joined or left, so that no such change deals anyone new dice.
        """
        seat, starters = self.current, len(self.seats) - self.latecomers
        if seat < starters:
            return self.played[seat] * starters + (seat - self.first) % starters
        return seat * ROUNDS + self.played[seat]

    def check_in_play(self) -> None:
        if self.over:
            raise IllegalMove("This game is over.")

    def check_no_challenge(self) -> None:
        if self.challenge:
            raise IllegalMove(
                "In a challenge, you play all thirteen rounds alone and with no help."
            )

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
        """This game, unchanged. Raises IllegalMove if it is the computer's turn."""
        if self.computer_to_play:
            raise IllegalMove("It is the computer’s turn. Let it play first.")
        return self

    def check_real_dice(self) -> None:
        self.check_in_play()
        if not self.dice_are_entered:
            raise IllegalMove("These are not real dice, so there is nothing to enter. Tap Roll.")

    # How the game stands.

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
        """How many rounds the game has. Someone who comes back can be past the agreed round."""
        return max(self.agreed_rounds, self.furthest) if self.finishing else ROUNDS

    @property
    def finishing(self) -> bool:
        """Whether the table has agreed to finish early."""
        return bool(self.agreed_rounds)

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
    def next_person(self) -> int | None:
        """The seat of the person who is to play, once any computers before them have."""
        if not self.computer_to_play:
            return None if self.over else self.current
        turns = len(self.turns) + sum(self.rounds - self.played[seat] for seat in self.playing)
        order = seats_in_turn(turns, len(self.seats), self.first, self.left, self.order)
        return next((seat for seat in order[len(self.turns) :] if seat in self.people), None)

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
        """The current player's share of the win if they ended on this total. A tie splits it."""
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

    def computer_played(self, seat: int) -> bool:
        """Whether the computer played any turn of this card, which makes it the computer's."""
        return any(turn.by_computer for turn in self.turns_of(seat))

    def hinted_rounds(self, seat: int) -> frozenset[int]:
        return frozenset(round_ for its, round_ in self.hinted if its == seat)

    def own_rounds(self, seat: int) -> frozenset[int]:
        """The rounds that a person played with no hint. Only those show how well they play."""
        turns = enumerate(self.turns_of(seat), 1)
        return frozenset(it for it, turn in turns if not turn.by_computer) - self.hinted_rounds(
            seat
        )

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
        """Whether this seat won. A shared first place counts, but a game played alone does not."""
        return seat in self.winners and not self.alone

    @property
    def alone(self) -> bool:
        """Whether only one seat plays, so that there is nobody to beat."""
        return len(self.playing) == 1

    @property
    def wins(self) -> tuple[int, ...]:
        """Each seat's wins in this run of rematches, this game included. Empty in a first game."""
        return tuple(wins + self.won(seat) for seat, wins in enumerate(self.earlier_wins))

    def holds_record(self, seat: int) -> bool:
        """Whether this card counts for averages and bests."""
        unaided = not (self.computer_played(seat) or self.hinted_rounds(seat))
        return self.over and not self.short and seat not in self.left and unaided

    @cached_property
    def last_scored(self) -> Scored | None:
        return self.scored(len(self.turns) - 1) if self.turns else None

    def scored(self, nth: int) -> Scored:
        """The nth scored turn, from 0, with the points and bonuses that it added."""
        seat, turn = self._seats_in_turn[nth], self.turns[nth]
        before = self.card_after(self.turns_of(seat)[: self._seats_in_turn[:nth].count(seat)])
        points = self.cards[seat].written[turn.box]
        bonuses = before.bonuses(turn.dice, turn.box)
        return Scored(
            seat, turn, points, bonuses.upper, bonuses.five_kind, before.joker_matters(turn.dice)
        )

    @property
    def is_handed_in(self) -> bool:
        """Whether it is a challenge's finished card. Its player may now see the others' dice."""
        return bool(self.challenge) and self.over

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
        return (
            None if turn is None or self.rolls or self.is_handed_in else self._seats_in_turn[turn]
        )

    def card_after(self, turns: Sequence[Turn]) -> Card:
        return _card_after(self.joker, tuple(turns))

    def _last_persons_turn(self) -> int | None:
        latest_first = reversed(range(self.undo_from, len(self.turns)))
        return next((turn for turn in latest_first if not self.turns[turn].by_computer), None)


@lru_cache(maxsize=1024)  # A move changes one card at most, and the others need not be added again.
def _card_after(joker: Joker, turns: tuple[Turn, ...]) -> Card:
    return Card(joker).fill_all([(turn.dice, turn.box) for turn in turns])
