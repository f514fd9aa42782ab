"""What perfect play scores in each box, on average. docs/solver.md has the method."""

from functools import cache

import numpy as np

from app.coach import states as st
from app.coach.endings import BOX_OF_WAY, IS_FIVE_ALIKE, Floats, ways_of_turn
from app.coach.tables import table_for
from app.game.card import Card
from app.game.scoring import BOXES, FIVE_KIND_BONUS, UPPER_BONUS, UPPER_TARGET, Joker

_GAMES = 4096


@cache
def perfect_averages(joker: Joker) -> dict[str, float]:
    """Perfect's average in each box, and in `upper_bonus` and `five_kind_bonus`."""
    table, sums = table_for(joker), np.zeros(len(BOXES) + 2)
    states, shares, luck = st.of_card(Card(joker)), np.ones(1), np.random.default_rng(0)
    for _ in BOXES:
        chances, (gain, after) = ways_of_turn(table, states, last=False)
        chances = chances * shares
        reaches = (st.upper_sum(after) >= UPPER_TARGET) & (st.upper_sum(states) < UPPER_TARGET)
        upper = UPPER_BONUS * reaches
        five_kind = FIVE_KIND_BONUS * (IS_FIVE_ALIKE[:, None] & st.earns_bonus(states))
        in_boxes = np.bincount(BOX_OF_WAY, (chances * (gain - upper - five_kind)).sum(axis=1))
        sums += [*in_boxes, (chances * upper).sum(), (chances * five_kind).sum()]
        states, shares = _sample(after.ravel(), chances.ravel(), luck)
    return dict(zip((*BOXES, "upper_bonus", "five_kind_bonus"), sums.tolist(), strict=True))


def _sample(states: st.Ints, chances: Floats, luck: np.random.Generator) -> tuple[st.Ints, Floats]:
    """A stratified sample of the next states, and the share of the games that each has."""
    order = np.argsort(states, kind="stable")
    so_far = np.cumsum(chances[order])
    picks = (np.arange(_GAMES) + luck.random(_GAMES)) / _GAMES * so_far[-1]
    found, games = np.unique(states[order][np.searchsorted(so_far, picks)], return_counts=True)
    return found, games / _GAMES
