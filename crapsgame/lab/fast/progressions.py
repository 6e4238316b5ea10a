"""Each session's place in a progression. Sizes are in hundredths of a unit."""

from collections.abc import Callable, Sequence

import numpy as np

from ..strategies import progression
from ..strategies.schema import BetRule
from .dice import Flags, Ints

# For each spot that a progression sizes: the stakes that some sizes come to.
Staking = Sequence[Callable[[Ints], Ints]]


class Ladder:
    def __init__(self, rule: BetRule, staking: Staking, sessions: int) -> None:
        steps = range(len(rule.ladder))
        self.moves = len(steps) > 1
        sizes = np.array([progression.size_at(rule, step) for step in steps], np.int64)
        self._stakes = [stakes_for(sizes) for stakes_for in staking]
        self._after = np.array(
            [[progression.moved(rule, step, won=won) for step in steps] for won in (False, True)]
        )
        self._for_new_shooter = np.array([progression.for_new_shooter(rule, s) for s in steps])
        self.minds_shooter = self._for_new_shooter.tolist() != list(steps)
        self._step = np.zeros(sessions, np.int64)
        self.position = [self._step]

    def stakes(self, who: Ints) -> list[Ints]:
        steps = self._step[who]
        return [by_step[steps] for by_step in self._stakes]

    def move(self, who: Ints, won: Flags) -> None:
        self._step[who] = self._after[won.view(np.int8), self._step[who]]

    def new_shooter(self, who: Ints) -> None:
        self._step[who] = self._for_new_shooter[self._step[who]]


class CancellationLines:
    """Each session's line lies in a ring, from `first` to `last` inclusive."""

    moves = True
    _RING = progression.MAX_LINE_LENGTH + 1

    def __init__(self, rule: BetRule, staking: Staking, sessions: int) -> None:
        self._staking, self.minds_shooter = staking, rule.restart_with_shooter
        self._start = [progression.hundredths(units) for units in rule.cancellation]
        self._rings = np.zeros((sessions, self._RING), np.int32)
        self._first = np.zeros(sessions, np.int64)
        self._last = np.zeros(sessions, np.int64)
        self.new_shooter(np.arange(sessions))
        self.position = [self._first, self._last, *self._rings.T]

    def stakes(self, who: Ints) -> list[Ints]:
        sizes = self._sizes(who)
        return [stakes_for(sizes) for stakes_for in self._staking]

    def _sizes(self, who: Ints) -> Ints:
        first, last = self._first[who], self._last[who]
        ends = self._rings[who, first % self._RING].astype(np.int64)
        ends += self._rings[who, last % self._RING] * (last > first)
        return np.minimum(ends, progression.MAX_SIZE)

    def move(self, who: Ints, won: Flags) -> None:
        winners, losers = who[won], who[~won]
        self._rings[losers, (self._last[losers] + 1) % self._RING] = self._sizes(losers)
        self._last[losers] += 1
        self._first[winners] += 1
        self._last[winners] -= 1
        length = self._last[who] - self._first[who] + 1
        self.new_shooter(who[(length < 1) | (length > progression.MAX_LINE_LENGTH)])

    def new_shooter(self, who: Ints) -> None:
        self._rings[who, : len(self._start)] = self._start
        self._first[who] = 0
        self._last[who] = len(self._start) - 1


def progression_for(rule: BetRule, staking: Staking, sessions: int) -> Ladder | CancellationLines:
    return (CancellationLines if rule.cancellation else Ladder)(rule, staking, sessions)
