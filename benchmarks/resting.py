"""What a table of bots stores in a day with its host's tab left open, beside the release."""

import asyncio
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from time import perf_counter

from benchmarks import bench
from tests.support.client import Client, Visitor
from tests.support.server import Server

DAY = 24 * 60 * 60
# More than a class's table waits.
_UNTOUCHED_SECONDS = 2 * 60 * 60
# For the throw that was being counted down, and the bots' bets after it.
_LAST_THROW_SECONDS = 8
_HISTORY = ("throw", "playerresult", "transfer", "command", "tableevent")


async def measure(seconds: float) -> bool:
    with (
        bench.casino() as today,
        bench.release() as program,
        bench.casino(program) as release,
    ):
        (_, untouched, woken), _ = await asyncio.gather(
            _left_open(today, "today", seconds), _left_open(release, "the release", seconds)
        )
        verdicts = [
            bench.verdict(f"{untouched} bytes stored while untouched", "none", not untouched),
            bench.verdict(f"{woken:,} bytes stored after a tap", "play goes on", woken > 0),
        ]
        return all(verdicts)


async def _left_open(server: Server, name: str, seconds: float) -> tuple[int, int, int]:
    """The history stored at first, long after the last tap, and after another."""
    visitor = Visitor()
    await visitor.fetch(server.url, "/")
    opened = await visitor.fetch(server.url, "/bots/", {})
    async with Client(server.url, opened.headers["Location"].split("/")[2], visitor) as host:

        async def watch(when: str) -> int:
            before, roll, started = _history_bytes(server), host.roll, perf_counter()
            await asyncio.sleep(seconds)
            stored = _history_bytes(server) - before
            a_day = stored * DAY / (perf_counter() - started)
            print(f"{name}, {when}: {host.roll - roll} throws, {a_day / 1e6:.1f} MB a day")
            return stored

        await host.do("sit_out", on=True)
        await host.sees_throw(1)
        at_first = await watch("at first")
        with _database(server) as database:
            aged = "UPDATE crapsgame_table SET active_at = active_at - ?"
            database.execute(aged, [_UNTOUCHED_SECONDS])
        await asyncio.sleep(_LAST_THROW_SECONDS)
        untouched = await watch("untouched")
        await host.send(json.dumps({"type": "wake"}))
        return at_first, untouched, await watch("after a tap")


def _history_bytes(server: Server) -> int:
    """What its rows and their indexes take, without the spare room in their pages."""
    used = """SELECT SUM(pgsize - unused) FROM dbstat JOIN sqlite_master USING (name)
        WHERE tbl_name IN (SELECT 'crapsgame_' || value FROM json_each(?))"""
    with _database(server) as database:
        return int(database.execute(used, [json.dumps(_HISTORY)]).fetchone()[0])


@contextmanager
def _database(server: Server) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(server.home / "casino.sqlite3", isolation_level=None)) as database:
        yield database


if __name__ == "__main__":
    bench.run(measure, seconds=(20.0, "of each of the three watches"))
