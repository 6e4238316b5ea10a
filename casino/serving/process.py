"""Runs Daphne in this process, on a socket that already listens."""

import socket
import sys
from contextlib import suppress
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from twisted.internet import reactor

from casino.asgi import application
from casino.serving import garbage
from casino.serving.frames import DirectFrames
from crapsgame.realtime import runtime
from crapsgame.web import addresses

MAX_REQUEST_BYTES = 10 * 1024 * 1024
HANDSHAKE_SECONDS = 30
OPEN_FILES = 65_536


def serve(listener: socket.socket) -> None:
    """Returns after Ctrl+C or SIGTERM."""
    _allow_many_sockets()
    addresses.note_listening(*listener.getsockname()[:2])
    server: Any = Server(
        application,
        endpoints=["adopted below"],
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
        websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
        ready_callable=lambda: _adopt(listener, server),
    )
    # Daphne insists on an endpoint, but its own for an open socket can't do IPv6.
    server.endpoints = []
    garbage.postpone_collections()
    server.run()


def _adopt(listener: socket.socket, server: Any) -> None:
    server.ws_factory.protocol = DirectFrames
    factory = server.http_factory
    build_channel, turnover = factory.buildProtocol, garbage.Turnover()

    def build_bounded_channel(address: object) -> object:
        turnover.note_connection(len(server.connections))
        channel = build_channel(address)
        channel.requestFactory = _BoundedRequest
        return channel

    factory.buildProtocol = build_bounded_channel
    listener.setblocking(False)
    running: Any = reactor
    running.adoptStreamPort(listener.fileno(), listener.family, factory)
    running.callLater(0, runtime.start)  # timers must fire before anyone connects


class _BoundedRequest(WebRequest):  # type: ignore[misc]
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


def _allow_many_sockets() -> None:
    if sys.platform == "win32":
        return
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, yet may refuse more than 10,240.
        for wanted in (10_240, OPEN_FILES):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if 0 <= soft < allowed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
