"""Everyone at one table bets within two seconds: how long each waits to be confirmed.

Today's code and the release take turns, with the same bets.
"""

import asyncio
import json
import random
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from statistics import median
from time import perf_counter

from benchmarks import bench
from benchmarks.crowd import Timed, all_caught_up, any_bet, lay_out, seated, stopwatch
from benchmarks.floor import floor
from tests.support.client import Client
from tests.support.server import CRAPS, Server

MOST_FLOORS = 20


class Side:
    """A full table on one server."""

    def __init__(self, server: Server, clients: list[Timed], chance: random.Random) -> None:
        self._server, self._clients, self._chance = server, clients, chance
        self.waits: list[float] = []
        self.confirmed = self.agreeing = 0
        self._cpu = 0.0

    async def rush(self, seconds: float) -> None:
        server, clients = self._server, self._clients
        self._cpu -= bench.cpu_seconds(server)
        waited, answers = await _rush(self._chance, clients, seconds)
        await all_caught_up(clients, max(answer.get("seq", 0) for answer in answers))
        self._cpu += bench.cpu_seconds(server)
        self.waits += waited
        self.confirmed += sum(answer["type"] == "ack" for answer in answers)
        async with Client(server.url, clients[0].code) as newcomer:
            self.agreeing += _count_agreeing(clients, newcomer)

    def __str__(self) -> str:
        cpu = f"{self._cpu / len(self.waits) * 1000:.2f} ms of CPU a bet"
        return f"{bench.spread(self.waits)}; {cpu}, with the frames to the others"


@asynccontextmanager
async def side(program: Sequence[str], players: int) -> AsyncIterator[Side]:
    chance = random.Random(1)
    with bench.casino(program) as server:
        code = server.table(seats=players, betting_seconds=0, shooter_seconds=0)
        async with seated(server, [code], players) as clients:
            # Layouts of 0 to 4 bets, so that the answers differ as they do in the middle of a hand.
            layouts = (lay_out(chance, client, chance.randrange(5)) for client in clients)
            await all_caught_up(clients, max(await asyncio.gather(*layouts)))
            yield Side(server, clients, chance)


async def measure(players: int, seconds: float, rushes: int) -> bool:
    with bench.release() as released:
        async with (
            side(CRAPS, players) as today,
            side(released, players) as then,
            floor(players) as bare,
        ):
            for _ in range(rushes):
                for each in (today, then):
                    await bare.measure(4)
                    await each.rush(seconds)
            return _verdict(today, then, bare.seconds)


def _verdict(today: Side, then: Side, floors: list[float]) -> bool:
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


async def _rush(
    chance: random.Random, clients: list[Timed], seconds: float
) -> tuple[list[float], list[dict]]:
    """A wait counts from when the bet was due, so that falling behind can't thin the rush out."""
    plan, answers = [], []
    for client in clients:
        command = client.command("bet") | any_bet(chance, client)
        plan.append((chance.uniform(0, seconds), client, json.dumps(command)))
        client.listeners = [lambda frame: "id" in frame and answers.append(frame)]
    plan.sort(key=lambda entry: entry[0])
    async with stopwatch(clients, "ack", "refused"):
        started = perf_counter()
        for due, client, text in plan:
            if (early := started + due - perf_counter()) > 0:
                await asyncio.sleep(early)
            await client.send(text)
    return [client.arrival.result() - started - due for due, client, _ in plan], answers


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
