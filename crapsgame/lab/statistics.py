"""Intervals for estimates. All are 95% intervals."""

from functools import lru_cache
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)
# Student's t where the series in `t_95` is too rough, by degrees of freedom.
_SMALL_T_95 = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}


class Interval(NamedTuple):
    low: float
    high: float

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high


def wilson(successes: int, trials: int) -> Interval:
    """The interval for a proportion. It stays within 0 to 1, and is sound for small counts."""
    if not 0 <= successes <= trials or not trials:
        raise ValueError(f"{successes} out of {trials} is not a proportion.")
    squared = Z_95**2
    centre = (successes + squared / 2) / (trials + squared)
    reach = (
        Z_95 * sqrt(successes * (trials - successes) / trials + squared / 4) / (trials + squared)
    )
    return Interval(
        centre - reach if successes else 0.0, centre + reach if successes < trials else 1.0
    )


@lru_cache(maxsize=1024)
def t_95(freedom: int) -> float:
    """Student's t, to three decimals, from its expansion about the normal."""
    if freedom in _SMALL_T_95:
        return _SMALL_T_95[freedom]
    z = Z_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / float(freedom) ** power for power, term in enumerate(terms, 1))


def mean_interval(mean: float, deviation: float, count: int) -> Interval | None:
    """From a sample's mean and standard deviation. One value says nothing of its own spread."""
    if count < 2:
        return None
    reach = t_95(count - 1) * deviation / sqrt(count)
    return Interval(mean - reach, mean + reach)


def log_spaced(last: int, per_decade: int = 25) -> list[int]:
    """Counts from 1 to `last`, evenly spread on a logarithmic axis."""
    steps = range(len(str(last)) * per_decade)
    return sorted({min(last, round(10 ** (step / per_decade))) for step in steps} | {last})
