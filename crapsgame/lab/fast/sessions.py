"""Plays all of a setup's sessions, a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ..progress import Progress, part, unwatched
from ..setup import Setup
from ..strategies import Strategy
from .batch import Batch
from .dice import Flags, Floats, Ints, throws_at
from .plan import Plan

# Large enough to spread NumPy's cost per call, and small enough to stay in the processor's cache.
BATCH_SESSIONS = 10_000
MAX_MARKS = 50
_ROLLS_PER_REPORT = 50


@dataclass(frozen=True)
class Played:
    """One batch: each array has a value for each of its sessions. Money is in cents."""

    net: Ints
    staked: Ints  # on the bets that were won, lost or pushed
    expected: Floats
    rolls: Ints
    ruined: Flags
    net_after: dict[int, Ints]  # by some numbers of rolls from 0 up; kept of the first batch only


def play_batches(
    strategy: Strategy, setup: Setup, progress: Progress = unwatched
) -> Iterator[Played]:
    plan, total = Plan(strategy, setup), setup.sessions
    marks = {setup.rolls * step // MAX_MARKS for step in range(MAX_MARKS + 1)}
    for first in range(0, total, BATCH_SESSIONS):
        sessions = range(first, min(total, first + BATCH_SESSIONS))
        share = part(progress, first / total, len(sessions) / total)
        yield _play(plan, sessions, set() if first else marks, share)


def _play(plan: Plan, sessions: range, marks: set[int], progress: Progress) -> Played:
    setup, batch, kept = plan.setup, Batch(plan, len(sessions)), {}
    for roll in count():
        if roll in marks:
            kept[roll] = batch.net()
        if roll == setup.rolls:
            batch.stop()
        if not batch.bet():
            break
        batch.throw(throws_at(setup.seed, roll, sessions))
        if roll % _ROLLS_PER_REPORT == 0:
            progress(min(1.0, roll / setup.rolls))
    net = batch.bankroll - setup.bankroll_cents
    return Played(
        net=net,
        staked=batch.staked,
        expected=batch.expected,
        rolls=batch.rolls,
        ruined=batch.bankroll < (plan.cheapest or 0),
        # A mark was not reached if every session ended before it.
        net_after={mark: kept.get(mark, net) for mark in sorted(marks)},
    )
