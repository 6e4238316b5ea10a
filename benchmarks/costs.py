"""The server's CPU time for a socket, a bet and a throw, at tables of 8. It has no target."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks import bench
from benchmarks.crowd import hang_up, lay_out, newcomers
from benchmarks.evening import SEATS, by_table, sleep_until, throw, wager
from tests.support.client import Client
from tests.support.server import Server

# The mean gaps between them at 200 tables that throw every 10 s. Closer together, they would share
# commits and cost less.
_BET_GAP, _THROW_GAP = 10 / 1600, 10 / 200
_JOIN_GAP = 0.03

# CPU time of the server, and of PostgreSQL and Redis if it has them.
Cost = NDArray[np.float64]


async def measure(tables: int, rounds: int, idle_seconds: float, workers: int) -> bool:
    chance = random.Random(1)
    with bench.casino(workers=workers) as server:
        codes = server.tables(tables, betting_seconds=0, shooter_seconds=0)
        visitors = await newcomers(server, codes[0], tables * SEATS)
        clients = [Client(server.url, codes[n // SEATS], each) for n, each in enumerate(visitors)]
        meter = _Meter(server, chance)
        empty = await meter.rest(idle_seconds)

        async def arrive(client: Client) -> None:
            await client.visitor.join(server.url, client.code, f"Player {clients.index(client)}")
            await client.open()

        arrival = await meter.cost(arrive, clients, _JOIN_GAP)
        await asyncio.gather(*(lay_out(chance, client) for client in clients))
        socket = (await meter.rest(idle_seconds) - empty) / len(clients)
        bet, thrown = np.zeros_like(empty), np.zeros_like(empty)
        for _ in range(rounds):
            bet += await meter.cost(lambda each: wager(chance, each), clients, _BET_GAP) / rounds
            await asyncio.gather(*(lay_out(chance, client) for client in clients))
            groups = by_table(clients)
            thrown += (
                await meter.cost(lambda each: throw(chance, each), groups, _THROW_GAP) / rounds
            )
        print("sockets by worker:", *bench.sockets_by_worker(server))
        await hang_up(clients)

        _report(list(bench.cpu_by_part(server)), empty, arrival, socket, bet, thrown)
        return True


def _report(
    parts: list[str], empty: Cost, arrival: Cost, socket: Cost, bet: Cost, thrown: Cost
) -> None:
    def told(cost: Cost, spec: str, unit: str) -> str:
        each = ", ".join(f"{part} {value:{spec}}" for part, value in zip(parts, cost, strict=True))
        return f"{cost.sum():{spec}} {unit}" + (f" ({each})" if parts[1:] else "")

    print("an empty server:", told(empty, ".1%", "of a core"))
    print("joining and connecting:", told(arrival * 1000, ".1f", "ms"))
    print("an open socket:", told(socket * 1000, ".3f", "ms a second"))
    print("a bet, told to 8:", told(bet * 1000, ".2f", "ms"))
    print("a throw, for 8 with 5 bets each:", told(thrown * 1000, ".2f", "ms"))
    if min(socket.sum(), bet.sum(), thrown.sum()) <= 0:
        print("Some of that is lost in the noise. Use more tables, or a longer rest.")
        return
    player = socket + (bet + thrown / SEATS) / 10
    print("a player, with a bet and a throw every 10 s:", told(player * 1000, ".3f", "ms a second"))
    print(
        f"so {1 / player.sum():,.0f} fill a core, and 100,000 need",
        told(100_000 * player, ".0f", "cores"),
    )


class _Meter:
    def __init__(self, server: Server, chance: random.Random) -> None:
        self._server, self._chance, self._resting = server, chance, np.zeros(1)

    def _used(self) -> Cost:
        return np.array(list(bench.cpu_by_part(self._server).values()))

    async def rest(self, seconds: float) -> Cost:
        """The share of a core used with nothing going on. Later costs are net of it."""
        await asyncio.sleep(0.5)
        before = self._used()
        await asyncio.sleep(seconds)
        self._resting = (self._used() - before) / seconds
        return self._resting

    async def cost(
        self, act: Callable[[Any], Awaitable[object]], actors: Sequence[Any], gap: float
    ) -> Cost:
        """CPU seconds for each act, when they come at random, `gap` apart on average."""

        async def act_later(actor: Any) -> None:
            await sleep_until(started + self._chance.uniform(0, gap * len(actors)))
            await act(actor)

        await asyncio.sleep(0.5)
        started, before = perf_counter(), self._used()
        await asyncio.gather(*map(act_later, actors))
        await asyncio.sleep(0.5)  # for the merged frames
        used = self._used() - before
        return (used - self._resting * (perf_counter() - started)) / len(actors)


if __name__ == "__main__":
    bench.run(
        measure,
        tables=(200, "tables of 8"),
        rounds=(3, "of a bet a player and a throw a table"),
        idle_seconds=(20.0, "how long to measure at rest"),
        workers=bench.WORKERS,
    )
