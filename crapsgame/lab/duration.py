"""How long a run would take on this computer, found by playing a little of it."""

import sys
import time
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil, inf, sqrt
from typing import NamedTuple

from crapsgame.engine import InvalidSetting

from .fast.batch import ENDLESS, Batch
from .fast.dice import session_dice, throws_at
from .fast.plan import Plan
from .fast.sessions import BATCH_SESSIONS
from .plain_session import play_session
from .progress import Progress
from .sentences import counted
from .setup import MAX_BANKROLL_CENTS, PLAYED_OUT_ROLLS, ROLLS_PER_SHOOTER, Setup
from .simulation import FEWEST_FOR_SURVIVAL, MOST_ONE_BY_ONE, play_sessions
from .strategies import Strategy

# Other programs' work doesn't count, except on Windows, which keeps CPU time only to 16 ms.
clock = time.perf_counter if sys.platform == "win32" else time.process_time

_PLAIN_ROLLS, _BATCH_ROLLS, _TRIAL_SESSIONS = 30, 12, 2_000
# Seconds of real play that a run which seems too long is given to show that it isn't.
_TRIAL_SECONDS, _TRIAL_SECONDS_EACH = 3.0, 0.75
# What is suggested leaves room, so that it still fits when it is timed again.
_SUGGESTED_SHARE = 0.7
_SMALLER = "fewer and shorter sessions of fewer strategies"


class Pace(NamedTuple):
    """Seconds that one roll of one strategy takes."""

    batch: float  # for each batch, however small
    session: float  # and for each session


def check_fits(
    strategies: Sequence[Strategy], setups: Sequence[Setup], seconds: float, _progress: Progress
) -> None:
    """Raises an InvalidSetting that says what would fit. A sweep has several `setups`."""
    paces, setup, takes = _timed(strategies, setups, seconds)
    if takes > seconds:
        raise _refusal(paces, setup, len(setups), takes, seconds)


def too_many_rolls(
    strategies: Sequence[Strategy], largest: Sequence[Setup], rolls: int, seconds: float
) -> InvalidSetting:
    """The `largest` run within so many `rolls` is suggested only if it also fits the time."""
    paces, setup, takes = _timed(strategies, largest, _SUGGESTED_SHARE * seconds)
    sessions, shorter = _smaller(paces, setup, seconds / len(largest))
    if takes <= _SUGGESTED_SHARE * seconds:
        sessions = setup.sessions
    fits = f"{counted(sessions, 'session')} of this length"
    if not sessions:
        _, length = _length(setup, shorter)
        fits = f"{setup.sessions:,} {length}" if length else _SMALLER
    return InvalidSetting(
        "sessions",
        f"A run here plays at most {rolls:,} rolls in all, and has {seconds:g} seconds. "
        f"What would fit: {fits}. The craps simulate command has neither limit.",
    )


def _timed(
    strategies: Sequence[Strategy], setups: Sequence[Setup], seconds: float
) -> tuple[list[Pace], Setup, float]:
    """The paces, the setup that they were taken with, and the run's seconds."""
    distinct = list({each.play: each for each in strategies}.values())
    setup = max(setups, key=lambda each: each.limits.odds != 0)
    paces = [pace_of(strategy, setup) for strategy in distinct]
    times = [len(setups) * at_most([pace], setup, setup.sessions, setup.rolls) for pace in paces]
    # Most runs beat that by far: their rolls can be looked up, or their sessions end early.
    started = clock()
    for index, strategy in enumerate(distinct):
        if sum(times[:index]) <= seconds < sum(times) and clock() - started < _TRIAL_SECONDS:
            times[index] = min(times[index], _played(strategy, setups))
    return paces, setup, sum(times)


def at_most(paces: Sequence[Pace], setup: Setup, sessions: int, rolls: int) -> float:
    """Seconds, if no session ends early and each is short of money, and so is played twice."""
    if setup.shooters and sessions > MOST_ONE_BY_ONE:
        rolls += round(10 * sqrt(rolls))  # a batch lasts as long as its longest session
    batches, plays = ceil(sessions / BATCH_SESSIONS), 1 + (sessions >= FEWEST_FOR_SURVIVAL)
    each_roll = sum(pace.batch * batches + pace.session * sessions for pace in paces)
    return plays * (rolls + PLAYED_OUT_ROLLS) * each_roll


def pace_of(strategy: Strategy, setup: Setup) -> Pace:
    """Without its stops, which might end the trial before it has told anything."""
    endless = {"stop_at_loss": None, "stop_at_win": None, "stop_when": ""}
    strategy = strategy.model_copy(update=endless)
    rich = replace(
        setup, bankroll_cents=MAX_BANKROLL_CENTS, stop_loss_cents=None, stop_win_cents=None
    )
    if setup.sessions <= MOST_ONE_BY_ONE:
        return Pace(0, _plain_roll(strategy, rich))
    plan = Plan(strategy, rich)
    few, many = _batch_roll(plan, FEWEST_FOR_SURVIVAL), _batch_roll(plan, _TRIAL_SESSIONS)
    return Pace(few, max(many - few, many / 4) / _TRIAL_SESSIONS)


def _plain_roll(strategy: Strategy, setup: Setup) -> float:
    for _ in range(2):  # the first time fills the caches of exact odds
        started = clock()
        session = play_session(strategy, setup, islice(session_dice(0), _PLAIN_ROLLS))
    return (clock() - started) / max(1, session.rolls)


def _batch_roll(plan: Plan, sessions: int) -> float:
    batch, started = Batch(plan, sessions, ENDLESS), clock()
    for roll in range(_BATCH_ROLLS):
        batch.bet(False)
        batch.throw(throws_at(0, roll, range(sessions)))
    return (clock() - started) / _BATCH_ROLLS


def _played(strategy: Strategy, setups: Sequence[Setup]) -> float:
    """Seconds for all its batches, going by the first of each setup, if that ends soon enough."""

    def give_up(_done: float) -> None:
        if clock() - started > _TRIAL_SECONDS_EACH:
            raise TimeoutError

    started = clock()
    try:
        for setup in setups:
            next(play_sessions(strategy, setup, give_up))
    except TimeoutError:
        return inf
    return (clock() - started) * max(1, setups[0].sessions / BATCH_SESSIONS)


def _refusal(
    paces: Sequence[Pace], setup: Setup, values: int, takes: float, seconds: float
) -> InvalidSetting:
    each = seconds / values
    sessions, rolls = _smaller(paces, setup, each)
    dearest = sorted(paces, key=lambda pace: -at_most([pace], setup, setup.sessions, setup.rolls))
    some = _most(
        len(paces), lambda n: at_most(dearest[:n], setup, setup.sessions, setup.rolls), each
    )
    field, length = _length(setup, rolls)
    ways = [
        counted(sessions, "session") if sessions else "",
        length,
        f"any {some} of these strategies" if some else "",
    ]
    fits = ", or ".join(filter(None, ways)) or _SMALLER
    long = f"{takes:.0f} seconds" if takes < 120 else f"{takes / 60:,.0f} minutes"
    return InvalidSetting(
        "sessions" if sessions else field,
        f"This run could take {long} here, and a run has {seconds:g} seconds. "
        f"What would fit: {fits}. The craps simulate command has no time limit.",
    )


def _smaller(paces: Sequence[Pace], setup: Setup, seconds: float) -> tuple[int, int]:
    """The fewer sessions that would fit, and the fewer rolls. Either may be 0."""
    return (
        _most(setup.sessions, lambda n: at_most(paces, setup, n, setup.rolls), seconds),
        _most(setup.rolls, lambda n: at_most(paces, setup, setup.sessions, n), seconds),
    )


def _most(asked: int, time_for: Callable[[int], float], seconds: float) -> int:
    fitting = bisect_right(range(1, asked), _SUGGESTED_SHARE * seconds, key=time_for)
    return int(str(fitting)[:2].ljust(len(str(fitting)), "0"))  # two figures, rounded down


def _length(setup: Setup, rolls: int) -> tuple[str, str]:
    """The setting that gives a session its length, and so many rolls in its terms."""
    if setup.dice is not None:
        return "dice", f"the first {counted(rolls, 'throw')}" if rolls else ""
    if setup.shooters:
        field, number = "shooters", int(rolls / ROLLS_PER_SHOOTER)
    elif setup.hours:
        field, number = "hours", rolls // setup.rolls_per_hour
    else:
        field, number = "rolls", rolls
    return field, f"sessions of {counted(number, field[:-1])}" if number else ""
