"""What a decision is worth, and the record of what became of a bet."""

from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

from .bet import Bet
from .decisions import Decision, Verdict
from .outcome import Outcome

_WAITING = frozenset({Verdict.UNDECIDED, Verdict.OFF})


class Result(NamedTuple):
    """One bet after one throw. `outcome` and `stake` are as they stood before it."""

    bet: Bet
    outcome: Outcome
    stake: int
    verdict: Verdict
    net: int = 0  # the player's gain or loss, commission included
    paid: int = 0  # what goes to the bankroll: profit, and the bet's price if it comes down
    stays: bool = True  # whether the chips are still on the table
    ratio: Fraction = Fraction(0)
    commission: int = 0
    moved_to: Outcome | None = None
    spared: bool = False  # off, on a throw that would have decided it

    @property
    def player(self) -> Hashable:
        return self.bet.player

    @property
    def touched(self) -> bool:
        """Whether the throw meant anything for this bet."""
        return self.spared or self.verdict not in _WAITING

    def __repr__(self) -> str:
        return f"<{self.stake} on {self.outcome}: {self.verdict}, net {self.net}>"


def net_of(bet: Bet, decision: Decision) -> int:
    """The gain or loss of a working bet. A profit is rounded down to the cent."""
    if decision.verdict is Verdict.WON:
        profit = bet.amount * decision.ratio.numerator // decision.ratio.denominator
        return profit - bet.commission()
    return -bet.price() if decision.verdict is Verdict.LOST else 0


def settled(bet: Bet, decision: Decision, *, stays: bool) -> Result:
    """The result of a working bet that won, lost or pushed."""
    net = net_of(bet, decision)
    won = decision.verdict is Verdict.WON
    commission = bet.commission() if won else bet.price() - bet.amount
    # An up-front commission that stays on the felt is thereby paid again out of the profit.
    paid = net if stays else net + bet.price()
    return Result(
        bet, bet.outcome, bet.amount, decision.verdict, net, paid, stays, decision.ratio, commission
    )
