"""What a seat remembers of its player's layouts, for undo and repeat."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json

from crapsgame.engine.shortcuts import Arrangement, Shortcuts
from crapsgame.engine.spots import LINE_SPOTS, ODDS_BEHIND

from .state import SeatState, TableState

UNDO_DEPTH = 30
Stakes = dict[str, int]


@dataclass
class SeatMemory:
    """It is stored when its player arranges their chips, and brought up to date when read."""

    roll: int
    hand: int
    # The layouts before each action since the last throw.
    undo: list[Arrangement] = field(default_factory=list)
    # This hand's layout as last arranged: before the coming throw, and before an earlier one.
    latest: Stakes | None = None
    earlier: Stakes = field(default_factory=dict)
    # The last hand's bets that have not been made again in this one.
    carried: Stakes = field(default_factory=dict)

    @classmethod
    def of(cls, state: TableState, seat: SeatState) -> "SeatMemory":
        row, kept = state.row, from_json(seat.arrangements or "{}")
        memory = cls(row.roll, row.hand, earlier=_stakes(kept.get("earlier")))
        memory.carried, latest = _stakes(kept.get("carried")), _stakes(kept.get("latest"))
        if kept.get("roll") == row.roll:
            memory.latest = latest
        elif latest:
            memory.earlier = latest
            memory.carried = {spot: c for spot, c in memory.carried.items() if spot not in latest}
        if kept.get("hand", row.hand) != row.hand and memory.earlier:
            memory.earlier, memory.carried = {}, memory.earlier
        if seat.undo_roll == row.roll:
            cap = state.engine.limits.odds  # which the first release didn't store
            memory.undo = [
                {spot: (*bet, cap)[:3] for spot, bet in layout.items()} for layout in kept["undo"]
            ]
        return memory

    def to_repeat(self, standing: Container[str]) -> Stakes:
        """Someone who has changed sides doesn't want the last hand's line bet as well."""
        if not self.carried:
            return self.earlier
        chosen = {spot for spot in LINE_SPOTS if spot in standing or spot in self.earlier}
        left = set(LINE_SPOTS) - chosen if chosen - self.carried.keys() else set()
        left |= {ODDS_BEHIND[spot].spot for spot in left}
        return {spot: c for spot, c in self.carried.items() if spot not in left} | self.earlier

    def note(self, before: Arrangement, plans: Shortcuts, *, undoing: bool) -> None:
        """After an action. A bet that couldn't have been made just now is not forgotten."""
        self.undo = self.undo[:-1] if undoing else [*self.undo, before][-UNDO_DEPTH:]
        layout = {spot: bet[0] for spot, bet in plans.arrangement().items()}
        closed = [each.spot for each in plans.not_yet_open(self.earlier)] if layout else []
        self.latest = {spot: self.earlier[spot] for spot in closed} | layout


def _stakes(stored: dict[str, Any] | None) -> Stakes:
    """The first release stored each bet's call after its stake."""
    if stored and isinstance(next(iter(stored.values())), list):
        return {spot: bet[0] for spot, bet in stored.items()}
    return stored or {}
