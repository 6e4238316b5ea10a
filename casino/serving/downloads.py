"""Makes every download a piece at a time, on one thread, and only as its reader asks.

Between pieces a download holds no thread, transaction or database connection. So its iterator
must keep no cursor open across a `yield`, and should yield every few milliseconds.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, sleep

from django.db import close_old_connections
from django.http import HttpResponseBase

# A piece that took longer than this was waiting for the database, and not working.
_LONGEST_REST_SECONDS = 0.05

_thread = ThreadPoolExecutor(1, "craps-downloads")


async def in_turns(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    loop = asyncio.get_running_loop()
    while (piece := await loop.run_in_executor(_thread, _next, pieces)) is not None:
        yield piece


async def close(response: HttpResponseBase) -> None:
    """After the piece that may be in the making."""
    await asyncio.get_running_loop().run_in_executor(_thread, response.close)


def _next(pieces: Iterator[bytes]) -> bytes | None:
    started = perf_counter()
    try:
        return next(pieces, None)
    finally:
        close_old_connections()
        # A thread that never rests makes the tables wait for the interpreter at every statement.
        sleep(min(perf_counter() - started, _LONGEST_REST_SECONDS))
