"""A few long sessions of heavy strategies beside the plain engine, and a run that can't finish."""

import json
from dataclasses import replace
from time import perf_counter, process_time

from benchmarks import bench
from crapsgame.lab.plain_session import dice_of, play_session
from crapsgame.lab.setup import Setup
from crapsgame.lab.simulation import MOST_ONE_BY_ONE, simulate
from crapsgame.lab.strategies import read_strategy
from tests.support.client import Visitor
from tests.support.strategies import heavy

# One session is the plain engine's own work and a summary, so only timing's noise parts them.
MOST_TIMES = 1.05
MOST_SECONDS_TO_REFUSE = 5
RICH_DOLLARS = 10**8  # so that no session ends early


async def measure(strategies: int, rolls: int) -> bool:
    sources, met = [*map(heavy, range(strategies))], True
    for sessions in (1, MOST_ONE_BY_ONE + 1):
        setup = Setup(seed=1, sessions=sessions, rolls=rolls, bankroll_cents=100 * RICH_DOLLARS)
        lab, plain = _by_turns(sources, setup)
        met &= bench.verdict(
            f"{strategies} × {sessions} × {rolls:,} rolls: {lab:.1f} s of CPU, "
            f"{lab / plain:.2f} × the plain engine's",
            f"at most {MOST_TIMES} ×",
            lab <= MOST_TIMES * plain,
        )

    with bench.casino() as server:
        visitor = Visitor()
        await visitor.fetch(server.url, "/lab/")

        async def run(**more: object) -> tuple[dict, float]:
            form = {"own": [*map(heavy, range(20))], "rolls": 10_000, "seed": 1} | more
            started = perf_counter()
            answer = await visitor.fetch(server.url, "/lab/run/", form)
            return json.loads(answer.body.splitlines()[-1]), perf_counter() - started

        last, seconds = await run(sessions=1)
        ending = last.get("message", "a result")
        told = f"20 × 1 × 10,000 rolls on the page, with $1,000: {ending} after {seconds:.1f} s"
        met &= bench.verdict(told, "a result", "result" in last)
        last, seconds = await run(sessions=500, bankroll=RICH_DOLLARS)
        print(last["message"])
        return met & bench.verdict(
            f"20 × 500 × 10,000 rolls refused after {seconds:.1f} s",
            f"at most {MOST_SECONDS_TO_REFUSE} s, with what would fit",
            seconds <= MOST_SECONDS_TO_REFUSE and "would fit" in last["message"],
        )


def _by_turns(sources: list[str], setup: Setup) -> tuple[float, float]:
    lab = plain = 0.0
    for strategy in map(read_strategy, sources):
        for sessions in (1, setup.sessions):  # fills the caches of exact odds
            simulate([strategy], replace(setup, sessions=sessions, rolls=10))
        started = process_time()
        (summary,) = simulate([strategy], setup)
        between = process_time()
        played = [play_session(strategy, setup, dice_of(setup, n)) for n in range(setup.sessions)]
        lab, plain = lab + between - started, plain + process_time() - between
        assert (summary.best, summary.rolls) == (
            max(each.net for each in played),
            sum(each.rolls for each in played),
        )
    return lab, plain


if __name__ == "__main__":
    bench.run(
        measure, strategies=(2, "to time beside the plain engine"), rolls=(10_000, "in a session")
    )
