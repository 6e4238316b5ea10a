"""Pearson's test of whether counts fit given chances, and how many trials it takes to tell."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

SIGNIFICANCE = 0.05
POWER = 0.8
# With fewer than this expected in some cell, the chi-square curve is a poor guide.
LEAST_EXPECTED = 5
SIMULATED_SAMPLES = 9_999
_MOST_TRIALS = 10**9
# Equal statistics can differ in their last digits, with the order of adding.
_NOISE = 1e-9

Chances = tuple[float, ...]


class Fit(NamedTuple):
    statistic: float
    freedom: int
    p_value: float
    simulated: bool

    @property
    def detected(self) -> bool:
        """False says only that no difference was detected, never that there is none."""
        return self.p_value < SIGNIFICANCE


def contributions(counts: Sequence[int], chances: Chances) -> list[float]:
    """Each cell's part of the statistic."""
    expected = [sum(counts) * chance for chance in chances]
    return [(seen - due) ** 2 / due for seen, due in zip(counts, expected, strict=True)]


def goodness_of_fit(counts: Sequence[int], chances: Chances) -> Fit:
    """The p-value is simulated when counts are small, and is the same each time."""
    trials, freedom = sum(counts), len(chances) - 1
    if not trials:
        raise ValueError("There is nothing to test without a trial.")
    statistic = sum(contributions(counts, chances))
    if trials * min(chances) >= LEAST_EXPECTED - _NOISE:
        return Fit(statistic, freedom, survival(statistic, freedom), False)
    samples = _simulated_statistics(trials, chances)
    as_large = len(samples) - bisect_left(samples, statistic - _NOISE)
    # The sample in hand counts as one more, which keeps the p-value above zero.
    return Fit(statistic, freedom, (as_large + 1) / (len(samples) + 1), True)


def survival(statistic: float, freedom: int) -> float:
    """The chance that a chi-square variable is at least this large."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    first, tail = (0.5, erfc(sqrt(half))) if freedom % 2 else (0.0, 0.0)
    return min(1.0, tail + sum(_poisson(first + term, half) for term in range(freedom // 2)))


@lru_cache
def critical_value(freedom: int) -> float:
    """The statistic above which a difference is detected."""
    low, high = 0.0, 10.0 * freedom + 100
    while high - low > _NOISE:
        middle = (low + high) / 2
        low, high = (middle, high) if survival(middle, freedom) > SIGNIFICANCE else (low, middle)
    return high


@lru_cache(maxsize=1024)
def power(true: Chances, assumed: Chances, trials: int) -> float:
    """The chance of detecting that the chances are not as assumed, by the noncentral chi-square."""
    freedom = len(assumed) - 1
    half_shift = trials * sum((t - a) ** 2 / a for t, a in zip(true, assumed, strict=True)) / 2
    if half_shift < _NOISE:
        return SIGNIFICANCE
    critical, missed = critical_value(freedom), 0.0
    for extra in range(round(critical) + 40):  # later terms miss too rarely to count
        missed += _poisson(extra, half_shift) * (1 - survival(critical, freedom + 2 * extra))
    return 1 - missed


@lru_cache
def trials_to_detect(true: Chances, assumed: Chances) -> int | None:
    """The fewest that detect it four times in five, or None if there is nothing to detect."""
    needed = bisect_left(range(_MOST_TRIALS), POWER, key=lambda n: power(true, assumed, n))
    return needed if needed < _MOST_TRIALS else None


def _poisson(count: float, mean: float) -> float:
    return exp(count * log(mean) - mean - lgamma(count + 1))


@lru_cache(maxsize=16)
def _simulated_statistics(trials: int, chances: Chances) -> list[float]:
    draw, cells, bounds = random.Random(trials), range(len(chances)), list(accumulate(chances))
    statistics = []
    for _ in range(SIMULATED_SAMPLES):
        seen = Counter(draw.choices(cells, cum_weights=bounds, k=trials))
        statistics.append(sum(contributions([seen[cell] for cell in cells], chances)))
    return sorted(statistics)
