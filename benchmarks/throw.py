"""One full table: from the shooter's command until the last client has the throw.

Today's code and the release take turns, with the same bets and dice.
"""

import asyncio
import json
import random
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from itertools import count
from operator import truediv
from statistics import median

from benchmarks import bench
from benchmarks.crowd import Timed, all_caught_up, lay_out, seated, time_broadcast
from benchmarks.floor import Floor, floor
from crapsgame.services.books import fair_dice
from tests.support.server import CRAPS, Server

MOST_FLOORS = 30
_DECIDED = ("won", "lost", "pushed")
_SECRET = "SELECT secret FROM crapsgame_table WHERE code = ?"


class Side:
    """A full table on one server."""

    def __init__(self, server: Server, clients: list[Timed]) -> None:
        self._server, self._clients, self._chance = server, clients, random.Random(1)
        self.seconds: list[float] = []
        self._standing = self._decided = self._cpu = 0.0

    async def throw(self, bare: Floor) -> None:
        """Throws until one decides a bet, and keeps that one's time."""
        clients, decided = self._clients, 0
        while not decided:
            shooter = await _place_bets(self._chance, clients)
            await bare.measure(2)
            roll, bets = shooter.roll, sum(len(each.me["bets"]) for each in clients)
            command = shooter.command("throw", seed=self._seed(shooter))
            cpu_before = bench.cpu_seconds(self._server)
            took = await time_broadcast(clients, shooter, json.dumps(command))
            await all_caught_up(clients, shooter.seq)
            results = [each for client in clients for each in client.throws[roll]["results"]]
            decided = sum(result["verdict"] in _DECIDED for result in results)
        self.seconds.append(took)
        self._standing += bets
        self._decided += decided
        self._cpu += bench.cpu_seconds(self._server) - cpu_before

    def __str__(self) -> str:
        throws = len(self.seconds)
        return (
            f"{bench.spread(self.seconds)}; {self._standing / throws:,.0f} bets up, "
            f"{self._decided / throws:,.0f} decided; {self._cpu / throws * 1000:,.0f} ms of CPU "
            "a throw, with the frames that follow it"
        )

    def _seed(self, shooter: Timed) -> str:
        """One that gives the dice which the other side gets too: a 7 costs more than a 3."""
        wanted = random.Random(shooter.roll).choices(range(1, 7), k=2)
        with closing(sqlite3.connect(self._server.home / "casino.sqlite3")) as database:
            [secret] = database.execute(_SECRET, [shooter.code]).fetchone()
        for seed in map(str, count()):
            dice = fair_dice.dice(secret, shooter.code, shooter.roll, seed)
            if [dice.d1, dice.d2] == wanted:
                return seed
        raise AssertionError


@asynccontextmanager
async def side(program: Sequence[str], seats: int) -> AsyncIterator[Side]:
    with bench.casino(program) as server:
        code = server.table(seats=seats, betting_seconds=0, shooter_seconds=0)
        async with seated(server, [code], seats) as clients:
            yield Side(server, clients)


async def measure(seats: int, throws: int) -> bool:
    with bench.release() as released:
        async with side(CRAPS, seats) as today, side(released, seats) as then, floor(seats) as bare:
            for _ in range(throws):
                await today.throw(bare)
                await then.throw(bare)
            print(f"floor: {bench.spread(bare.seconds)}")
            print(f"today: {today}\nthe release: {then}")
            ratio, before = (median(each.seconds) / median(bare.seconds) for each in (today, then))
            paired = median(map(truediv, today.seconds, then.seconds))
            verdicts = [
                bench.verdict(
                    f"{ratio:.1f} × the floor", f"at most {MOST_FLOORS} ×", ratio <= MOST_FLOORS
                ),
                bench.verdict(
                    f"{paired:.2f} × the release, throw for throw; it is {before:.1f} × the floor",
                    "no worse",
                    paired <= 1,
                ),
            ]
    return all(verdicts)


async def _place_bets(chance: random.Random, clients: list[Timed]) -> Timed:
    """Tops up every layout, and returns the shooter once the table is quiet."""
    changes = await asyncio.gather(*(lay_out(chance, client) for client in clients))
    await all_caught_up(clients, max(changes))
    shooter = next(client for client in clients if client.has_dice)
    return await _place_bets(chance, clients) if shooter.me["needs_line_bet"] else shooter


if __name__ == "__main__":
    bench.run(measure, seats=(300, "players, with 5 bets each"), throws=(25, "throws to time"))
