"""The stake that a strategy's wish comes to, under a table's rules and limits."""

from dataclasses import dataclass
from functools import lru_cache

from crapsgame.engine import Bet, Limits, Outcome, Rules
from crapsgame.engine.bet import COMMISSION_PERCENT
from crapsgame.engine.kinds import WITH_COMMISSION
from crapsgame.engine.units import unit, winning_ratios

# Keeps every sum of the fast path within 64 bits at a table without a maximum.
MAX_STAKE = 10**10


@dataclass(frozen=True)
class Sizing:
    outcome: Outcome
    least: int
    most: int
    step: int  # stakes that are multiples of this pay evenly
    up_front: bool  # whether a commission is paid with the stake

    def stake_for(self, cents: int) -> int:
        """Raised to the minimum and to a stake that pays evenly, then cut to the maximum."""
        if not cents:
            return 0
        return min(self.most, -(-max(cents, self.least) // self.step) * self.step)

    @property
    def smallest(self) -> int:
        return self.least if self.outcome.flat else self.stake_for(1)

    @property
    def price_percent(self) -> int:
        """No stake costs more than this share of itself."""
        return 100 + COMMISSION_PERCENT * self.up_front

    def price(self, stake: int) -> int:
        return Bet(stake, self.outcome, commission_up_front=self.up_front).price()

    def fitted(self, wanted: int, standing: int, bankroll: int | None, room: int | None) -> int:
        """What the standing stake can be raised to: all that is wanted, a part, or no more."""
        ceiling = wanted if room is None else min(wanted, standing + room)
        budget = self.price(wanted) if bankroll is None else bankroll + self.price(standing)
        if ceiling == wanted and self.price(wanted) <= budget:
            total = wanted
        else:
            most = min(ceiling, budget * 100 // self.price_percent)
            total = max(most - most % self.step, self.smallest)
        fits = self.least <= total <= ceiling and self.price(total) <= budget
        return max(total, standing) if fits else standing


@lru_cache(maxsize=4096)
def sizing(rules: Rules, limits: Limits, outcome: Outcome, point: int = 0) -> Sizing:
    """`point` matters only to the odds behind a line bet."""
    uneven = any(ratio.denominator > 1 for ratio in winning_ratios(rules, outcome, point).values())
    least = limits.minimum_for(outcome)
    return Sizing(
        outcome,
        least,
        most=max(least, min(limits.maximum_for(outcome) or MAX_STAKE, MAX_STAKE)),
        step=unit(rules, limits, outcome, point) if uneven else 1,
        up_front=outcome.kind in WITH_COMMISSION and rules.commission == "up_front",
    )
