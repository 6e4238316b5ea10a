"""What the coming throw would do to a player's chips."""

from collections.abc import Hashable

from .craps_table import CrapsTable
from .decisions import Decision, Verdict
from .dice import DISTINCT_THROWS, TOTALS
from .outcome import Outcome
from .settlement import net_of

_THROWS_OF_TOTAL = [
    [index for index, throw in enumerate(DISTINCT_THROWS) if throw.total == total]
    for total in TOTALS
]


class Outlook:
    """Good until the table's next throw: it asks the game about each spot once, for all players."""

    def __init__(self, table: CrapsTable) -> None:
        self._table = table
        self._deciding: dict[Outcome, list[tuple[Decision, list[int]]]] = {}

    def by_total(self, player: Hashable = None) -> list[tuple[int, int]]:
        """The least and most gained on each total from 2 to 12, which differ when faces matter."""
        nets = [0] * len(DISTINCT_THROWS)
        for bet in self._table.bets_of(player).values():
            if self._table.is_working(bet):
                for decision, throws in self._deciding_throws(bet.outcome):
                    net = net_of(bet, decision)
                    for index in throws:
                        nets[index] += net
        grouped = ([nets[index] for index in throws] for throws in _THROWS_OF_TOTAL)
        return [(min(group), max(group)) for group in grouped]

    def _deciding_throws(self, outcome: Outcome) -> list[tuple[Decision, list[int]]]:
        if outcome not in self._deciding:
            throws: dict[Decision, list[int]] = {}
            for index, throw in enumerate(DISTINCT_THROWS):
                decision = self._table.game.decide(outcome, throw)
                if decision.verdict in (Verdict.WON, Verdict.LOST):
                    throws.setdefault(decision, []).append(index)
            self._deciding[outcome] = list(throws.items())
        return self._deciding[outcome]
