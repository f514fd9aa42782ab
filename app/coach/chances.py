"""The chance of finishing first, if everyone plays on perfectly for points. Ties are split."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from app.coach.endings import Floats
from app.coach.totals import final_totals
from app.game.card import Card
from app.game.game import Game

_FAR_BEHIND = 4  # Turns, as for a latecomer.
_ALMOST = 1e-4  # How near to 0 or 1 an estimate may come.


@lru_cache(maxsize=64)  # Each device of a shared game asks.
def chances_now(game: Game) -> tuple[float, ...]:
    """Each seat's chance of winning, between turns. It is 0 or 1 only when that is certain."""
    return tuple(_chances(game, [game.played])[0])


def chances_by_turn(game: Game) -> list[list[float]]:
    """`chances_now` at the start and after each turn, among those who are playing now."""
    played = [0] * len(game.seats)
    moments = [tuple(played)]
    for seat in game.seats_of_turns:
        played[seat] += 1
        moments.append(tuple(played))
    return _chances(game, moments)


def deciding_turn(game: Game, by_turn: Sequence[Sequence[float]]) -> int:
    """The turn, from 0, that raised the winner's chance the most. For a tie, the last."""
    if game.winners[1:]:
        return len(game.turns) - 1
    return int(np.argmax(np.diff([moment[game.winners[0]] for moment in by_turn])))


def _chances(game: Game, moments: Sequence[Sequence[int]]) -> list[list[float]]:
    """Each seat's chance of winning at each moment. A moment is each seat's number of turns."""
    wanted = sorted({(seat, moment[seat]) for moment in moments for seat in game.playing})
    cards = [game.card_after(game.turns_of(seat)[:turns]) for seat, turns in wanted]
    behind = {
        (seat, moment[seat])
        for moment in moments
        for seat in game.playing
        if moment[seat] + _FAR_BEHIND <= max(moment[other] for other in game.playing)
    }
    left = [game.rounds - turns for _, turns in wanted]
    totals = final_totals(cards, left, fine=[each in behind for each in wanted])
    card_of = dict(zip(wanted, cards, strict=True))
    reached = np.flatnonzero(totals.any(axis=0))
    totals_of = dict(zip(wanted, totals[:, reached], strict=True))
    found = np.zeros((len(moments), len(game.seats)))
    for row, moment in zip(found, moments, strict=True):
        firsts = _firsts(np.array([totals_of[seat, moment[seat]] for seat in game.playing]))
        left = [game.rounds - moment[seat] for seat in game.playing]
        if max(left) > 1:
            firsts = _no_surer_than_known(
                firsts, [card_of[it, moment[it]] for it in game.playing], left
            )
        row[game.playing] = firsts / firsts.sum()
    shares: list[list[float]] = found.tolist()
    return shares


def _no_surer_than_known(firsts: Floats, cards: list[Card], left: list[int]) -> Floats:
    """Keep a chance above 0 for any card that can still catch up, however unlikely that is."""
    lead = max(card.total for card in cards)
    can_win = [it.total + it.most_in(turns) >= lead for it, turns in zip(cards, left, strict=True)]
    return np.where(can_win, np.maximum(firsts, _ALMOST), 0)


def _firsts(totals: Floats) -> Floats:
    """Each player's chance of finishing first, given their chance of each total in rising order.

    Splitting a tie is the same as giving everyone a random fraction of a point more. Over that
    fraction, the chance of being above all others is a polynomial, which Gauss's rule sums exactly.
    """
    points, weights = _fractions(len(totals))
    below = (np.cumsum(totals, axis=1) - totals)[..., None] + totals[..., None] * points
    others = [np.delete(below, seat, axis=0).prod(axis=0) @ weights for seat in range(len(totals))]
    firsts: Floats = (totals * others).sum(axis=1)
    return firsts


@lru_cache
def _fractions(players: int) -> tuple[Floats, Floats]:
    points, weights = np.polynomial.legendre.leggauss(players // 2 + 1)
    return (points + 1) / 2, weights / 2
