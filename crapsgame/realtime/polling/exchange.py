"""One process's lines, and the way to those of the others.

A line stays in the process that opened it, whose name begins its own. A poll that reaches another
process is passed on through the channel layer, so no proxy need keep a client on one server.
"""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from pydantic import BaseModel

from .. import runtime, tasks
from .line import Delivery, Line, Poll

logger = logging.getLogger(__name__)

# A socket is bounded by the system's limit on open files, and a line only by this.
MAX_LINES = 10_000
WAIT_SECONDS = 8.0
# Short, because only the lack of an answer shows that the other process has died.
RELAYED_WAIT_SECONDS = 2.0
RELAY_PATIENCE_SECONDS = 4.0
JOIN_SECONDS = 2.0


class Unavailable(Exception):
    """Nothing was done, and the same request may be made again."""


class _Question(BaseModel):
    id: str
    asker: str
    poll: Poll


class _Reply(BaseModel):
    id: str
    delivery: Delivery


class _Letter(BaseModel):
    content: _Question | _Reply


class Exchange:
    def __init__(self, application: runtime.Application) -> None:
        self.loop = asyncio.get_running_loop()
        self._application = application
        self._name = secrets.token_hex(8)
        self._lines: dict[str, Line] = {}
        self._replies: dict[str, asyncio.Future[Delivery]] = {}
        self._answering: set[asyncio.Task[None]] = set()
        self._joined = asyncio.Event()
        is_alone = isinstance(get_channel_layer(), InMemoryChannelLayer)
        self._listener = None if is_alone else tasks.keep_running(self._listen)

    async def open(self, scope: Any) -> Delivery:
        await self._wait_until_reachable()
        if len(self._lines) >= MAX_LINES:
            raise Unavailable("The server is full.")
        name = f"{self._name}.{secrets.token_hex(16)}"
        self._lines[name] = Line(
            name, self._application, scope, forget=lambda: self._lines.pop(name, None)
        )
        return await self._lines[name].answer(Poll(after=0), WAIT_SECONDS)

    async def answer(self, poll: Poll) -> Delivery:
        owner = (poll.line or "").partition(".")[0]
        if owner == self._name or not self._listener:
            return await self._answer_here(poll, WAIT_SECONDS)
        await self._wait_until_reachable()
        question = _Question(id=secrets.token_hex(8), asker=self._name, poll=poll)
        reply = self._replies[question.id] = self.loop.create_future()
        try:
            await _post(owner, question)
            return await asyncio.wait_for(reply, RELAY_PATIENCE_SECONDS)
        except TimeoutError:
            return _lost(poll)
        finally:
            del self._replies[question.id]

    async def _answer_here(self, poll: Poll, patience: float) -> Delivery:
        line = self._lines.get(poll.line or "")
        return await line.answer(poll, patience) if line else _lost(poll)

    async def _wait_until_reachable(self) -> None:
        """What is sent to this process before it has joined its group is lost."""
        if self._listener:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._joined.wait(), JOIN_SECONDS)

    async def _listen(self) -> None:
        await tasks.listen(_group(self._name), self._receive, self._joined)

    async def _receive(self, text: str) -> None:
        content = _Letter.model_validate_json(text).content
        if isinstance(content, _Question):
            task = tasks.spawn(self._reply_to(content))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        elif (reply := self._replies.get(content.id)) and not reply.done():
            reply.set_result(content.delivery)

    async def _reply_to(self, question: _Question) -> None:
        delivery = await self._answer_here(question.poll, RELAYED_WAIT_SECONDS)
        try:
            await _post(question.asker, _Reply(id=question.id, delivery=delivery))
        except Unavailable:
            logger.warning("A poll's answer was lost, so its client will connect again")


def _lost(poll: Poll) -> Delivery:
    return Delivery(line=poll.line or "", closed=runtime.TRY_AGAIN)


def _group(process: str) -> str:
    return f"lines.{process}"


async def _post(process: str, content: _Question | _Reply) -> None:
    layer: Any = get_channel_layer()
    text = _Letter(content=content).model_dump_json()
    try:
        await layer.group_send(_group(process), {"type": "text", "text": text})
    except Exception as error:
        raise Unavailable("The server that holds this line is out of reach.") from error
