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
        self.totals = cache(self.totals)
        self._totals_of = cache(self._totals_of)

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

    def totals(self, kept=(), rolls_left=3):
        """The chance of each final total after that keep. Of equal moves it takes the plainest."""
        found, outcomes = Counter(), throws(5 - len(kept))
        for fell, ways in outcomes.items():
            for total, chance in self._totals_of(
                tuple(sorted(kept + fell)), rolls_left - 1
            ).items():
                found[total] += chance * ways / outcomes.total()
        return found

    def _totals_of(self, dice, rolls_left):
        best = self.roll(dice, rolls_left) - 1e-9
        for box in self.card.offers(dice):
            if self.box(dice, box) >= best:
                return {self.card.fill(dice, box).total: 1}
        keeps = (kept for size in range(4, -1, -1) for kept in combinations(dice, size))
        return self.totals(
            next(it for it in keeps if self.keep(it, rolls_left) >= best), rolls_left
        )


class SlowWinner(SlowSolver):
    """Chances of winning with the game's last turn, against these totals."""

    def __init__(self, card, others):
        super().__init__(card)
        self.others = others

    def box(self, dice, box):
        totals = [self.card.fill(dice, box).total, *self.others]
        return (totals[0] == max(totals)) / totals.count(max(totals))
