"""Line charts as plain SVG coordinates, since plotly is too heavy for a player's phone."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# The template's viewBox. It is stretched to fit, and the labels are HTML, so they stay legible.
SIZE = 1000
_STEPS_WANTED = 4


@dataclass(frozen=True)
class Plot:
    lines: dict[str, str]  # a polyline's `points`, by name
    ticks: list[tuple[int, int]]  # cents and their y, from the top


def plot(x: Sequence[int], series: Mapping[str, Sequence[float]]) -> Plot:
    """`x` rises from 0, and the series are in cents."""
    values = [value for line in series.values() for value in line]
    step = _round_step((max(values) - min(values)) / _STEPS_WANTED)
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)

    def y_of(cents: float) -> int:
        return round(SIZE * (high - cents) / (high - low))

    def points(line: Sequence[float]) -> str:
        pairs = zip(x, line, strict=True)
        return " ".join(f"{round(SIZE * at / x[-1])},{y_of(cents)}" for at, cents in pairs)

    ticks = [(cents, y_of(cents)) for cents in range(high, low - 1, -step)]
    return Plot({name: points(line) for name, line in series.items()}, ticks)


def _round_step(least_cents: float) -> int:
    """1, 2 or 5 times a power of ten, and at least a dollar."""
    power: int = 10 ** math.floor(math.log10(max(least_cents, 100)))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least_cents)
