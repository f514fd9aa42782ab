"""A solver that is too slow for a whole game, and too plain to be wrong."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from app.game.dice import FACES


@cache
def throws(dice):
    return Counter(tuple(sorted(faces)) for faces in product(FACES, repeat=dice))


class SlowSolver:
    """Expected final totals for one card's turn."""

    def __init__(self, card, seen=None):
        self.card = card
        self.seen = {} if seen is None else seen
        self.keep = cache(self.keep)
        self.roll = cache(self.roll)

    def start(self):
        return self.card.total if len(self.card.written) == 13 else self.keep((), 3)

    def box(self, dice, box):
        after = self.card.fill(dice, box)
        state = (frozenset(after.written), after.upper_sum, after.written.get("five_kind"))
        if state not in self.seen:
            self.seen[state] = SlowSolver(after, self.seen).start() - after.total
        return after.total + self.seen[state]

    def keep(self, kept, rolls_left):
        outcomes = throws(5 - len(kept))
        worths = (
            ways * self.roll(tuple(sorted(kept + fell)), rolls_left - 1)
            for fell, ways in outcomes.items()
        )
        return sum(worths) / outcomes.total()

    def roll(self, dice, rolls_left):
        worths = [self.box(dice, box) for box in self.card.offers(dice)]
        if rolls_left:
            keeps = {kept for size in range(5) for kept in combinations(dice, size)}
            worths += [self.keep(kept, rolls_left) for kept in keeps]
        return max(worths)
