"""The geometry of line charts. Templates draw them as inline SVG."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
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
        """A round ends where the first player begins the next."""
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
        step = next((each for each in (10, 25, 50, 100) if most - least <= 5 * each), 250)
        low, high = math.floor(least / step) * step, math.ceil(most / step) * step
        return cls(lines, range(low, high + 1, step), range(game.rounds + 1))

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
