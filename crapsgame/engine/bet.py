"""Chips on a spot."""

from collections.abc import Hashable
from dataclasses import KW_ONLY, dataclass, field

from .decisions import true_odds
from .kinds import WITH_COMMISSION, Kind
from .limits import OddsCap
from .outcome import Outcome

COMMISSION_PERCENT = 5


def commission_on(outcome: Outcome, stake_cents: int) -> int:
    """The house's charge on a buy (a share of the stake) or a lay (of the profit)."""
    if outcome.kind not in WITH_COMMISSION:
        return 0
    if outcome.kind is Kind.LAY:
        stake_cents = stake_cents // true_odds(outcome.number)
    return stake_cents * COMMISSION_PERCENT // 100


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
    joined: "Bet | None" = field(default=None, repr=False)  # the standing bet that took its chips

    def __post_init__(self) -> None:
        if not isinstance(self.outcome, Outcome):
            raise TypeError('A bet is an amount and an Outcome: Bet(500, Outcome.named("Field")).')

    def price(self) -> int:
        """The stake, and any commission that is paid with it."""
        if self.commission_up_front:
            return self.amount + commission_on(self.outcome, self.amount)
        return self.amount

    def __str__(self) -> str:
        return f"{self.amount} on {self.outcome}"
