"""The threads on which a process's sockets use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, InterfaceError, connections, reset_queries

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThread:
    """One thread that keeps its connection, and drops it when it has failed."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def guarded() -> T:
            reset_queries()
            try:
                return work(*args, **kwargs)
            except (DatabaseError, InterfaceError):
                connections.close_all()
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, guarded)

    async def stop(self) -> None:
        await self.run(connections.close_all)
        self._executor.shutdown()
