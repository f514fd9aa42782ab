"""The geometry of line charts. Templates draw them as inline SVG."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mean
from typing import TYPE_CHECKING, Self

from app.game.game import Game

if TYPE_CHECKING:
    from app.coach.review import Review


def polyline(values: Sequence[float], width: float, height: float, low: float, high: float) -> str:
    """SVG points that spread the values across the width, with `high` at the top."""
    step, span = width / max(len(values) - 1, 1), high - low or 1
    return " ".join(
        f"{index * step:.1f},{(high - value) / span * height:.1f}"
        for index, value in enumerate(values)
    )


class Chart:
    """A line for each seat on one scale, each with room for a label at its end."""

    width = 220
    label_size = 23

    def __init__(
        self, lines: Mapping[int, Sequence[float]], scale: range, rounds: Sequence[int]
    ) -> None:
        """`rounds` has the step at which each round ended, from the start."""
        self.figures, self.rounds = lines, rounds
        self.height = max(170, self.label_size * len(lines))
        self._low, self._high = scale[0], scale[-1]
        self.ticks = {tick: self.y(tick) for tick in scale}
        self.lines = {
            seat: polyline(line, self.x(len(line) - 1), self.height, self._low, self._high)
            for seat, line in lines.items()
        }
        ends = self._spread([self.y(line[-1]) for line in lines.values()])
        self.labels = dict(zip(lines, ends, strict=True))

    @classmethod
    def of_chances(cls, game: Game, by_turn: Sequence[Sequence[float]]) -> Self:
        """A chart of each player's chance of winning after every turn."""
        played, starts = Counter[int](), dict[int, int]()
        for turn, seat in enumerate(game.seats_of_turns):
            starts.setdefault(played[seat], turn)
            played[seat] += 1
        lines = {seat: [100 * moment[seat] for moment in by_turn] for seat in game.playing}
        return cls(lines, range(0, 101, 25), [*starts.values(), len(game.turns)])

    @classmethod
    def of_totals(cls, game: Game, reviews: Sequence["Review"]) -> Self:
        lines = {seat: reviews[seat].expected for seat in game.playing}
        least, most = min(map(min, lines.values())), max(map(max, lines.values()))
        return cls(lines, _round_scale(least, most), range(game.rounds + 1))

    def x(self, step: int) -> float:
        return round(self.width * step / self.rounds[-1], 1)

    def y(self, value: float) -> float:
        return round((self._high - value) / (self._high - self._low) * self.height, 1)

    def _spread(self, ends: list[float]) -> list[float]:
        """Heights as near to the lines' ends as they can be without overlapping."""
        floor = 0.0
        for rank, line in enumerate(sorted(range(len(ends)), key=ends.__getitem__)):
            ceiling = self.height - self.label_size * (len(ends) - 1 - rank)
            ends[line] = round(min(max(ends[line], floor), ceiling), 1)
            floor = ends[line] + self.label_size
        return ends


class TotalsChart:
    """A dot for each of one person's games, in order, and a line for their recent average."""

    width, height = 280, 150
    smoothed_over = 10  # Games.
    _MOST_DOTS = 400

    def __init__(self, totals: Sequence[int]) -> None:
        self._scale = scale = _round_scale(min(totals), max(totals))
        self.ticks = {tick: self._y(tick) for tick in scale}
        step, every = self.width / max(len(totals) - 1, 1), len(totals) // self._MOST_DOTS + 1
        shown = sorted({*range(0, len(totals), every), len(totals) - 1})
        self.dots = [(round(nth * step, 1), self._y(totals[nth])) for nth in shown]
        averages = (mean(totals[max(nth + 1 - self.smoothed_over, 0) : nth + 1]) for nth in shown)
        self.line = " ".join(
            f"{x},{self._y(it)}" for (x, _), it in zip(self.dots, averages, strict=True)
        )
        last = len(totals) - 1
        self.labelled = [("start", 0, 0), ("end", self.width, last)]
        """The games whose dates stand under the chart, each with its text's anchor and its x."""
        if last >= self.smoothed_over:
            self.labelled.insert(1, ("middle", round(last // 2 * step), last // 2))

    def _y(self, value: float) -> float:
        return round(
            (self._scale[-1] - value) / (self._scale[-1] - self._scale[0]) * self.height, 1
        )


def _round_scale(least: float, most: float) -> range:
    """About five round figures that reach over these two."""
    step = next((each for each in (10, 25, 50, 100) if most - least <= 5 * each), 250)
    low = math.floor(least / step) * step
    return range(low, max(math.ceil(most / step) * step, low + step) + 1, step)
