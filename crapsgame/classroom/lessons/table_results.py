"""What a class's bets came to, added up from the table's own records."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from crapsgame.engine.spots import OUTCOMES
from crapsgame.models import PlayerResult, Table

_DECIDED = ("won", "lost", "pushed")


@dataclass
class Sums:
    """In cents, over decided bets."""

    bets: int = 0
    staked: int = 0
    net: int = 0
    expected: float = 0


@dataclass
class TableResults:
    by_kind: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))
    by_player: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    by_throw: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))

    def of_player(self, player_id: int) -> Sums:
        return self.by_player.get(player_id, Sums())

    def paths(self, throws: int) -> tuple[list[int], list[int]]:
        """The class's running result and its running expectation, from before the first throw."""
        each = [self.by_throw.get(roll, Sums()) for roll in range(throws + 1)]
        expected = accumulate(sums.expected for sums in each)
        return list(accumulate(sums.net for sums in each)), [round(cents) for cents in expected]


def results_at(table: Table) -> TableResults:
    # Only a throw, or a don't bet taken down, adds a result. A restore replaces the commitment.
    return _add_up(table.code, (table.roll, table.expected_cents, table.commitment))


@lru_cache(maxsize=16)
def _add_up(code: str, _moment: Hashable) -> TableResults:
    results, roll = TableResults(), 0
    rows = PlayerResult.objects.filter(table__code=code).order_by("id")
    for player_id, thrown, bets in rows.values_list("player", "throw__roll", "bets").iterator():
        roll = thrown or roll
        for bet in bets:
            kind = results.by_kind[OUTCOMES[bet["spot"]].kind]
            for sums in (kind, results.by_player[player_id], results.by_throw[roll]):
                sums.expected += bet["expected"]
                if bet["verdict"] in _DECIDED:
                    sums.bets += 1
                    sums.staked += bet["stake"]
                    sums.net += bet["net"]
    return results
