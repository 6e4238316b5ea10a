"""Background tasks that outlive the request that started them, and their own failures."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from channels.layers import get_channel_layer

from . import priority

SLICE_SECONDS = 0.002
# The first this many sockets are served without a pause.
FEW_SOCKETS = 16

T = TypeVar("T")

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
# A layer forgets a group's members after a day.
REJOIN_SECONDS = 3600


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # An empty context, or the task would keep using the thread of the request that started it.
    return asyncio.get_running_loop().create_task(work, context=contextvars.Context())


def keep_running(work: Callable[[], Awaitable[object]], pause: float = 0) -> asyncio.Task[None]:
    """Run `work` again and again, `pause` seconds after each end or failure."""

    async def loop() -> None:
        while _is_wanted():
            await asyncio.sleep(pause)
            try:
                await work()
            except Exception:
                logger.exception("%s failed, and will be tried again", work.__qualname__)
                await asyncio.sleep(RETRY_SECONDS)

    return spawn(loop())


def cancel_all(held: list[asyncio.Task[None]]) -> list[asyncio.Task[None]]:
    """Empties the list, since a cancelled task holds on to its owner. Returns them, to wait for."""
    cancelled, held[:] = held[:], []
    for task in cancelled:
        task.cancel()
    return cancelled


async def listen(
    group: str, receive: Callable[[str], Awaitable[None]], joined: asyncio.Event | None = None
) -> None:
    """Pass on the text of each message to the group, until cancelled or the layer fails."""
    layer = get_channel_layer()
    if layer is None:
        raise RuntimeError("No channel layer is configured.")
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    if joined:
        joined.set()
    renewal = keep_running(lambda: layer.group_add(group, channel), REJOIN_SECONDS)
    try:
        while _is_wanted():
            await receive((await layer.receive(channel))["text"])
    finally:
        renewal.cancel()
        with suppress(Exception):
            await layer.group_discard(group, channel)


def _is_wanted() -> bool:
    """Redis's client can swallow a cancellation that arrives just as one of its calls returns."""
    task = asyncio.current_task()
    return task is not None and not task.cancelling()


async def in_slices(sockets: Iterable[T], pause: float = 0) -> AsyncIterator[T]:
    """For a loop over a crowd, which lets other tables have a turn now and then."""
    ends = perf_counter() + SLICE_SECONDS
    for number, socket in enumerate(list(sockets)):
        if number >= FEW_SOCKETS and perf_counter() >= ends:
            await (asyncio.sleep(pause) if pause else priority.next_turn())
            ends = perf_counter() + SLICE_SECONDS
        yield socket
