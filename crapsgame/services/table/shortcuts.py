"""The steps that a shortcut stands for."""

from functools import cached_property
from typing import Any, NamedTuple, get_args

from crapsgame.engine import Outcome
from crapsgame.engine.money import is_stake
from crapsgame.engine.shortcuts import PLACE_GROUPS, Shortcuts
from crapsgame.engine.steps import Step
from crapsgame.engine.words import listed

from ..store.errors import Refusal
from .commands import ShortcutName
from .seat_memory import SeatMemory
from .state import SeatState, TableState

NAMES = get_args(ShortcutName)
_NAMES_SHOWN = 3
_RESIZES = {"press": Shortcuts.press, "halve": Shortcuts.halve, "proper": Shortcuts.proper}
_CALLS = {"all_on": True, "all_off": False, "all_default": None}
_NOTHING_TO_DO = {
    "undo": "There is nothing to undo since the last throw.",
    "clear": "You have no bet that can come down.",
    "repeat": "You have no earlier bet that isn't on the table already.",
    "halve": "That bet is at the minimum. Take it down instead.",
    "proper": "That bet pays evenly already.",
    "max_odds": "You have no flat bet on a number that can take more odds.",
}


class Wish(NamedTuple):
    """A shortcut, with the spot or the chip that some of them need."""

    name: str
    spot: str | None = None
    cents: Any = None

    @property
    def is_complete(self) -> bool:
        if self.name in PLACE_GROUPS:
            return self.cents is not None
        return self.spot is not None or self.name not in _RESIZES


class Plan(NamedTuple):
    steps: list[Step]
    cost_cents: int


def not_open_yet(names: list[str]) -> str:
    if len(names) > _NAMES_SHOWN:
        names = [*names[: _NAMES_SHOWN - 1], f"{len(names) - _NAMES_SHOWN + 1} more"]
    return f"Not open yet: {listed(names, 'and')}. Repeat again later." if names else ""


class Planner:
    """For one seat, until its chips or the game move on."""

    def __init__(
        self, state: TableState, seat: SeatState, memory: SeatMemory | None = None
    ) -> None:
        self._state, self._seat = state, seat
        self._memory = memory or SeatMemory.of(state, seat)
        self._plans = Shortcuts(state.engine, seat.player_id)

    def plan(self, wish: Wish | Step) -> Plan:
        """Steps that the engine will accept. Else it raises the refusal, and changes nothing."""
        if not isinstance(wish, Wish):
            return Plan([wish], self._plans.cost_of([wish]))
        if wish.name == "undo" and self._seat.undo_roll != self._state.row.roll:
            raise Refusal("nothing_to_do", _NOTHING_TO_DO["undo"])
        steps = self._steps(wish)
        if not steps and wish.name != "undo":
            words = _NOTHING_TO_DO.get(wish.name, "You have no bet to call that way.")
            raise Refusal("nothing_to_do", (wish.name == "repeat" and self.repeat_waits) or words)
        if wish.name == "clear":  # it plans only what can come down
            return Plan(steps, -self._plans.refund(step.spot for step in steps))
        return Plan(steps, self._plans.cost_of(steps))

    @cached_property
    def repeat_waits(self) -> str:
        """What `repeat` can't put back yet, in words."""
        return not_open_yet([each.name for each in self._plans.not_yet_open(self._to_repeat)])

    @cached_property
    def _to_repeat(self) -> dict[str, int]:
        standing = self._state.engine.bets_of(self._seat.player_id)
        return self._memory.to_repeat(standing)

    def _steps(self, wish: Wish) -> list[Step]:
        plans, (name, spot, cents) = self._plans, wish
        if name == "undo":
            return plans.restore(self._memory.undo[-1])
        if name == "clear":
            return plans.clear()
        if name == "repeat":
            return plans.repeat(self._to_repeat)
        if name in _CALLS:
            return plans.call_all(_CALLS[name])
        if name in PLACE_GROUPS:
            if not is_stake(cents):
                raise Refusal("bad_amount", f"{name} needs `cents`, a positive whole number.")
            return plans.place_group(name, cents)
        if name == "max_odds":
            only = None if spot is None else Outcome.named(spot)
            # With too little for any, the refusal of the least says what is lacking.
            return plans.max_odds(only) or plans.least_odds(only)
        if spot is None:
            raise Refusal("malformed", f"{name} needs a `spot`.")
        return _RESIZES[name](plans, Outcome.named(spot))
