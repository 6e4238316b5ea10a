"""Plays all of a setup's sessions, a batch at a time.

Each batch is played first with an endless bankroll, which tells what bankroll each session needs.
Only the sessions that need more than they have are then played again, with the real one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from crapsgame.engine import Outcome
from crapsgame.engine.state import Event

from ..progress import Progress, part, unwatched
from ..setup import Setup
from ..strategies import Strategy
from .batch import ENDLESS, Batch
from .dice import THROWS, Flags, Floats, Ints, throws_at
from .plan import Plan
from .situations import TRIED, LookedUpBatch, Situations, TooManySituations

# Large enough to spread NumPy's cost per call, and small enough to stay in the processor's cache.
BATCH_SESSIONS = 10_000
MAX_MARKS = 50
MAX_MARKS_ALONE = 1_000
MOST_SITUATIONS = 10_000
# Trying out situations may take this share of the work of playing without them.
SHARE_FOR_SITUATIONS = 0.05
# Fewer sessions than this are played just once, unless the bankroll that they need is wanted.
FEWEST_LOOKED_UP = 1_000
# Come bets lead to more situations than this, so with a smaller allowance a try is wasted.
FEWEST_SITUATIONS_WITH_COME_BETS = 200
_ROLLS_PER_REPORT = 5


@dataclass
class Played:
    """One batch: each array has a value for each of its sessions. Money is in cents."""

    net: Ints
    staked: Ints  # on the bets that were won, lost or pushed
    expected: Floats
    rolls: Ints
    ruined: Flags
    drawdown: Ints  # the largest fall from a high point
    # The bankroll that makes every bet asked for and isn't ruined, where there is such a thing.
    needed: Ints | None
    net_after: dict[int, Ints]  # by some numbers of rolls from 0 up; kept of the first batch only
    bet_on: set[Outcome]

    def replace_sessions(self, who: Ints, others: "Played") -> None:
        for name in ("net", "staked", "expected", "rolls", "ruined", "drawdown"):
            getattr(self, name)[who] = getattr(others, name)
        for roll, nets in self.net_after.items():
            nets[who] = others.net_after[roll]


def marks_for(setup: Setup) -> set[int]:
    last = 2 * setup.rolls if setup.shooters else setup.rolls
    marks = MAX_MARKS if setup.dice is None else MAX_MARKS_ALONE
    return {last * step // marks for step in range(marks + 1)}


def play_batches(
    strategy: Strategy, setup: Setup, progress: Progress = unwatched, *, need: bool = True
) -> Iterator[Played]:
    """Without `need`, the endless bankroll is used only where its rolls can be looked up."""
    run, total = _Run(Plan(strategy, setup), need=need), setup.sessions
    for first in range(0, total, BATCH_SESSIONS):
        sessions = range(first, min(total, first + BATCH_SESSIONS))
        share = part(progress, first / total, len(sessions) / total)
        yield run.play(sessions, set() if first else marks_for(setup), share)


class _Run:
    def __init__(self, plan: Plan, *, need: bool) -> None:
        self._plan, setup = plan, plan.setup
        self._need = need and not plan.sizes_by_bankroll
        work = setup.sessions * setup.rolls
        most = min(MOST_SITUATIONS, int(work * SHARE_FOR_SITUATIONS / TRIED))
        has_lines = any(rule.cancellation for rule in plan.strategy.bets)
        counts_money = plan.sizes_by_bankroll or "money" in plan.playbook.reads
        may_fit = not plan.moves or most >= FEWEST_SITUATIONS_WITH_COME_BETS
        looks_up = most and (need or (may_fit and setup.sessions >= FEWEST_LOOKED_UP))
        self._situations = (
            Situations(plan, most) if looks_up and not (has_lines or counts_money) else None
        )

    def play(self, sessions: range, marks: set[int], progress: Progress) -> Played:
        plan, setup = self._plan, self._plan.setup

        def dice(roll: int) -> Ints:
            return throws_at(setup.seed, roll, sessions)

        first, rest = part(progress, 0, 0.6), part(progress, 0.6, 0.4)
        played = self._look_up(len(sessions), dice, marks, first)
        if not played and not self._need:
            real = Batch(plan, len(sessions), setup.bankroll_cents)
            return _play(plan, real, dice, marks, progress, knows_need=False)
        played = played or _play(plan, Batch(plan, len(sessions), ENDLESS), dice, marks, first)
        assert played.needed is not None
        # A stake that the limit cuts leaves room for its commission, and so for more than it costs.
        unsure = setup.limits.limit and any(spot.sizing.up_front for spot in plan.spots.values())
        short = np.flatnonzero(played.needed > (0 if unsure else setup.bankroll_cents))
        if len(short):
            real = Batch(plan, len(short), setup.bankroll_cents)
            played.replace_sessions(short, _play(plan, real, lambda r: dice(r)[short], marks, rest))
        return played if self._need else replace(played, needed=None)

    def _look_up(
        self, sessions: int, dice: Callable[[int], Ints], marks: set[int], progress: Progress
    ) -> Played | None:
        plan = self._plan
        if self._situations:
            may_stop = plan.cheapest is None or plan.playbook.stop_when is not None
            batch = LookedUpBatch(self._situations, sessions, may_stop_itself=may_stop)
            try:
                return _play(plan, batch, dice, marks, progress)
            except TooManySituations:
                self._situations = None
        return None


class _Ending:
    """Tells after each throw which sessions make no more bets."""

    def __init__(self, plan: Plan, sessions: int) -> None:
        self._plan = plan
        self._states, self._shooters = np.zeros((2, sessions), np.int64)

    def after(self, rolls: int, throws: Ints, net: Ints) -> Flags | bool:
        plan, setup = self._plan, self._plan.setup
        stopping: Flags | bool = False
        if setup.shooters:
            keys = self._states * THROWS + throws
            self._states = plan.main_track.following[keys]
            self._shooters += plan.events[Event.SEVEN_OUT][keys]
            stopping = self._shooters >= setup.shooters
        elif rolls >= setup.rolls:
            return True
        if plan.stop_loss:
            stopping = stopping | (net <= -plan.stop_loss)
        if plan.stop_win:
            stopping = stopping | (net >= plan.stop_win)
        return stopping


def _play(
    plan: Plan,
    batch: Batch | LookedUpBatch,
    dice: Callable[[int], Ints],
    marks: set[int],
    progress: Progress,
    *,
    knows_need: bool = True,
) -> Played:
    setup, sessions, kept = plan.setup, len(batch.staked), {}
    net, peak, fall, drawdown = np.zeros((4, sessions), np.int64)
    ending = _Ending(plan, sessions)
    stopping: Flags | bool = False
    for roll in count():
        if roll in marks:
            kept[roll] = net.copy()
        if not batch.bet(stopping):
            break
        throws = dice(roll)
        net = batch.throw(throws)
        np.maximum(peak, net, out=peak)
        np.maximum(drawdown, np.subtract(peak, net, out=fall), out=drawdown)
        stopping = ending.after(roll + 1, throws, net)
        if roll % _ROLLS_PER_REPORT == 0:
            progress(min(1.0, roll / setup.rolls))
    return Played(
        net=net,
        staked=batch.staked,
        expected=batch.expected,
        rolls=batch.rolls,
        ruined=setup.bankroll_cents + net < (plan.cheapest or 0),
        drawdown=drawdown,
        needed=batch.needed if knows_need else None,
        # A mark was not reached if every session ended before it.
        net_after={mark: kept[mark] if mark in kept else net.copy() for mark in sorted(marks)},
        bet_on=plan.bet_on,
    )
