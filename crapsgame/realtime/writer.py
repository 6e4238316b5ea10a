"""The queue of commands. All that have gathered during one commit share the next."""

import asyncio
from collections import deque
from collections.abc import Callable

from crapsgame.services.store.broadcast import Message
from crapsgame.services.table import dispatch
from crapsgame.services.table.dispatch import Answer, Request

from .database import DatabaseThread

MOST_A_COMMIT = 400


class Writer:
    def __init__(self, thread: DatabaseThread, publish: Callable[[list[Message]], None]) -> None:
        self._thread = thread
        self._publish = publish
        self._queue: deque[tuple[Request, asyncio.Future[Answer]]] = deque()
        self._has_work = asyncio.Event()

    def submit(self, request: Request) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._queue.append((request, answer))
        self._has_work.set()
        return answer

    async def serve(self) -> None:
        while True:
            await self._has_work.wait()
            batch = [self._queue.popleft() for _ in range(min(MOST_A_COMMIT, len(self._queue)))]
            if not self._queue:
                self._has_work.clear()
            done = dispatch.Done([Answer(*dispatch.UNAVAILABLE)] * len(batch), [])
            try:
                requests = [request for request, _ in batch]
                done = await self._thread.run(dispatch.execute, requests)
            finally:
                for (_, waiting), answer in zip(batch, done.answers, strict=True):
                    if not waiting.done():
                        waiting.set_result(answer)
            self._publish(done.messages)
