"""Many tables of 8 at once, each with a throw at a steady pace and a bet a player before it."""

import asyncio
import gc
import random
from statistics import median
from time import perf_counter

from benchmarks import bench
from benchmarks.crowd import lay_out, seated
from benchmarks.evening import SEATS, Tally, by_table, open_tables, play_a_throw
from benchmarks.floor import floor
from tests.support.client import Client

MOST_SECONDS = 0.5


async def measure(tables: int, throws: int, pace: float, workers: int) -> bool:
    chance, tally = random.Random(1), Tally()

    async def play(clients: list[Client], since: float) -> None:
        for number in range(throws):
            await play_a_throw(chance, clients, since + number * pace, pace, tally)

    with bench.casino(workers=workers) as server:
        codes = open_tables(server, tables, pace)
        async with seated(server, codes, SEATS) as clients, floor(len(clients)) as bare:
            await asyncio.gather(*(lay_out(chance, each, chance.randrange(5)) for each in clients))
            await bare.measure(10)
            gc.disable()  # or collecting among thousands of clients would stall them all
            started, cpu = perf_counter(), bench.cpu_by_part(server)
            await asyncio.gather(
                *(play(table, started + chance.uniform(0, pace)) for table in by_table(clients))
            )
            gc.enable()
            busy = {
                part: (seconds - cpu[part]) / (perf_counter() - started)
                for part, seconds in bench.cpu_by_part(server).items()
            }
            print("sockets by worker:", *bench.sockets_by_worker(server))
            await bare.measure(10)
        print(f"floor at {len(clients):,}: {bench.spread(bare.seconds)}")
        print(f"confirmation: {bench.spread(tally.confirmations)}, {tally.refused_bets} refused")
        print(f"throw, until all 8 have it: {bench.spread(tally.throws or [0])}")
        print("CPU, of a core:", ", ".join(f"{part} {share:.0%}" for part, share in busy.items()))
        p99, missed = bench.percentile(tally.confirmations, 99), tally.missed_throws
        verdicts = [
            bench.verdict(f"{missed} of {tables * throws:,} throws missed", "none", not missed),
            bench.verdict(
                f"p99 {p99 * 1000:,.0f} ms, {p99 / median(bare.seconds):.1f} × the floor",
                f"under {MOST_SECONDS * 1000:.0f} ms",
                p99 < MOST_SECONDS,
            ),
        ]
        return all(verdicts)


if __name__ == "__main__":
    bench.run(
        measure,
        tables=(200, "tables of 8"),
        throws=(6, "throws at each"),
        pace=(10.0, "seconds between throws"),
        workers=bench.WORKERS,
    )
