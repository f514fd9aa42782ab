"""The chance of each final total, from any card. docs/solver.md has the method."""

from collections.abc import Sequence

import numpy as np

from app.coach import states as st
from app.coach.endings import Floats, gathered, ways_of_turn
from app.coach.solver import Table
from app.coach.states import Ints
from app.coach.tables import table_for
from app.game.card import Card
from app.game.game import ROUNDS
from app.game.scoring import UPPER_BONUS, UPPER_TARGET

TOTALS = 2048  # More than any card can hold.

_GAMES = 3072  # Played out from each card.
# How many groups they go in, up to so many turns from the end. Fewer turns make lumpier totals.
_GROUPS = {7: 128, 9: 64, ROUNDS: 32}
_FINE_GROUPS = 512
_PROSPECTS = 4  # Steps between no chance of the upper bonus and a sure one.


def final_totals(cards: Sequence[Card], turns: Sequence[int], fine: Sequence[bool]) -> Floats:
    """The chance of each total, with a row for each card, after so many more turns.

    It is exact for one turn or none. A `fine` row costs more, and is needed against a rival whose
    own total is nearly settled.
    """
    table, left = table_for(cards[0].joker), np.array(turns)
    states = np.concatenate([st.of_card(card) for card in cards])
    totals = np.array([card.total for card in cards])
    found = np.zeros((len(cards), TOTALS))
    found[left == 0, totals[left == 0]] = 1
    if (last := left == 1).any():
        chances, ways = ways_of_turn(table, states[last], last=True)
        reached = totals[last] + np.maximum(ways.gain, 0).astype(int)
        found[last] = gathered(chances, reached, TOTALS).T
    usual = np.select([left <= most for most in _GROUPS], list(_GROUPS.values()))
    counts = np.where(fine, _FINE_GROUPS, usual)
    for count in np.unique(counts):
        if (these := (counts == count) & (left > 1)).any():
            groups = np.repeat(states[these, None], count, axis=1)
            gained = _play_out(table, groups, left[these]).T
            reached = np.clip(totals[these] + gained, 0, TOTALS - 1)
            found[these] = gathered(np.ones(reached.shape), reached, TOTALS).T
    found /= found.sum(axis=1, keepdims=True)
    return found


def _play_out(table: Table, groups: Ints, turns: Ints) -> Ints:
    """Play the games on to their end, and give the points that each gains.

    `groups` has a row for each card, with the state of each of its groups of games.
    """
    gained = np.zeros((len(groups), _GAMES), np.float32)
    for left in range(turns.max(), 0, -1):
        playing = turns >= left
        gains, after = _deal(table, groups[playing], left)
        gained[playing] += gains
        if left > 1:
            groups[playing], gained[playing] = _regroup(
                table, after, gained[playing], groups.shape[1], left - 1
            )
    return np.rint(gained).astype(np.intp)


def _deal(table: Table, groups: Ints, left: int) -> tuple[Floats, Ints]:
    """Play one turn of every game, and give each one's gain and next state.

    Within a group, each way of ending the turn comes up in its true share.
    """
    luck = np.random.default_rng(left)  # The same for every card, so that equal cards tie.
    cards, count = groups.shape
    size = _GAMES // count
    states, column = np.unique(groups.ravel(), return_inverse=True)
    chances, ways = ways_of_turn(table, states, last=left == 1)
    shares = np.cumsum(chances.T, axis=1)
    shares = (shares / shares[:, -1:] * size)[column].reshape(cards, count, -1)
    shares += luck.permutation(count)[:, None] / count  # So that not every group rounds alike.
    times = np.diff(shares.astype(np.intp), prepend=0).ravel()
    group, way = np.divmod(np.repeat(np.arange(len(times)), times), len(chances))
    cells = (way * len(states) + column[group]).reshape(-1, size)[:, luck.permutation(size)]
    return ways.gain.take(cells).reshape(cards, -1), ways.after.take(cells).reshape(cards, -1)


def _regroup(
    table: Table, states: Ints, gained: Floats, count: int, turns: int
) -> tuple[Ints, Floats]:
    """Sort the games into groups of like states, each of which goes on from its middle one.

    Each game is paid what that change of state is worth. The upper bonus is left out of that, since
    it is all or nothing, and paying a part of it would blur the totals.
    """
    plain = table.to_come(st.with_upper_sum(states, UPPER_TARGET))
    prospect = np.rint((table.to_come(states) - plain) / UPPER_BONUS * _PROSPECTS).astype(np.intp)
    five_kind = st.is_filled(states, st.FIVE_KIND) * 1 + st.earns_bonus(states)
    order = np.argsort((five_kind * (_PROSPECTS + 1) + prospect) * st.COUNT + states, kind="stable")
    order += np.arange(len(order))[:, None] * _GAMES
    states, gained, plain = states.take(order), gained.take(order), plain.take(order)
    size = _GAMES // count
    middle = slice(size // 2, None, size)
    owed = plain - np.repeat(plain[:, middle], size, axis=1)
    open_boxes = ROUNDS - np.bitwise_count(st.filled_boxes(states[:, :1]))
    return states[:, middle], gained + owed * turns / open_boxes
