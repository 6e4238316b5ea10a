"""A table of 8 that plays on, in a process of its own so that a load's clients don't delay it."""

import asyncio
import gc
import json
import random
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from time import monotonic

from benchmarks import bench
from benchmarks.crowd import hang_up
from benchmarks.evening import SEATS, throw
from tests.support.client import Client
from tests.support.server import ROOT, Server

MOST_TIMES_REST = 10
REST_SECONDS = 8.0
_BETS_A_SECOND = 25
_SECONDS_A_THROW = 2


class QuietTable:
    def __init__(self) -> None:
        self.spans: dict[str, list[tuple[float, float]]] = {}
        # When each bet was due, and the seconds from then until its answer.
        self.bets: list[tuple[float, float]] = []

    @asynccontextmanager
    async def beside(self, work: str) -> AsyncIterator[None]:
        """Bets that fall due inside count against this work. Use a name again to add to it."""
        started = monotonic()
        yield
        self.spans.setdefault(work, []).append((started, monotonic()))

    def confirmations(self, work: str) -> list[float]:
        slack = 1 / _BETS_A_SECOND  # so that the briefest work has a bet beside it
        spans = self.spans[work]
        return [took for due, took in self.bets if any(a <= due <= b + slack for a, b in spans)]

    def verdict(self) -> bool:
        """Call it once the table has closed."""
        rest, met = self.confirmations("rest"), True
        print(f"at rest: {bench.spread(rest)}")
        for work in [name for name in self.spans if name != "rest"]:
            seconds = self.confirmations(work)
            print(f"beside {work}: {bench.spread(seconds)}")
            ratio = bench.percentile(seconds, 99) / bench.percentile(rest, 99)
            met &= bench.verdict(
                f"p99 {ratio:.1f} × that at rest, beside {work}",
                f"at most {MOST_TIMES_REST} ×",
                ratio <= MOST_TIMES_REST,
            )
        return met


@asynccontextmanager
async def quiet_table(server: Server, rest_seconds: float) -> AsyncIterator[QuietTable]:
    """It is timed at rest first."""
    code = server.table("Quiet table", betting_seconds=0, shooter_seconds=0)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.stalls.quiet_table", server.url, code),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=ROOT,
    )
    table = QuietTable()
    try:
        await process.stdout.readline()
        async with table.beside("rest"):
            await asyncio.sleep(rest_seconds)
        yield table
        await asyncio.sleep(0.2)
    finally:
        process.stdin.close()
        told = await process.stdout.read()
        await process.wait()
    table.bets = json.loads(told)


async def _play(url: str, code: str) -> None:
    chance, bets = random.Random(1), []
    clients = [await Client.join(url, code, f"Player {number}") for number in range(SEATS)]

    async def bet(client: Client, due: float) -> None:
        if "place_6" in client.me["bets"]:
            command = client.command("take_down", spot="place_6")
        else:
            command = client.command("bet", spot="place_6", cents=600)
        await client.submit(command, insist=False)
        bets.append((due, monotonic() - due))

    async def keep_throwing() -> None:
        while not ended.done():
            await throw(chance, clients)
            await asyncio.wait([ended], timeout=_SECONDS_A_THROW)

    ended = asyncio.create_task(asyncio.to_thread(sys.stdin.read))
    gc.disable()
    print("playing", flush=True)
    started = monotonic()
    async with asyncio.TaskGroup() as group:
        group.create_task(keep_throwing())
        # Bets go when due, answered or not, so a stalled server can't thin out its own test.
        for number in count():
            due = started + number / _BETS_A_SECOND
            await asyncio.sleep(due - monotonic())
            if ended.done():
                break
            group.create_task(bet(clients[number % SEATS], due))
    await hang_up(clients)
    print(json.dumps(bets))


if __name__ == "__main__":
    asyncio.run(_play(*sys.argv[1:]))
