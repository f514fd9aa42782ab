"""A file's games as an earlier import may have stored them, with other answers in its preview."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from app.records.paper import PaperGame

Games = list[PaperGame]


def other_readings(
    games: Games, *, may_swap: bool, has_played: Callable[[str], bool]
) -> list[Games]:
    """Each has the same games in the same order. `may_swap` is about the day and the month."""
    changes: list[Callable[[Games], Games]] = [
        _with_dates_filled,
        partial(_only_players, has_played=has_played),
        *([_with_day_and_month_swapped] if may_swap else []),
    ]
    readings = [games]
    for change in changes:
        readings += [other for it in readings if (other := change(it)) != it]
    return readings[1:]


def _with_dates_filled(games: Games) -> Games:
    def filled(above: PaperGame, game: PaperGame) -> PaperGame:
        return game if game.ended_at else game._replace(ended_at=above.ended_at)

    return list(accumulate(games, filled))


def _only_players(games: Games, has_played: Callable[[str], bool]) -> Games:
    """Without the names that the shelf has never seen, which may be headings such as Table."""
    return [it._replace(cards=[card for card in it.cards if has_played(card.name)]) for it in games]


def _with_day_and_month_swapped(games: Games) -> Games:
    def swapped(game: PaperGame) -> PaperGame:
        if not (moment := game.ended_at) or moment.day > 12:
            return game
        return game._replace(ended_at=moment.replace(month=moment.day, day=moment.month))

    return list(map(swapped, games))
