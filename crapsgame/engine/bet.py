"""Chips on a spot."""

from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from .decisions import true_odds
from .kinds import WITH_COMMISSION, Kind
from .limits import OddsCap
from .outcome import Outcome
from .rules import Rules

COMMISSION_PERCENT = 5
_ADDED_TO_ROUND = {"dollar_down": 0, "dollar_nearest": 50, "dollar_up": 99}


def commission_on(
    outcome: Outcome,
    stake_cents: Any,
    rounding: str = "cent",
    maximum: Callable[[Any, Any], Any] = max,
    minimum: Callable[[Any, Any], Any] = min,
) -> Any:
    """The house's charge on a buy (a share of the stake) or a lay (of the profit).

    In whole dollars it is at least one, but never more than the profit. With NumPy's `maximum` and
    `minimum`, the stake may be an array.
    """
    if outcome.kind not in WITH_COMMISSION:
        return 0
    against, ways = true_odds(outcome.number).as_integer_ratio()
    laid = outcome.kind is Kind.LAY
    profit = stake_cents * ways // against if laid else stake_cents * against // ways
    cents = (profit if laid else stake_cents) * COMMISSION_PERCENT // 100
    if rounding == "cent":
        return cents
    return minimum(maximum((cents + _ADDED_TO_ROUND[rounding]) // 100, 1) * 100, profit)


@dataclass(eq=False, slots=True)
class Bet:
    """Once placed it belongs to the table, which moves it and adds later chips on its spot."""

    amount: int
    outcome: Outcome
    player: Hashable = None
    _: KW_ONLY
    # The table sets these.
    call: bool | None = field(default=None, repr=False)
    odds_cap: OddsCap = field(default=None, repr=False)
    commission_up_front: bool = field(default=True, repr=False)
    commission_rounding: str = field(default="cent", repr=False)
    joined: "Bet | None" = field(default=None, repr=False)  # the standing bet that took its chips

    def __post_init__(self) -> None:
        if not isinstance(self.outcome, Outcome):
            raise TypeError('A bet is an amount and an Outcome: Bet(500, Outcome.named("Field")).')

    def under(self, rules: Rules) -> "Bet":
        """Take on the house's way of charging commission."""
        self.commission_up_front = rules.commission == "up_front"
        self.commission_rounding = rules.commission_rounding
        return self

    def commission(self) -> int:
        return int(commission_on(self.outcome, self.amount, self.commission_rounding))

    def price(self) -> int:
        """The stake, and any commission that is paid with it."""
        if self.commission_up_front and self.outcome.kind in WITH_COMMISSION:
            return self.amount + self.commission()
        return self.amount

    def __str__(self) -> str:
        return f"{self.amount} on {self.outcome}"
