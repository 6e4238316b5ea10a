"""Frames that can wait a moment, sent to a crowd a few at a time.

In one burst, a thousand of them would hold up every answer behind them.
"""

import asyncio
from time import monotonic
from typing import Protocol

from . import priority

SOCKETS_AT_A_TIME = 32
PAUSE_SECONDS = 0.002


class Socket(Protocol):
    async def push(self, text: str) -> None: ...


class Trickle:
    def __init__(self) -> None:
        self._waiting: dict[Socket, str] = {}
        self.seconds_taken = 0.0  # by the last `send`

    def add(self, socket: Socket, text: str) -> None:
        """One frame a socket, until `send` has returned."""
        self._waiting[socket] = text

    async def send(self) -> None:
        started = monotonic()
        for number, socket in enumerate(list(self._waiting)):
            if number and number % SOCKETS_AT_A_TIME == 0 and self._waiting:
                await asyncio.sleep(PAUSE_SECONDS)
                await priority.next_turn()
            await self._send_waiting(socket)
        self.seconds_taken = monotonic() - started

    async def send_now(self, socket: Socket, text: str) -> None:
        """The frame that waits for this socket goes first, so that they arrive in order."""
        await self._send_waiting(socket)
        await socket.push(text)

    async def _send_waiting(self, socket: Socket) -> None:
        if text := self._waiting.pop(socket, None):
            await socket.push(text)
