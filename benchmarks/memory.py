"""The server's memory for each socket, and whether it stays flat while players come and go."""

import asyncio
import random
import sys
from itertools import count
from statistics import linear_regression
from time import perf_counter

from benchmarks import bench, weighed
from benchmarks.crowd import a_few_at_a_time, hang_up, lay_out, newcomers, seated
from benchmarks.evening import SEATS, Tally, by_table, open_tables, play_a_throw, sleep_until, throw
from tests.support.client import Client, Visitor
from tests.support.server import Server

MOST_BYTES = 100_000
MOST_MB_A_MINUTE = 0.05
SAMPLES_A_LINE = 12
# Before each throw, at each table.
CHANCE_OF_A_CHANGE = 1 / 3
# Someone who vanishes keeps their seat for five minutes.
_SEATS_WITH_THE_ABSENT = 40


async def measure(tables: int, seconds: float, pace: float) -> bool:
    chance = random.Random(1)
    with bench.casino((sys.executable, "-m", weighed.__name__)) as server:
        codes = open_tables(server, tables + 1, pace, _SEATS_WITH_THE_ABSENT)
        async with seated(server, codes, SEATS) as clients:
            pass
        # Sockets would otherwise move into memory that the joins had freed, and look cheap.
        server.restart()
        first, *others = by_table(clients)
        await _warm_up(chance, [first])
        before = bench.resident_bytes(server)
        await _warm_up(chance, others)
        after = bench.resident_bytes(server)
        each = (after - before) / (tables * SEATS)
        print(
            f"{before / 1e6:.1f} MB, and {after / 1e6:.1f} MB with {tables * SEATS:,} more sockets"
        )

        samples = await _soak(chance, server, [first, *others], seconds, pace)
        # Each table's last throws and events take a quarter of an hour to fill.
        minutes, weights = zip(*samples[len(samples) // 2 :], strict=True)
        growth = weighed.Weight(
            *(linear_regression(minutes, each).slope for each in zip(*weights, strict=True))
        )
        print(f"growth a minute over the second half: {growth:+.3f}")
        verdicts = [
            bench.verdict(
                f"{each / 1000:.0f} KB a socket, {each / MOST_BYTES:.2f} × the limit",
                f"at most {MOST_BYTES // 1000} KB",
                each <= MOST_BYTES,
            ),
            bench.verdict(
                f"{growth.resident:+.3f} MB a minute over the second half",
                f"at most {MOST_MB_A_MINUTE} MB",
                growth.resident <= MOST_MB_A_MINUTE,
            ),
        ]
        return all(verdicts)


async def _warm_up(chance: random.Random, tables: list[list[Client]]) -> None:
    async def sit_and_play(clients: list[Client]) -> None:
        for client in clients:
            await client.open()
        await asyncio.gather(*(lay_out(chance, client) for client in clients))
        await throw(chance, clients)

    await a_few_at_a_time(map(sit_and_play, tables))


async def _soak(
    chance: random.Random, server: Server, tables: list[list[Client]], seconds: float, pace: float
) -> list[tuple[float, weighed.Weight]]:
    """The server's weight, and the minute at which it was taken."""
    (stranger,) = await newcomers(server, tables[0][0].code, 1)
    tally, arrivals, end = Tally(), count(1), perf_counter() + seconds

    async def play(clients: list[Client]) -> None:
        await asyncio.sleep(chance.uniform(0, pace))
        while perf_counter() < end:
            if chance.random() < CHANCE_OF_A_CHANGE:
                leaver = clients.pop(chance.randrange(len(clients)))
                # Half say goodbye, and half just vanish.
                if leaver.has_dice or chance.random() < 0.5 or _is_nearly_full(leaver):
                    await leaver.attempt("leave")
                await leaver.close()
                name, visitor = f"Guest {next(arrivals)}", Visitor(stranger.cookies)
                clients.append(await Client.join(server.url, leaver.code, name, visitor))
            await play_a_throw(chance, clients, perf_counter(), pace, tally)

    samples = []
    wanted = max(1, round(seconds / 60)) * SAMPLES_A_LINE
    async with asyncio.TaskGroup() as group:
        for clients in tables:
            group.create_task(play(clients))
        for number in range(1, wanted + 1):
            await sleep_until(end - seconds * (1 - number / wanted))
            minute, weight = seconds / 60 * number / wanted, await weighed.weigh(server)
            samples.append((minute, weight))
            if number % SAMPLES_A_LINE == 0:
                print(f"minute {minute:.0f}: {weight:.1f}", flush=True)
    await hang_up(client for clients in tables for client in clients)
    print(
        f"in {seconds:.0f} s: {next(arrivals) - 1:,} players replaced, "
        f"{len(tally.confirmations):,} bets, {len(tally.throws):,} throws"
    )
    return samples


def _is_nearly_full(client: Client) -> bool:
    return client.table["seated"] >= client.table["seats"] - 2


if __name__ == "__main__":
    bench.run(
        measure,
        tables=(125, "tables of 8"),
        seconds=(1800.0, "length of the soak"),
        pace=(10.0, "seconds between throws"),
    )
