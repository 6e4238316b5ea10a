"""A quiet table beside many downloads at once: of 10,000 proofs, and then of a player's history."""

import asyncio
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from benchmarks import bench
from benchmarks.slow_download import veteran
from benchmarks.stalls.quiet_table import REST_SECONDS, quiet_table
from tests.support.client import Visitor
from tests.support.server import Server

AS_A_BROWSER = {"Accept-Encoding": "gzip, deflate"}


async def measure(downloads: int, throws: int, rest_seconds: float) -> bool:
    with bench.casino() as server:
        code, player = await veteran(server, throws)
        paths = {"proofs": (f"/t/{code}/proofs/", {}), "history": ("/history/csv/", player.headers)}
        bodies = {}
        async with quiet_table(server, rest_seconds) as table:
            for name, (path, headers) in paths.items():
                started, spent = perf_counter(), bench.cpu_seconds(server)
                async with table.beside(f"{downloads} downloads of {name}"):
                    bodies[name] = await _all_at_once(server, path, headers, downloads)
                took, spent = perf_counter() - started, bench.cpu_seconds(server) - spent
                print(f"{name}: all done in {took:.1f} s, with {spent:.1f} CPU seconds")
        whole = sum(
            len(json.loads(gzip.decompress(each))["throws"]) == min(throws, 10_000)
            for each in bodies["proofs"]
        ) + sum(gzip.decompress(each).count(b"\r\n") == 1 + throws for each in bodies["history"])
        is_whole = bench.verdict(f"{whole} whole downloads", "all", whole == 2 * downloads)
        return table.verdict() and is_whole


async def _all_at_once(server: Server, path: str, headers: dict[str, str], count: int) -> list:
    """They are unzipped afterwards, since each real reader has a processor of its own."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(count))
    asked = (
        Visitor().fetch(server.url, path, headers=headers | AS_A_BROWSER) for _ in range(count)
    )
    return [response.body for response in await asyncio.gather(*asked)]


if __name__ == "__main__":
    bench.run(
        measure,
        downloads=(30, "downloads at once"),
        throws=(10_000, "throws behind the table and its player"),
        rest_seconds=(REST_SECONDS, "seconds at rest"),
    )
