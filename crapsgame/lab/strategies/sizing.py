"""The stake that a strategy's wish comes to, under a table's rules and limits."""

from dataclasses import dataclass
from functools import lru_cache

from crapsgame.engine import Limits, Outcome, Rules
from crapsgame.engine.bet import COMMISSION_PERCENT, commission_on
from crapsgame.engine.kinds import WITH_COMMISSION
from crapsgame.engine.money import MAX_CENTS
from crapsgame.engine.units import unit, winning_ratios

from .expressions import NUMBERS, Maths, Value

# Keeps every sum of the fast path within 64 bits at a table without a maximum.
MAX_STAKE = 10**10


@dataclass(frozen=True)
class Sizing:
    outcome: Outcome
    least: int
    most: int
    step: int  # stakes that are multiples of this pay evenly
    up_front: bool  # whether a commission is paid with the stake
    rounding: str  # of the commission

    def stake_for(self, cents: Value, maths: Maths = NUMBERS) -> Value:
        """Raised to the minimum and to a stake that pays evenly, then cut to the maximum."""
        even = maths.maximum(cents, self.least)
        if self.step > 1:
            even = (even + (self.step - 1)) // self.step * self.step
        return maths.minimum(self.most, even) * (cents > 0)

    def why_not(self, cents: int) -> str:
        """Why `stake_for` changes this amount, as a key of `moves.MISFITS`."""
        return "minimum" if cents < self.least else "maximum" if cents > self.most else "uneven"

    @property
    def smallest(self) -> int:
        return self.least if self.outcome.flat else int(self.stake_for(1))

    def commission(self, stake: Value, maths: Maths = NUMBERS) -> Value:
        return commission_on(self.outcome, stake, self.rounding, maths.maximum, maths.minimum)

    def price(self, stake: Value, maths: Maths = NUMBERS) -> Value:
        return stake + self.commission(stake, maths) if self.up_front else stake

    def fitted(
        self,
        wanted: Value,
        standing: Value,
        bankroll: Value | None,
        room: Value | None,
        maths: Maths = NUMBERS,
        step: Value | None = None,
    ) -> Value:
        """What the standing stake can be raised to: all that is wanted, a part, or no more."""
        ceiling = wanted if room is None else maths.minimum(wanted, standing + room)
        budget = full_price = self.price(wanted, maths)
        if bankroll is not None:  # more than this changes nothing, and could overflow
            budget = maths.minimum(bankroll + self.price(standing, maths), 2 * MAX_CENTS)
        most = maths.minimum(ceiling, self._covered_by(budget))
        part = maths.maximum(most - most % (self.step if step is None else step), self.smallest)
        total = maths.where((ceiling == wanted) & (full_price <= budget), wanted, part)
        fits = (self.least <= total) & (total <= ceiling) & (self.price(total, maths) <= budget)
        return maths.maximum(total * fits, standing)

    def _covered_by(self, budget: Value) -> Value:
        """A stake whose price is sure to be within this."""
        if not self.up_front:
            return budget
        rounding_up = 0 if self.rounding == "cent" else 100
        return (budget - rounding_up) * 100 // (100 + COMMISSION_PERCENT)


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
        rounding=rules.commission_rounding,
    )
