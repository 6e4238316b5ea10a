"""What the coming throw would do to a player's chips."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import add
from typing import NamedTuple

from .bet import Bet
from .craps_table import CrapsTable
from .decisions import Decision
from .dice import DISTINCT_THROWS, TOTALS
from .outcome import Outcome
from .rules import Rules
from .settlement import net_of
from .state import GameState


class Swing(NamedTuple):
    """One bet's gain on each total that decides it. Totals count from 0, for a 2."""

    by_total: list[tuple[int, int]]
    # Where the faces matter: a gain for each way of throwing the total.
    by_faces: list[tuple[int, list[int]]]


def swing_of(table: CrapsTable, bet: Bet) -> Swing:
    swing, game = Swing([], []), table.game
    if table.is_working(bet):
        decisions = _decisions(game.rules, bet.outcome, bet.outcome.view_of(game.state))
        for index, ways in enumerate(decisions):
            nets = [net_of(bet, decision) for decision in ways]
            if min(nets) != max(nets):
                swing.by_faces.append((index, nets))
            elif nets[0]:
                swing.by_total.append((index, nets[0]))
    return swing


def together(swings: Iterable[Swing]) -> list[tuple[int, int]]:
    """The least and most gained on each total from 2 to 12, which differ when faces matter."""
    nets = [0] * len(TOTALS)
    varying: dict[int, list[int]] = {}
    for by_total, by_faces in swings:
        for index, net in by_total:
            nets[index] += net
        for index, ways in by_faces:
            varying[index] = list(map(add, varying[index], ways)) if index in varying else ways
    spans = list(zip(nets, nets, strict=True))
    for index, ways in varying.items():
        spans[index] = nets[index] + min(ways), nets[index] + max(ways)
    return spans


def outlook(table: CrapsTable, player: Hashable = None) -> list[tuple[int, int]]:
    return together(swing_of(table, bet) for bet in table.bets_of(player).values())


@lru_cache(maxsize=2048)
def _decisions(rules: Rules, outcome: Outcome, state: GameState) -> list[list[Decision]]:
    return [
        [outcome.decide(rules, state, throw) for throw in DISTINCT_THROWS if throw.total == total]
        for total in TOTALS
    ]
