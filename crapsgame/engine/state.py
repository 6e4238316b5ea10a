"""Where the game stands between two throws."""

from dataclasses import dataclass
from enum import StrEnum

from .dice import Throw
from .rules import Rules


class Event(StrEnum):
    """What a throw means for the round."""

    NATURAL = "natural"
    CRAPS = "craps"
    POINT_SET = "point_set"
    POINT_MADE = "point_made"
    SEVEN_OUT = "seven_out"
    NO_CHANGE = "no_change"


@dataclass(frozen=True, slots=True)
class GameState:
    point: int = 0
    hand_begun: bool = False
    points_made: frozenset[int] = frozenset()  # in this hand
    totals_seen: frozenset[int] = frozenset()  # since the last 7

    def after(self, rules: Rules, throw: Throw) -> "GameState":
        total = throw.total
        event = event_of(rules, self.point, total)
        if event is Event.SEVEN_OUT:
            return GameState()
        point, made = self.point, self.points_made
        if event is Event.POINT_SET:
            point = total
        elif event is Event.POINT_MADE:
            point, made = 0, made | {total}
        seen = frozenset() if total == 7 else self.totals_seen | {total}
        return GameState(point, True, made, seen)


def event_of(rules: Rules, point: int, total: int) -> Event:
    if point:
        if total == point:
            return Event.POINT_MADE
        return Event.SEVEN_OUT if total == 7 else Event.NO_CHANGE
    if total in rules.naturals:
        return Event.NATURAL
    return Event.CRAPS if total in rules.craps else Event.POINT_SET
