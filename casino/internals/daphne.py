"""Daphne on a socket that already listens, with a limit on the size of a request."""

import asyncio
import socket
import time
from collections.abc import Callable, Mapping
from typing import Any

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
        server.ws_factory.protocol = _with_options_of(server.ws_factory)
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
        connections.hold_to(capacity, port, build_bounded_channel, Intake(ready), on_close)
        running.callLater(0, on_start)

    running: Any = reactor
    # Twisted's timers would follow the computer's clock, and all fire or stall when that is set.
    started_at = time.time() - time.monotonic()
    running.seconds = lambda: started_at + time.monotonic()
    application = following_readers(application)
    server: Any = _Server(application, endpoints=["adopted"], ready_callable=adopt, **options)
    # Daphne insists on an endpoint, but its own for an open socket can't do IPv6.
    server.endpoints = []
    server.run()


class _Server(Server):  # type: ignore[misc]
    connections: dict[object, dict[str, object]]

    def kill_all_applications(self) -> object:
        """Daphne's fails on a request that is still arriving, and would leave the rest running."""
        every = self.connections
        self.connections = {key: its for key, its in every.items() if "application_instance" in its}
        try:
            return super().kill_all_applications()
        finally:
            self.connections = every


class _Socket(DirectFrames):
    def connectionLost(self, reason: object) -> None:
        super().connectionLost(reason)
        # This future's result is the socket, and only a full collection frees such a cycle.
        self.__dict__.pop("is_closed", None)


def _with_options_of(factory: object) -> type:
    """Autobahn would copy its options to each socket, and lay them out for an unread log."""
    names = (name for name in DirectFrames.CONFIG_ATTRS if not hasattr(DirectFrames, name))
    options = {name: getattr(factory, name) for name in names}
    unbound = {name: staticmethod(value) for name, value in options.items() if callable(value)}
    return type("Socket", (_Socket,), options | unbound | {"CONFIG_ATTRS": ()})


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would keep a body of any size in memory before Django could refuse it."""

    received_bytes = 0

    def __init__(self, *parts: object) -> None:
        # Django reads forms itself. Twisted would do so too, while every table waited.
        super().__init__(*parts, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        self.received_bytes += len(data)
        if self.received_bytes <= MAX_REQUEST_BYTES:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.received_bytes <= MAX_REQUEST_BYTES:
            super().process()
            if self.transport is None:  # it has become a socket, and leaves no cycle behind
                self.channel = None
        else:
            limit = f"A request may hold at most {MAX_REQUEST_BYTES >> 20} MiB."
            self.basic_error(413, b"Too Large", limit)
