"""A long history's CSV, not gzipped, read slowly to its end, and the server's memory meanwhile."""

import asyncio
import http.client
import socket
from time import monotonic

from benchmarks import bench
from tests.support.client import Visitor
from tests.support.server import Server

MOST_GROWTH_MB = 3
_BUFFER_BYTES = 64 * 1024
_THROWS_A_CALL = 20_000
# Each is decided by every throw, and so is a row of the file.
_SPOTS = ("field", "any_7", "any_craps", "two", "three", "eleven", "twelve", "hop_2_2")


async def veteran(
    server: Server, throws: int, spots: tuple[str, ...] = ("field",)
) -> tuple[str, Visitor]:
    """A table's code, and its player, who has bet on every throw. The server is started anew."""
    code = server.table(minimum=1, prop_minimum=1, betting_seconds=0, shooter_seconds=0)
    player = Visitor()
    await player.join(server.url, code, "Veteran")
    server.stop()
    for start in range(0, throws, _THROWS_A_CALL):
        more = min(_THROWS_A_CALL, throws - start)
        server.python(f"from benchmarks.past import play; play({code!r}, {more}, {spots})")
    server.start()
    return code, player


async def measure(throws: int, kilobytes_a_second: int) -> bool:
    """Any download holds a batch of rows and SQLite's cache, so a short one is the baseline."""
    _, short = await _download(max(1, throws // 10), kilobytes_a_second)
    is_whole, long = await _download(throws, kilobytes_a_second)
    return is_whole & bench.verdict(
        f"{long - short:+.1f} MB of memory for ten times the history",
        f"at most {MOST_GROWTH_MB} MB",
        long - short <= MOST_GROWTH_MB,
    )


async def _download(throws: int, kilobytes_a_second: int) -> tuple[bool, float]:
    """Whether it came whole, and the MB by which the server grew."""
    with bench.casino() as server:
        _, player = await veteran(server, throws, _SPOTS)
        server.get("/")  # the first page loads code and templates
        sizes, started = [bench.resident_bytes(server)], monotonic()
        link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        link.connect()
        # Loopback would buffer megabytes, as no slow link does.
        link.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
        link.request("GET", "/history/csv/", headers=player.headers)
        response, read, lines, ending = link.getresponse(), 0, 0, "ended"
        try:
            while piece := response.read(100 * kilobytes_a_second):
                read, lines = read + len(piece), lines + piece.count(b"\n")
                sizes.append(bench.resident_bytes(server))
                await asyncio.sleep(
                    max(0, started + read / 1000 / kilobytes_a_second - monotonic())
                )
        except (OSError, http.client.HTTPException):
            ending = "was cut off"
        link.close()
        print(f"It {ending} after {read / 1e6:.1f} MB and {monotonic() - started:.0f} s")
        growth, rows = (max(sizes) - sizes[0]) / 1e6, throws * len(_SPOTS)
        print(f"memory: {sizes[0] / 1e6:.1f} MB before, and at most {growth:.1f} more")
        is_whole = (lines - 1, ending) == (rows, "ended")
        return bench.verdict(f"{lines - 1:,} of {rows:,} rows", "all", is_whole), growth


if __name__ == "__main__":
    bench.run(
        measure,
        throws=(12_000, "throws in the history"),
        kilobytes_a_second=(100, "how fast it is read"),
    )
