"""The threads on which a process's sockets use the database."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, InterfaceError, connections, reset_queries

from . import priority
from .line import Line

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThread:
    """One thread that keeps its connection, and drops it when it has failed."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)
        self._line = Line(self.run, threads=1)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        job = partial(_guarded, partial(work, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._executor, job)

    async def run_in_line(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For what a whole class asks at once."""
        return await self._line.run(partial(_guarded, partial(work, *args, **kwargs)))

    async def stop(self) -> None:
        await self.run(connections.close_all)
        self._executor.shutdown()


class TablesThread(DatabaseThread):
    """Bets wait for whatever it does, so other threads give way to all of that."""

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await super().run(priority.go_first, partial(work, *args, **kwargs))

    def start(self, work: Callable[[], None]) -> None:
        """For work that hands over its own result."""

        def logged() -> None:
            try:
                priority.go_first(_guarded, work)
            except Exception:
                logger.exception("%s failed", work.__qualname__)

        priority.expect_writer()
        self._executor.submit(logged)


def _guarded(work: Callable[[], T]) -> T:
    reset_queries()
    try:
        return work()
    except (DatabaseError, InterfaceError):
        connections.close_all()
        raise
