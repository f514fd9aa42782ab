"""Dense, untidy evenings, played straight through the rules."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from app.coach.computer import play_turn
from app.game import changes, scorepad
from app.game.dice import FACES, POSITIONS
from app.game.errors import Refused
from app.game.scoring import BOXES
from app.game.seats import Kind, Seat
from tests.support.notation import table

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
WEIGHTS = {
    **{"turn": 12, "roll": 2, "write": 5, "undo": 4, "hint": 2, "amend": 2, "clear": 1},
    **{"join": 2, "leave": 2, "finish": 2, "play_on": 1, "reopen": 1},
    **{"hand_over": 2, "change_chairs": 3, "rematch": 5},
}


class Evening:
    """It keeps a tally of its own, by name, to hold the game's against."""

    def __init__(self, seed, mode, joker):
        self.rng = rng = random.Random(f"{seed} {mode.id} {joker}")
        names = NAMES[: rng.randint(mode.min_seats, 3)]
        self.game = table(*names, mode=mode, joker=joker, coach=True, real_dice=rng.random() < 0.5)
        self.earlier_wins = None
        self.made = Counter()
        for _ in range(rng.choice([0, 0, 11]) * len(names)):
            self.game = self.turn(self.game)

    def step(self):
        """Make one move that the rules allow."""
        while True:
            (name,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
            with suppress(Refused):
                if (after := getattr(self, name)(self.game)) != self.game:
                    self.game = after
                    self.made[name] += 1
                    return name

    @property
    def totals(self):
        cards = zip(self.game.seats, self.game.cards, strict=True)
        return {seat.name: card.total for seat, card in cards}

    @property
    def winners(self):
        stayed = {it.name for n, it in enumerate(self.game.seats) if n not in self.game.left}
        if not self.game.over or len(stayed) < 2:
            return set()
        return {it for it in stayed if self.totals[it] == max(map(self.totals.get, stayed))}

    @property
    def wins(self):
        """There is no tally in the first game."""
        if self.earlier_wins is None:
            return {}
        return {name: self.earlier_wins[name] + (name in self.winners) for name in self.totals}

    def dice(self, *_):
        rng = self.rng
        return (rng.choice(FACES),) * 5 if rng.random() < 0.25 else tuple(rng.choices(FACES, k=5))

    def seat(self):
        return self.rng.randrange(len(self.game.seats))

    def roll(self, game):
        if game.for_person().real_dice:
            return game.enter(self.dice())
        keep = self.rng.sample(POSITIONS, self.rng.randrange(5) if game.rolls else 0)
        return game.roll(self.dice, frozenset(keep))

    def turn(self, game):
        if game.computer_to_play:
            return play_turn(game, self.dice)
        while not game.rolls or (game.rolls_left and self.rng.random() < 0.4):
            game = self.roll(game)
        return game.score(self.rng.choice(list(game.offers)))

    def write(self, game):
        box = self.rng.choice(BOXES)
        points = self.rng.choice(scorepad.choices(game.card, box))
        return scorepad.write(game, box, points, alike=self.rng.random() < 0.2)

    def amend(self, game):
        seat = self.seat()
        box = self.rng.choice([*game.cards[seat].written] or BOXES)
        to = self.rng.choice([box, self.rng.choice(BOXES)])
        return scorepad.amend_dice(game, seat, box, self.dice(), to)

    def join(self, game):
        return changes.join(game, Seat(self.rng.choice(NAMES)))

    def leave(self, game):
        return changes.leave(game, self.seat())

    def reopen(self, game):
        return changes.bring_back(game, self.seat())

    def hand_over(self, game):
        seats, seat = list(game.seats), self.seat()
        kind = Kind.HUMAN if seats[seat].is_computer else self.rng.choice(list(Kind))
        seats[seat] = Seat(seats[seat].name, kind)
        return game.reseat(seats)

    def change_chairs(self, game):
        people = [seat for seat in game.seats if not seat.is_computer]
        self.rng.shuffle(people)
        return game.reseat([seat if seat.is_computer else people.pop() for seat in game.seats])

    def rematch(self, game):
        again = game.rematch()
        self.earlier_wins = (self.earlier_wins or Counter()) + Counter(self.winners)
        return replace(again, real_dice=self.rng.random() < 0.5)

    undo = staticmethod(lambda game: game.undo())
    hint = staticmethod(lambda game: game.with_hint())
    clear = staticmethod(scorepad.clear)
    finish = staticmethod(changes.finish)
    play_on = staticmethod(changes.play_on)
