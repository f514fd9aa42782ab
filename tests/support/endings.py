"""Games played out one by one, each in its own state: what the chance of winning estimates."""

import numpy as np

from app.coach import states
from app.coach.endings import ways_of_turn
from app.coach.tables import table_for


def final_totals(card, games, seed):
    table, luck = table_for(card.joker), np.random.default_rng(seed)
    state, totals = np.repeat(states.of_card(card), games), np.full(games, card.total)
    for _ in range(13 - len(card.written)):
        distinct, column = np.unique(state, return_inverse=True)
        chances, ways = ways_of_turn(table, distinct, last=False)
        shares = np.cumsum(chances.T, axis=1)
        shares = shares / shares[:, -1:] + np.arange(len(distinct))[:, None]
        way = np.searchsorted(shares.ravel(), column + luck.random(games)) % len(chances)
        state, totals = ways.after[way, column], totals + ways.gain[way, column].astype(int)
    return totals


def shares_of_wins(totals):
    """Given each player's totals in the same games."""
    first = totals == np.max(totals, axis=0)
    return (first / first.sum(axis=0)).mean(axis=1)
