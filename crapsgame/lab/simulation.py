"""Compares strategies over many sessions of the same dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from crapsgame.engine import CrapsGame, Throw

from .fast.dice import Ints
from .fast.sessions import Played, marks_for, play_batches
from .plain_session import dice_of, play_session
from .progress import Progress, part, unwatched
from .setup import Setup
from .statistics import log_spaced, mean_interval
from .strategies import Strategy
from .strategies.choices import missing_spots, never_made
from .summary import PERCENTILES, SURVIVING, Convergence, Drawdown, Fan, Histogram, Summary

MOST_BARS = 50
EXAMPLE_SESSIONS = 3
# With fewer sessions, 95 in 100 of them are simply all of them.
FEWEST_FOR_SURVIVAL = 20
# A roll of the arrays costs about two of the plain engine's, however few sessions they hold.
MOST_ONE_BY_ONE = 2
_ROLLS_PER_REPORT = 10


def simulate(
    strategies: Sequence[Strategy],
    setup: Setup,
    progress: Progress = unwatched,
    *,
    need: bool = True,
) -> list[Summary]:
    """A summary for each, in order. Strategies that differ only in their words are played once.

    Without `need` none has its `surviving_bankroll`, which spares a play of every session.
    """
    distinct = {strategy.play: strategy for strategy in strategies}
    summaries = {}
    for done, (play, strategy) in enumerate(distinct.items()):
        share = part(progress, done / len(distinct), 1 / len(distinct))
        played = play_sessions(strategy, setup, share, need=need)
        summaries[play] = _summary(strategy, setup, played)
    return [replace(summaries[s.play], name=s.name, title=s.title) for s in strategies]


def play_sessions(
    strategy: Strategy, setup: Setup, progress: Progress, *, need: bool = True
) -> Iterator[Played]:
    if setup.sessions <= MOST_ONE_BY_ONE:
        return _play_one_by_one(strategy, setup, progress)
    return play_batches(
        strategy, setup, progress, need=need and setup.sessions >= FEWEST_FOR_SURVIVAL
    )


def _play_one_by_one(strategy: Strategy, setup: Setup, progress: Progress) -> Iterator[Played]:
    def dice(number: int) -> Iterator[Throw]:
        for roll, throw in enumerate(dice_of(setup, number)):
            if roll % _ROLLS_PER_REPORT == 0:
                progress((number + min(1, roll / setup.rolls)) / setup.sessions)
            yield throw

    played = [play_session(strategy, setup, dice(number)) for number in range(setup.sessions)]
    yield Played(
        net=np.array([each.net for each in played]),
        staked=np.array([each.staked for each in played]),
        expected=np.array([each.expected for each in played]),
        rolls=np.array([each.rolls for each in played]),
        ruined=np.array([each.ruined for each in played]),
        drawdown=np.array([each.drawdown for each in played]),
        needed=None,
        net_after={
            mark: np.array([each.worth[min(mark, each.rolls)] - each.worth[0] for each in played])
            for mark in sorted(marks_for(setup))
        },
        bet_on=set().union(*(each.bet_on for each in played)),
    )


def _summary(strategy: Strategy, setup: Setup, batches: Iterator[Played]) -> Summary:
    first = next(batches)
    # Only these are kept of each session, so memory grows by 24 bytes a session.
    net, drawdown, needed = (np.zeros(setup.sessions, np.int64) for _ in range(3))
    done = rolls = staked = ruined = 0
    expected = 0.0
    for played in chain([first], batches):
        these = slice(done, done + len(played.net))
        net[these], drawdown[these] = played.net, played.drawdown
        needed[these] = 0 if played.needed is None else played.needed
        done += len(played.net)
        rolls += int(played.rolls.sum())
        staked += sum(played.staked.tolist())
        ruined += int(played.ruined.sum())
        expected += float(played.expected.sum())
    surviving = None if first.needed is None else _percentiles(needed)[SURVIVING]
    falls = _percentiles(drawdown)
    drawdowns = Drawdown(falls[50], falls[SURVIVING], int(drawdown.max()))
    del needed, drawdown
    percentiles, offers = _percentiles(net), CrapsGame(setup.rules).offers
    spots = (outcome for rule in strategy.bets for outcome in rule.outcomes)
    mean = float(net.mean())
    deviation = float(net.std(ddof=1)) if len(net) > 1 else 0.0
    return Summary(
        name=strategy.name,
        title=strategy.title,
        missing=missing_spots(strategy, setup.rules, setup.limits),
        never_made=never_made(strategy, setup.rules),
        unplayed=[each.name for each in spots if offers(each) and each not in first.bet_on],
        sessions=setup.sessions,
        rolls=rolls,
        mean_net=mean,
        mean_interval=mean_interval(mean, deviation, len(net)),
        deviation=deviation,
        # Rounded so that bets made and taken back leave 0, and not a speck of either sign.
        expected_net=round(expected / setup.sessions, 6) + 0.0,
        total_staked=staked,
        percentiles=percentiles,
        worst=int(net.min()),
        best=int(net.max()),
        ahead=int(np.count_nonzero(net > 0)),
        ruined=ruined,
        drawdown=drawdowns,
        surviving_bankroll=surviving,
        notable={
            "median": int(np.argmax(net == percentiles[50])),
            "best": int(net.argmax()),
            "worst": int(net.argmin()),
        },
        convergence=_convergence(net),
        fan=_fan(first),
        histogram=_histogram(net),
    )


def _percentiles(values: Ints) -> dict[int, int]:
    """Each is a result that some session really had."""
    ordered = np.sort(values)
    return {rank: int(ordered[_place(rank, len(values))]) for rank in PERCENTILES}


def _place(rank: int, among: int) -> int:
    return -(-among * rank // 100) - 1


def _convergence(net: Ints) -> Convergence:
    counts = log_spaced(len(net))
    centre = float(net.mean())  # sums about the mean keep their precision
    offsets = net - centre
    starts = [0, *counts[:-1]]
    sums = np.add.reduceat(offsets, starts).cumsum().tolist()
    squares = np.add.reduceat(np.square(offsets, out=offsets), starts).cumsum().tolist()
    means, intervals = [], []
    for size, total, square in zip(counts, sums, squares, strict=True):
        variance = max(0.0, square - total**2 / size) / max(1, size - 1)
        means.append(centre + total / size)
        intervals.append(mean_interval(means[-1], variance**0.5, size))
    return Convergence(counts, means, intervals)


def _fan(played: Played) -> Fan:
    by_roll, sessions = np.array(list(played.net_after.values())), len(played.net)
    examples = by_roll[:, :EXAMPLE_SESSIONS].T.tolist()
    by_roll.sort()
    lines = {rank: by_roll[:, _place(rank, sessions)].tolist() for rank in PERCENTILES}
    return Fan(sessions, list(played.net_after), lines, examples)


def _histogram(net: Ints) -> Histogram:
    # Results lie on a grid, and bars that spanned unequal numbers of its points would be jagged.
    grid = int(np.gcd.reduce(net)) or 1
    reach = int(net.max()) - int(net.min())
    widths = (grid * digit * 10**power for power in count() for digit in (1, 2, 4))
    width = next(width for width in widths if width * MOST_BARS >= reach)
    bars = -(-net // width)
    first = int(bars.min())
    bars -= first
    counts = np.bincount(bars).tolist()
    tops = [(first + bar) * width for bar in range(len(counts))]
    return Histogram(width, [(top - width + grid, top) for top in tops], counts)
