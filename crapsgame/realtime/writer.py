"""The queue of commands. All that have gathered during one commit share the next."""

import asyncio
from collections import deque
from collections.abc import Callable

from crapsgame.services.store.broadcast import Message
from crapsgame.services.table import dispatch
from crapsgame.services.table.dispatch import Answer, Request

from .database import TablesThread

MOST_A_COMMIT = 400

_Waiting = tuple[Request, asyncio.Future[Answer]]


class Writer:
    """Its thread takes commands from the queue itself, with no turn of the event loop between."""

    def __init__(self, thread: TablesThread, publish: Callable[[list[Message]], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = thread
        self._publish = publish
        self._queue: deque[_Waiting] = deque()
        self._is_due = False

    def submit(self, request: Request) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = self._loop.create_future()
        self._queue.append((request, answer))
        self._call_for_commit()
        return answer

    def _call_for_commit(self) -> None:
        """One at a time, or the thread's other work would wait behind ever more of them."""
        if self._queue and not self._is_due:
            self._is_due = True
            self._thread.start(self._commit)

    def _commit(self) -> None:
        self._is_due = False
        batch = [self._queue.popleft() for _ in range(min(MOST_A_COMMIT, len(self._queue)))]
        if not batch:  # it went with an earlier commit
            return
        done = dispatch.Done([Answer(*dispatch.UNAVAILABLE)] * len(batch), [])
        try:
            done = dispatch.execute([request for request, _ in batch])
        finally:
            self._loop.call_soon_threadsafe(self._answer, batch, done)

    def _answer(self, batch: list[_Waiting], done: dispatch.Done) -> None:
        self._call_for_commit()
        for (_, waiting), answer in zip(batch, done.answers, strict=True):
            if not waiting.done():
                waiting.set_result(answer)
        if done.messages:
            self._publish(done.messages)
