"""Daphne on a socket that already listens, with a limit on the size of a request."""

import asyncio
import socket
import time
from collections.abc import Callable, Mapping
from typing import Any

from autobahn.websocket import protocol as autobahn
from daphne.http_protocol import WebRequest
from daphne.server import Server
from twisted.internet import reactor

from casino.internals import connections
from casino.internals.frames import DirectFrames
from casino.internals.intake import Intake
from casino.internals.sending import following_readers
from casino.protocol import Application
from casino.serving.capacity import Capacity

MAX_REQUEST_BYTES = 10 * 1024 * 1024


def run(
    application: Application,
    listener: socket.socket,
    *,
    capacity: Capacity,
    on_start: Callable[[], object],
    on_close: Callable[[int], object],
    ready: Mapping[bytes, bytes],
    **options: object,
) -> None:
    """Serves until Ctrl+C or SIGTERM. `options` are Daphne's own.

    `on_start` is called on the event loop. `on_close` is called for each connection that ends,
    with the number still open. `ready` is for the `Intake`.
    """

    def adopt() -> None:
        server.ws_factory.protocol = DirectFrames
        factory = server.http_factory
        factory.log = lambda _request: None  # its lines go nowhere
        build_channel = factory.buildProtocol

        def build_bounded_channel(address: object) -> object:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        listener.setblocking(False)
        connections.lift_select_limit(asyncio.get_event_loop())
        port = running.adoptStreamPort(listener.fileno(), listener.family, factory)
        intake = Intake(ready, asyncio.get_event_loop().call_soon)
        connections.hold_to(capacity, port, build_bounded_channel, intake, on_close)
        running.callLater(0, on_start)

    # It lays out every socket's options for a log that nobody reads, at a third of a handshake.
    vars(autobahn)["pformat"] = lambda _: ""
    running: Any = reactor
    # Twisted's timers would follow the computer's clock, and all fire or stall when that is set.
    started_at = time.time() - time.monotonic()
    running.seconds = lambda: started_at + time.monotonic()
    application = following_readers(application)
    server: Any = Server(application, endpoints=["adopted"], ready_callable=adopt, **options)
    # Daphne insists on an endpoint, but its own for an open socket can't do IPv6.
    server.endpoints = []
    server.run()


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would keep a body of any size in memory before Django could refuse it."""

    received_bytes = 0

    def handleContentChunk(self, data: bytes) -> None:
        self.received_bytes += len(data)
        if self.received_bytes <= MAX_REQUEST_BYTES:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.received_bytes <= MAX_REQUEST_BYTES:
            super().process()
        else:
            limit = f"A request may hold at most {MAX_REQUEST_BYTES >> 20} MiB."
            self.basic_error(413, b"Too Large", limit)
