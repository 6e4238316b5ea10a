"""What the coming throw would do to a player's chips."""

from collections.abc import Hashable
from functools import lru_cache

from .craps_table import CrapsTable
from .decisions import Decision, Verdict
from .dice import DISTINCT_THROWS, TOTALS
from .outcome import Outcome
from .rules import Rules
from .settlement import net_of
from .state import GameState

_BY_TOTAL = sorted(DISTINCT_THROWS, key=lambda throw: throw.total)
_SPANS = [
    slice(sum(t.total < total for t in _BY_TOTAL), sum(t.total <= total for t in _BY_TOTAL))
    for total in TOTALS
]

_Deciding = list[tuple[Decision, list[int]]]


class Outlook:
    """Good until the table's next throw: it asks the game about each spot once, for all players."""

    def __init__(self, table: CrapsTable) -> None:
        self._table = table
        self._deciding: dict[Outcome, _Deciding] = {}

    def by_total(self, player: Hashable = None) -> list[tuple[int, int]]:
        """The least and most gained on each total from 2 to 12, which differ when faces matter."""
        nets = [0] * len(_BY_TOTAL)
        for bet in self._table.bets_of(player).values():
            if self._table.is_working(bet):
                for decision, throws in self._deciding_throws(bet.outcome):
                    net = net_of(bet, decision)
                    for index in throws:
                        nets[index] += net
        return [(min(group), max(group)) for group in map(nets.__getitem__, _SPANS)]

    def _deciding_throws(self, outcome: Outcome) -> _Deciding:
        if outcome not in self._deciding:
            game = self._table.game
            watched = outcome.view_of(game.state)
            self._deciding[outcome] = _deciding_throws(game.rules, outcome, watched)
        return self._deciding[outcome]


@lru_cache(maxsize=2048)
def _deciding_throws(rules: Rules, outcome: Outcome, state: GameState) -> _Deciding:
    throws: dict[Decision, list[int]] = {}
    for index, throw in enumerate(_BY_TOTAL):
        decision = outcome.decide(rules, state, throw)
        if decision.verdict in (Verdict.WON, Verdict.LOST):
            throws.setdefault(decision, []).append(index)
    return list(throws.items())
