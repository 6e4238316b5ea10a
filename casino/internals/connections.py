"""Twisted's listening port, held to a capacity, on an event loop that can watch that many."""

import asyncio
from collections.abc import Callable
from selectors import SelectSelector
from typing import Any

from twisted.internet import tcp
from twisted.internet.error import ConnectionDone
from twisted.internet.main import CONNECTION_LOST
from twisted.internet.protocol import Protocol
from twisted.protocols.policies import TimeoutMixin
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from casino.internals.frames import write_now
from casino.internals.intake import Intake
from casino.serving.capacity import MOST_REFUSALS, Capacity
from casino.serving.selector import GroupedSelector
from crapsgame.realtime import priority

RETRY_SECONDS = 10
_REFUSAL_SECONDS = 2
_ACCEPTS_A_TURN = 12
_CLOSE_FRAME = b"\x88"
# `recv` takes 64 KiB each time and gives back the end, which leaves holes too small for the next.
_READ_BUFFER = memoryview(bytearray(64 * 1024))
_FULL = (
    "HTTP/1.1 503 Service Unavailable\r\n"
    f"Retry-After: {RETRY_SECONDS}\r\n"
    f"Refresh: {RETRY_SECONDS}\r\n"
    "Cache-Control: no-store\r\n"
    "Content-Type: text/html; charset=utf-8\r\n"
    "Connection: close\r\n\r\n"
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="dark"><title>The casino is full</title>'
    "<h1>The casino is full</h1>"
    f"<p>The server can take no more connections. This page tries again in {RETRY_SECONDS} seconds."
).encode()


def lift_select_limit(loop: asyncio.AbstractEventLoop) -> None:
    """Daphne makes its loop as it is imported, with no say in the selector."""
    inside: Any = loop
    if isinstance(limited := inside._selector, SelectSelector):
        inside._selector = GroupedSelector()
        for key in limited.get_map().values():
            inside._selector.register(key.fileobj, key.events, key.data)


def hold_to(
    capacity: Capacity,
    port: Any,
    build_channel: Callable[[object], object],
    intake: Intake,
    on_close: Callable[[int], object],
) -> None:
    """From now on the port gives a channel to each connection that there is room for."""
    refusals: set[_Refusal] = set()
    arrivals, accept = 0, port.doRead

    def build(address: object) -> object:
        nonlocal arrivals
        arrivals += 1
        if capacity.make_room():
            return build_channel(address)
        return _Refusal(refusals) if len(refusals) < MOST_REFUSALS else None

    def accept_several() -> None:
        # Twisted takes one a turn of the loop on Windows, and elsewhere hundreds.
        last, before = arrivals + (2 if priority.are_tables_working() else _ACCEPTS_A_TURN), -1
        while before < arrivals < last:
            before, port.numberAccepts = arrivals, 1
            accept()

    port.factory.buildProtocol, port.doRead = build, accept_several
    port.transport = lambda *parts: _Counted(capacity, intake, on_close, *parts)


class _Counted(tcp.Server):
    # What waits for its turn: the start of a request, a socket's goodbye, or b"" for hanging up.
    _held: bytes | None = None
    startReading: Callable[[], None]
    stopReading: Callable[[], None]

    def __init__(
        self, capacity: Capacity, intake: Intake, on_close: Callable[[int], object], *parts: Any
    ) -> None:
        super().__init__(*parts)
        self._capacity, self._intake, self._on_close = capacity, intake, on_close
        self._note_heard()

    def doRead(self) -> Any:
        self._note_heard()
        if self._held is not None:
            return self.stopReading()
        try:
            size = self.socket.recv_into(_READ_BUFFER)
        except BlockingIOError:
            return None
        except OSError:
            return CONNECTION_LOST
        return self._dataReceived(bytes(_READ_BUFFER[:size]))

    def _dataReceived(self, data: Any) -> Any:
        is_goodbye = not data or (data.startswith(_CLOSE_FRAME) and self._is_between_frames())
        if not (is_goodbye or self.is_idle()) or self._intake.lets_in(self._take_turn):
            return self._take_in(data)
        self._held = data
        if is_goodbye:
            self._capacity.note_leaving(self)
        return None

    def _is_between_frames(self) -> bool:
        socket = self._channel
        return getattr(socket, "current_frame", "no WebSocket") is None and not socket.data

    def _take_turn(self) -> None:
        data, self._held = self._held, None
        if self.connected and not data:
            self.close_now()
        elif self.connected and data and not self.disconnecting:
            self.startReading()
            try:
                self._take_in(data)
            except Exception:
                self.close_now()  # as the reactor would

    def _take_in(self, data: bytes) -> Any:
        is_new_request = self.is_idle() and not self._channel._buffer
        answer = self._intake.answer_to(data) if is_new_request else None
        if answer is None:
            return super()._dataReceived(data)
        self._channel.resetTimeout()
        write_now(self, answer)
        return None

    @property
    def _channel(self) -> Any:
        # Twisted may have put its wrapper for choosing between HTTP/1.1 and 2 in between.
        return getattr(self.protocol, "_channel", self.protocol)

    def connectionLost(self, reason: Failure) -> None:
        self._capacity.note_closed(self)
        super().connectionLost(reason)
        self._on_close(self._capacity.in_use)

    def is_idle(self) -> bool:
        channel, is_busy = self._channel, self.dataBuffer or self._tempDataLen or self._held
        return isinstance(channel, HTTPChannel) and not channel.requests and not is_busy

    def close_now(self) -> None:
        self.connectionLost(Failure(ConnectionDone()))  # type: ignore[no-untyped-call]

    def _note_heard(self) -> None:
        if not isinstance(self.protocol, _Refusal):
            self._capacity.note_heard(self)


class _Refusal(Protocol, TimeoutMixin):
    """It waits for the request, because closing on unread bytes would lose the answer."""

    transport: Any
    setTimeout: Callable[..., object]

    def __init__(self, waiting: set["_Refusal"]) -> None:
        self._waiting = waiting
        waiting.add(self)
        self.setTimeout(_REFUSAL_SECONDS)

    def dataReceived(self, data: bytes) -> None:
        self.transport.write(_FULL)
        self.transport.loseConnection()

    def connectionLost(self, reason: Failure | None = None) -> None:
        self.setTimeout(None)
        self._waiting.discard(self)
