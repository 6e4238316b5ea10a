"""Plays all of a setup's sessions, a batch at a time."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from ..progress import Progress, part, unwatched
from ..setup import Setup
from ..strategies import Strategy
from .batch import Batch
from .dice import Flags, Floats, Ints, throws_at
from .plan import Plan

# Large enough to spread NumPy's cost per call, and small enough to stay in the processor's cache.
BATCH_SESSIONS = 10_000
MAX_MARKS = 100
_ROLLS_PER_REPORT = 50


@dataclass(frozen=True)
class Played:
    """Each array but the last has a value for each session. Money is in cents."""

    net: Ints
    staked: Ints  # on the bets that were won, lost or pushed
    expected: Floats
    rolls: Ints
    ruined: Flags
    marks: list[int]  # some roll numbers, from 0 to the last
    net_at_marks: Ints  # a row for each mark, a column for each session of the first batch


def play_sessions(strategy: Strategy, setup: Setup, progress: Progress = unwatched) -> Played:
    plan, total = Plan(strategy, setup), setup.sessions
    marks = sorted({setup.rolls * step // MAX_MARKS for step in range(MAX_MARKS + 1)})
    net, staked, rolls = (np.empty(total, np.int64) for _ in range(3))
    expected = np.empty(total)
    net_at_marks = np.empty((len(marks), min(total, BATCH_SESSIONS)), np.int64)
    for first in range(0, total, BATCH_SESSIONS):
        sessions = range(first, min(total, first + BATCH_SESSIONS))
        records = {} if first else dict(zip(marks, net_at_marks, strict=True))
        batch = _play(plan, sessions, records, part(progress, first / total, len(sessions) / total))
        these = slice(sessions.start, sessions.stop)
        net[these], staked[these] = batch.bankroll - setup.bankroll_cents, batch.staked
        expected[these], rolls[these] = batch.expected, batch.rolls
    ruined = net < (plan.cheapest or 0) - setup.bankroll_cents
    return Played(net, staked, expected, rolls, ruined, marks, net_at_marks)


def _play(plan: Plan, sessions: range, records: dict[int, Ints], progress: Progress) -> Batch:
    setup, batch = plan.setup, Batch(plan, len(sessions))
    for roll in count():
        if roll in records:
            records.pop(roll)[:] = batch.net
        if roll == setup.rolls:
            batch.stop()
        if not batch.bet():
            break
        batch.throw(throws_at(setup.seed, roll, sessions))
        if roll % _ROLLS_PER_REPORT == 0:
            progress(min(1.0, roll / setup.rolls))
    for record in records.values():  # every session ended early
        record[:] = batch.net
    return batch
