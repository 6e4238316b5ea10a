"""Everyone at one table bets within two seconds: how soon each bet is confirmed, and seen.

Today's code and the release take turns, with the same bets.
"""

import asyncio
import json
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from statistics import median
from time import perf_counter

from benchmarks import bench
from benchmarks.crowd import Timed, all_caught_up, any_bet, lay_out, seated, stopwatch
from benchmarks.floor import floor
from tests.support.client import Client
from tests.support.server import CRAPS, Server

MOST_FLOORS = 20
# One screen in this many is asked when it showed each bet.
SCREENS_APART = 50
# The clients go on only noting arrivals for this long after the last bet, until it has been shown.
SHOWING_SECONDS = 0.75


@dataclass
class Bet:
    """Its times count from when it was due, so that falling behind can't thin the rush out."""

    client: Timed
    text: str
    due: float
    answer: dict = field(default_factory=dict)
    # The seq and the arrival of each `table` frame that its player got.
    tables: list[tuple[int, float]] = field(default_factory=list)

    def hear(self, frame: dict) -> None:
        if "id" in frame:
            self.answer = frame
        elif frame["type"] == "table":
            self.tables.append((frame["seq"], self.client.received_at))

    def seconds_until_answered(self) -> float:
        return self.client.arrival.result() - self.due

    def seconds_until_seen_by(self, other: "Bet") -> float:
        _, shown_at = other.tables[bisect_left(other.tables, (self.answer["seq"], 0))]
        return shown_at - self.due


@dataclass
class Results:
    waits: list[float] = field(default_factory=list)
    until_seen: list[float] = field(default_factory=list)
    confirmed: int = 0
    agreeing: int = 0
    cpu_seconds: float = 0

    def __str__(self) -> str:
        cpu = f"{self.cpu_seconds / len(self.waits) * 1000:.2f} ms of CPU a bet"
        return (
            f"{bench.spread(self.waits)}; {cpu}, with the frames to the others\n"
            f"  seen by another player: {bench.spread(self.until_seen)}"
        )


async def measure(players: int, seconds: float, rushes: int) -> bool:
    with (
        bench.release() as released,
        _side(CRAPS, players, seconds) as today,
        _side(released, players, seconds) as then,
    ):
        async with floor(players) as bare:
            results = {}
            for number in range(rushes):
                for side in (then, today) if number % 2 else (today, then):
                    await bare.measure(4)
                    side.send("rush")
                    results[side] = await asyncio.to_thread(side.recv)
        return _verdict(results[today], results[then], bare.seconds)


@contextmanager
def _side(program: Sequence[str], players: int, seconds: float) -> Iterator[Connection]:
    """A full table on a server of its own. Each order is answered with the results so far.

    Its clients have a process of their own, or their heartbeats would delay the other side's bets.
    """
    ours, theirs = Pipe()
    process = get_context("spawn").Process(target=_run, args=(theirs, program, players, seconds))
    with theirs:
        process.start()
    try:
        with ours:
            ours.recv()
            yield ours
    finally:
        process.join()
    if process.exitcode:
        raise RuntimeError(f"The table on {program[-1]} failed.")


def _run(orders: Connection, program: Sequence[str], players: int, seconds: float) -> None:
    with bench.casino(program) as server, suppress(EOFError):
        asyncio.run(_follow(orders, server, players, seconds))


async def _follow(orders: Connection, server: Server, players: int, seconds: float) -> None:
    chance, results = random.Random(1), Results()
    code = server.table(seats=players, betting_seconds=0, shooter_seconds=0)
    async with seated(server, [code], players) as clients:
        # Layouts of 0 to 4 bets, so that the answers differ as they do in the middle of a hand.
        layouts = (lay_out(chance, client, chance.randrange(5)) for client in clients)
        await all_caught_up(clients, max(await asyncio.gather(*layouts)))
        while True:
            orders.send(results)
            await asyncio.to_thread(orders.recv)
            cpu_before = bench.cpu_seconds(server)
            bets = await _rush(chance, clients, seconds)
            confirmed = [bet for bet in bets if bet.answer["type"] == "ack"]
            await all_caught_up(clients, max(bet.answer["seq"] for bet in confirmed))
            results.cpu_seconds += bench.cpu_seconds(server) - cpu_before
            results.waits += (bet.seconds_until_answered() for bet in bets)
            for other in bets[::SCREENS_APART]:
                results.until_seen += (bet.seconds_until_seen_by(other) for bet in confirmed)
            results.confirmed += len(confirmed)
            async with Client(server.url, code) as newcomer:
                results.agreeing += _count_agreeing(clients, newcomer)


def _verdict(today: Results, then: Results, floors: list[float]) -> bool:
    print(f"floor: {bench.spread(floors)}")
    print(f"today: {today}\nthe release: {then}")
    ratio, before = (bench.percentile(each.waits, 99) / median(floors) for each in (today, then))
    total, confirmed, agreeing = len(today.waits), today.confirmed, today.agreeing
    verdicts = [
        bench.verdict(f"{confirmed:,} of {total:,} confirmed", "all", confirmed == total),
        bench.verdict(f"{agreeing:,} of {total:,} screens agree", "all", agreeing == total),
        bench.verdict(
            f"p99 {ratio:.1f} × the floor", f"at most {MOST_FLOORS} ×", ratio <= MOST_FLOORS
        ),
        bench.verdict(
            f"{ratio / before:.2f} × the release's {before:.1f}", "no worse", ratio <= before
        ),
    ]
    return all(verdicts)


async def _rush(chance: random.Random, clients: list[Timed], seconds: float) -> list[Bet]:
    bets = []
    for client in clients:
        command = client.command("bet") | any_bet(chance, client)
        bets.append(Bet(client, json.dumps(command), chance.uniform(0, seconds)))
        client.listeners = [bets[-1].hear]
    bets.sort(key=lambda bet: bet.due)
    async with stopwatch(clients, "ack", "refused"):
        started = perf_counter()
        for bet in bets:
            bet.due += started
            if (early := bet.due - perf_counter()) > 0:
                await asyncio.sleep(early)
            await bet.client.send(bet.text)
        await asyncio.sleep(SHOWING_SECONDS)
    return bets


def _count_agreeing(clients: list[Timed], newcomer: Client) -> int:
    """How many show the table that a new connection does, whose chips are everyone's own bets."""
    own = sum((Counter(client.me["bets"]) for client in clients), Counter())
    shown = (Counter(player["bets"]) for player in newcomer.table["players"])
    if own != sum(shown, Counter(newcomer.table["crowd"])):
        return 0
    return sum((each.seq, each.table) == (newcomer.seq, newcomer.table) for each in clients)


if __name__ == "__main__":
    bench.run(
        measure,
        players=(1000, "players at the table"),
        seconds=(2.0, "within which each bets"),
        rushes=(5, "how many times they do"),
    )
