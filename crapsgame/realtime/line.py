"""Small jobs that come in crowds, such as pages, done one after another on a thread.

Only one thread can use the interpreter at a time. Several that try make every table wait its turn
among them, and each hand-over costs about as much as a small job.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from time import monotonic
from typing import Any, TypeVar

from . import priority, tasks

# While the line moves, results are fetched this often, and not one by one.
FETCH_SECONDS = 0.02
# A job that takes longer may be waiting for something else, and another thread takes over the line.
PATIENCE_SECONDS = 0.05
# After this long the line gives its thread back, since timers may be waiting to use it.
SHIFT_SECONDS = 0.2

T = TypeVar("T")


class Line:
    """`on_thread` runs a function on a thread, of which at most `threads` are used at once."""

    def __init__(self, on_thread: Callable[[Callable[[], None]], Awaitable[None]], threads: int):
        self._on_thread, self._most = on_thread, threads
        self._waiting: deque[tuple[Callable[[], Any], Future[Any], asyncio.Future[None]]] = deque()
        self._done: deque[asyncio.Future[None]] = deque()
        self._workers: set[asyncio.Task[None]] = set()
        # Stands for the worker who takes the next job.
        self._leader: object = None
        self._moved_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], T]) -> T:
        outcome: Future[T] = Future()
        fetched = asyncio.get_running_loop().create_future()
        self._waiting.append((job, outcome, fetched))
        self._keep_moving()
        try:
            await fetched
        finally:
            outcome.cancel()  # unless it has begun
        return outcome.result()

    def _keep_moving(self) -> None:
        loop = asyncio.get_running_loop()
        is_stuck = self._leader is None or monotonic() - self._moved_at > PATIENCE_SECONDS
        if self._waiting and is_stuck and len(self._workers) < self._most:
            self._leader, self._moved_at = object(), monotonic()
            self._workers.add(tasks.spawn(self._lead(self._leader)))
        if self._workers and self._timer is None:
            self._timer = loop.call_later(FETCH_SECONDS, self._fetch)

    async def _lead(self, worker: object) -> None:
        try:
            await self._on_thread(lambda: self._work(worker))
        finally:
            self._workers.remove(asyncio.current_task())  # type: ignore[arg-type]
            if self._leader is worker:
                self._leader = None
        self._fetch()

    def _work(self, worker: object) -> None:
        ends = monotonic() + SHIFT_SECONDS
        while self._leader is worker and monotonic() < ends:
            try:
                job, outcome, fetched = self._waiting.popleft()
            except IndexError:
                return
            self._moved_at = monotonic()
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except BaseException as error:
                    outcome.set_exception(error)
                self._done.append(fetched)
            if self._waiting:
                priority.give_way()

    def _fetch(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while self._done:
            if not (fetched := self._done.popleft()).done():
                fetched.set_result(None)
        self._keep_moving()
