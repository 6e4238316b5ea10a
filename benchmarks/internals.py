"""What each reach into another library buys, by doing without it alone. It has no target."""

import asyncio
import http.client
import random
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from benchmarks import bench
from benchmarks.crowd import Timed, a_few_at_a_time, all_caught_up, hang_up, lay_out, seated
from benchmarks.evening import SEATS, by_table, throw, wager
from benchmarks.stalls.quiet_table import quiet_table
from benchmarks.switched import ORDER
from tests.support.class_client import ClassScreen
from tests.support.client import Client
from tests.support.phones import Phone
from tests.support.server import Server, wait_until

# 20 tables that throw once a second are as busy as the 200 of `benchmarks.tables`.
_TURN_SECONDS = 1.0
_UPLOAD_BYTES = 100 << 20

Work = Callable[[], Awaitable[object]]


async def measure(tables: int, seats: int, students: int, rounds: int) -> bool:
    chance = random.Random(1)
    with bench.casino((sys.executable, "-m", "benchmarks.switched")) as server:
        _upload(server)
        await _class_arrives(server, students, rounds)
        await _one_large_table(server, chance, seats, rounds)
        await _small_tables(server, chance, tables, rounds)
    return True


async def _small_tables(server: Server, chance: random.Random, count: int, rounds: int) -> None:
    async def bet(client: Timed) -> None:
        await asyncio.sleep(chance.uniform(0, _TURN_SECONDS / 2))
        await wager(chance, client)

    async def play_at(table: Sequence[Timed]) -> None:
        await asyncio.sleep(chance.uniform(0, _TURN_SECONDS / 2))
        await asyncio.gather(*map(bet, table))
        await throw(chance, table)

    async def play() -> None:
        await asyncio.gather(*map(play_at, by_table(clients)))

    codes = server.tables(count, betting_seconds=0, shooter_seconds=0)
    async with seated(server, codes, SEATS) as clients:
        await asyncio.gather(*(lay_out(chance, client) for client in clients))
        await _compare(server, f"{count} tables of 8", play, "direct frames", rounds)
        others = server.tables(9 * count)
        watchers = await a_few_at_a_time(Client(server.url, code).open() for code in others)
        await _compare(server, f"those among {10 * count} tables", play, "the layer", rounds)
        await hang_up(watchers)


async def _one_large_table(server: Server, chance: random.Random, seats: int, rounds: int) -> None:
    async def play() -> None:
        for _ in range(2):
            changes = await asyncio.gather(*(lay_out(chance, client) for client in clients))
            await all_caught_up(clients, max(changes))
            await throw(chance, clients)

    code = server.table(seats=seats, betting_seconds=0, shooter_seconds=0)
    async with seated(server, [code], seats) as clients:
        await _compare(server, f"a table of {seats}", play, "direct frames", rounds)


async def _class_arrives(server: Server, students: int, rounds: int) -> None:
    async def arrive() -> None:
        teacher = await ClassScreen.start(server.url)
        joins = (Phone.scan(server.url, teacher.code) for _ in range(students))
        await hang_up([teacher, *await asyncio.gather(*joins)])

    async def look_in() -> None:
        await hang_up(await asyncio.gather(*(Client(server.url, code).open() for _ in range(200))))

    for reach in ("kept threads", "ready answers"):
        await _compare(server, f"{students} students joining", arrive, reach, rounds)
    code = server.table()
    await _compare(server, "200 sockets opening", look_in, "quiet handshakes", 3 * rounds)
    async with quiet_table(server, rest_seconds=0) as table:
        for without in ("turns", "") * rounds:
            _do_without(server, without)
            async with table.beside(without):
                await arrive()
    whole, lacking = (bench.percentile(table.confirmations(each), 99) for each in ("", "turns"))
    print(
        f"a table beside them: p99 {whole * 1000:.0f} ms, and {lacking * 1000:.0f} ms without "
        f"turns: {lacking / whole:.2f} ×"
    )


def _upload(server: Server) -> None:
    for without in ("", "the limit"):
        _do_without(server, without)
        before = _peak_bytes(server)
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/healthz", bytes(_UPLOAD_BYTES))
        connection.getresponse().read()
        connection.close()
        grown = (_peak_bytes(server) - before) >> 20
        print(f"a request of 100 MiB, with{'out' * bool(without)} the limit: {grown} MiB of memory")


async def _compare(server: Server, title: str, work: Work, reach: str, rounds: int) -> None:
    """Takes turns with and without, so that the machine's other work weighs on both alike."""
    used: dict[str, list[float]] = {"": [], reach: []}
    await work()  # the first time fills caches
    for number in range(rounds):
        for without in list(used)[:: -1 if number % 2 else 1]:
            _do_without(server, without)
            before = bench.cpu_seconds(server)
            await work()
            await asyncio.sleep(0.3)  # for the merged frames
            used[without].append(bench.cpu_seconds(server) - before)
    _do_without(server, "")
    whole, lacking = map(sum, used.values())
    print(
        f"{title}: {whole:.2f} s of the server's CPU, and {lacking:.2f} s without {reach}"
        + (f": {lacking / whole:.2f} ×" if whole else "")
    )


def _do_without(server: Server, reach: str) -> None:
    order = server.home / ORDER
    order.write_text(reach)
    server.process.send_signal(signal.SIGUSR1)
    wait_until(lambda: not order.exists(), "the server to switch")


def _peak_bytes(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) << 10


if __name__ == "__main__":
    bench.run(
        measure,
        tables=(20, "tables of 8"),
        seats=(300, "at the large table"),
        students=(300, "who join a class together"),
        rounds=(7, "turns with and without each"),
    )
