"""One full table: from the shooter's command until the last client has the throw."""

import asyncio
import json
import random
from statistics import mean, median

from benchmarks import bench
from benchmarks.crowd import Timed, all_caught_up, lay_out, seated, time_broadcast
from benchmarks.floor import floor

MOST_FLOORS = 30
_DECIDED = ("won", "lost", "pushed")


async def measure(seats: int, throws: int) -> bool:
    chance, seconds, standing, decided, cpu = random.Random(1), [], [], [], []
    with bench.casino() as server:
        code = server.table(seats=seats, betting_seconds=0, shooter_seconds=0)
        async with seated(server, [code], seats) as clients, floor(seats) as bare:
            while len(seconds) < throws:
                shooter = await _place_bets(chance, clients)
                await bare.measure(3)
                roll, bets = shooter.roll, sum(len(each.me["bets"]) for each in clients)
                command = shooter.command("throw", seed=f"{chance.getrandbits(128):x}")
                cpu_before = bench.cpu_seconds(server)
                took = await time_broadcast(clients, shooter, json.dumps(command))
                await all_caught_up(clients, shooter.seq)
                results = [each for client in clients for each in client.throws[roll]["results"]]
                if count := sum(result["verdict"] in _DECIDED for result in results):
                    seconds.append(took)
                    standing.append(bets)
                    decided.append(count)
                    cpu.append(bench.cpu_seconds(server) - cpu_before)
        print(
            f"{seats:,} seats, {mean(standing):,.0f} bets up, {mean(decided):,.0f} decided a throw"
        )
        print(f"floor: {bench.spread(bare.seconds)}")
        print(f"throw: {bench.spread(seconds)}")
        print(f"server CPU: {mean(cpu) * 1000:,.0f} ms a throw, with the frames that follow it")
        ratio = median(seconds) / median(bare.seconds)
        return bench.verdict(
            f"{ratio:.1f} × the floor", f"at most {MOST_FLOORS} ×", ratio <= MOST_FLOORS
        )


async def _place_bets(chance: random.Random, clients: list[Timed]) -> Timed:
    """Tops up every layout, and returns the shooter once the table is quiet."""
    changes = await asyncio.gather(*(lay_out(chance, client) for client in clients))
    await all_caught_up(clients, max(changes))
    shooter = next(client for client in clients if client.has_dice)
    return await _place_bets(chance, clients) if shooter.me["needs_line_bet"] else shooter


if __name__ == "__main__":
    bench.run(measure, seats=(300, "players, with 5 bets each"), throws=(25, "throws to time"))
