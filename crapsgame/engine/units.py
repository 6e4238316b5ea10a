"""Proper units: the stakes that pay without breakage, such as $6 on a place 6."""

from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm

from .decisions import Verdict
from .dice import DISTINCT_THROWS
from .limits import Limits
from .outcome import Outcome
from .rules import Rules
from .state import GameState


@lru_cache(maxsize=4096)
def winning_ratios(rules: Rules, outcome: Outcome, point: int) -> dict[int, Fraction]:
    """What each total that can win this bet pays, when the point is as given."""
    decided = ((t.total, outcome.decide(rules, GameState(point), t)) for t in DISTINCT_THROWS)
    return {total: each.ratio for total, each in decided if each.verdict is Verdict.WON}


@lru_cache(maxsize=4096)
def unit(rules: Rules, limits: Limits, outcome: Outcome, point: int) -> int:
    """Multiples of this win whole dollars, or whole coins at a table whose minimum has cents."""
    coin = gcd(100, limits.minimum_for(outcome))
    ratios = winning_ratios(rules, outcome, point).values()
    return coin * lcm(*(ratio.denominator for ratio in ratios))


@lru_cache(maxsize=4096)
def proper_stake(rules: Rules, limits: Limits, outcome: Outcome, point: int, cents: int = 0) -> int:
    """The least stake that is at least `cents`, meets the minimum and pays evenly.

    Where the maximum leaves no room for that, it is the uneven stake that fits.
    """
    step = unit(rules, limits, outcome, point)
    wanted = max(cents, limits.minimum_for(outcome))
    proper = -(-wanted // step) * step
    most = limits.maximum_for(outcome)
    return wanted if most is not None and proper > most else proper
