"""Everyone at one table bets within two seconds: how long each waits to be confirmed."""

import asyncio
import json
import random
from collections import Counter
from statistics import median
from time import perf_counter

from benchmarks import bench
from benchmarks.crowd import Timed, all_caught_up, any_bet, lay_out, seated, stopwatch
from benchmarks.floor import floor
from tests.support.client import Client

MOST_FLOORS = 20


async def measure(players: int, seconds: float, rushes: int) -> bool:
    chance, waits, confirmed, agreeing, cpu = random.Random(1), [], 0, 0, 0.0
    with bench.casino() as server:
        code = server.table(seats=players, betting_seconds=0, shooter_seconds=0)
        async with seated(server, [code], players) as clients, floor(players) as bare:
            # Layouts of 0 to 4 bets, so that the answers differ as they do in the middle of a hand.
            layouts = (lay_out(chance, client, chance.randrange(5)) for client in clients)
            await all_caught_up(clients, max(await asyncio.gather(*layouts)))
            for _ in range(rushes):
                await bare.measure(7)
                cpu -= bench.cpu_seconds(server)
                waited, answers = await _rush(chance, clients, seconds)
                await all_caught_up(clients, max(answer.get("seq", 0) for answer in answers))
                cpu += bench.cpu_seconds(server)
                waits += waited
                confirmed += sum(answer["type"] == "ack" for answer in answers)
                async with Client(server.url, code) as newcomer:
                    agreeing += _count_agreeing(clients, newcomer)
                print(f"one rush: {bench.spread(waited)}")
        print(f"floor: {bench.spread(bare.seconds)}")
        print(f"confirmation: {bench.spread(waits)}")
        print(f"server CPU: {cpu / len(waits) * 1000:.2f} ms a bet, with the frames to the others")
        ratio, total = bench.percentile(waits, 99) / median(bare.seconds), len(waits)
        verdicts = [
            bench.verdict(f"{confirmed:,} of {total:,} confirmed", "all", confirmed == total),
            bench.verdict(f"{agreeing:,} of {total:,} screens agree", "all", agreeing == total),
            bench.verdict(
                f"p99 {ratio:.1f} × the floor", f"at most {MOST_FLOORS} ×", ratio <= MOST_FLOORS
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
        rushes=(3, "how many times they do"),
    )
