"""The geometry of line charts. Templates draw them as inline SVG."""

import math
from collections.abc import Sequence


def polyline(values: Sequence[float], width: float, height: float, low: float, high: float) -> str:
    """SVG points that spread the values across the width, with `high` at the top."""
    step, span = width / max(len(values) - 1, 1), high - low or 1
    return " ".join(
        f"{index * step:.1f},{(high - value) / span * height:.1f}"
        for index, value in enumerate(values)
    )


class Chart:
    """Several lines on one scale, each with room for a label at its end."""

    width = 230
    label_size = 23

    def __init__(self, lines: Sequence[Sequence[float]]) -> None:
        self.height = max(170, self.label_size * len(lines))
        least, most = min(map(min, lines)), max(map(max, lines))
        step = next((each for each in (10, 25, 50, 100) if most - least <= 5 * each), 250)
        low, high = math.floor(least / step) * step, math.ceil(most / step) * step
        self.ticks = {
            tick: round((high - tick) / (high - low) * self.height, 1)
            for tick in range(low, high + 1, step)
        }
        self.steps = max(map(len, lines)) - 1
        self.lines = [
            polyline(line, self.width * (len(line) - 1) / self.steps, self.height, low, high)
            for line in lines
        ]
        self.labels = self._spread(
            [(high - line[-1]) / (high - low) * self.height for line in lines]
        )

    def _spread(self, ends: list[float]) -> list[float]:
        """Heights as near to the lines' ends as they can be without overlapping."""
        floor = 0.0
        for rank, line in enumerate(sorted(range(len(ends)), key=ends.__getitem__)):
            ceiling = self.height - self.label_size * (len(ends) - 1 - rank)
            ends[line] = round(min(max(ends[line], floor), ceiling), 1)
            floor = ends[line] + self.label_size
        return ends
