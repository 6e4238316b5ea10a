"""Responses that follow their reader.

Daphne takes a body as fast as it is made, and keeps it in memory. It then counts the connection as
idle, and Twisted closes that 75 s later, however much is still to be read.
"""

import asyncio
import logging
import socket
from contextlib import suppress
from typing import Any

from casino.protocol import Application, Message, Receive, Scope, Send

# Above the 64 KiB at which Twisted asks for a pause.
PIECE_BYTES = 128 * 1024
STALL_SECONDS = 120

logger = logging.getLogger("casino.requests")


def following_readers(application: Application) -> Application:
    """It must be given Daphne's own `send`."""

    async def followed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await application(scope, receive, send)
            return
        response = _Response(scope, send)
        try:
            await application(scope, receive, response.send)
        except asyncio.CancelledError:
            response.cut_off("the server is stopping")
            raise
        finally:
            response.cut_off("the rest could not be made")

    return followed


class _Response:
    """To Twisted it is a producer, which is told when the connection has room."""

    def __init__(self, scope: Scope, send: Any) -> None:
        self._scope, self._send, self._request = scope, send, send.args[0]
        self._is_under_way = False
        self._has_room: asyncio.Event | None = None

    async def send(self, message: Message) -> None:
        if message["type"] != "http.response.body":
            await self._send(message)
            self._is_under_way = True
            return
        # Daphne would leave out only the first piece of an answer to HEAD.
        body = b"" if self._scope["method"] == "HEAD" else message.get("body", b"")
        is_last = not message.get("more_body")
        if not is_last or len(body) > PIECE_BYTES:
            for start in range(0, len(body), PIECE_BYTES):
                await self._write(body[start : start + PIECE_BYTES])
            body = b""
        if is_last and self._is_open():
            if self._has_room:
                self._request.unregisterProducer()
            self._is_under_way = False
            await self._send({"type": "http.response.body", "body": body})

    def cut_off(self, why: str) -> None:
        """Resets the connection of an unfinished response, so that nobody takes it for whole."""
        if self._is_open():
            self._is_under_way = False
            path = self._scope["raw_path"].decode("ascii", "replace")
            kilobytes = f"{self._request.sentLength // 1000:,}"
            logger.warning("Cut off %s after %s KB: %s", path, kilobytes, why)
            self._request.transport.abortConnection()
            # Or Daphne would try to add an error page, fail, and never tidy up again.
            self._request.server.protocol_disconnected(self._request)

    def pauseProducing(self) -> None:
        if self._has_room:
            self._has_room.clear()

    def resumeProducing(self) -> None:
        if self._has_room:
            self._has_room.set()

    stopProducing = resumeProducing

    def _is_open(self) -> bool:
        return self._is_under_way and getattr(self._request, "channel", None) is not None

    async def _write(self, piece: bytes) -> None:
        if not self._is_open():
            return
        has_room = self._has_room or self._follow()
        await self._send({"type": "http.response.body", "body": piece, "more_body": True})
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await has_room.wait()
        except TimeoutError:
            self.cut_off(f"its reader had stopped for {STALL_SECONDS:g} s")

    def _follow(self) -> asyncio.Event:
        self._has_room = asyncio.Event()
        self._has_room.set()
        self._request.registerProducer(self, True)
        # Linux would queue megabytes, and report room so seldom that a slow reader seemed stopped.
        with suppress(AttributeError, OSError):  # Windows has no such option
            self._request.transport.getHandle().setsockopt(
                socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, PIECE_BYTES
            )
        return self._has_room
