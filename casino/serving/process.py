"""Runs Daphne in this process, on a socket that already listens."""

import os
import socket
import sys
from contextlib import suppress

from django.conf import settings

from casino.asgi import application, ready
from casino.internals import daphne
from casino.serving import garbage
from casino.serving.capacity import Capacity, most_connections
from crapsgame.realtime import priority, runtime
from crapsgame.web import addresses

HANDSHAKE_SECONDS = 30
_FILES_EXPECTED = 16_384


def serve(listener: socket.socket) -> None:
    """Returns after Ctrl+C or SIGTERM."""
    addresses.note_listening(*listener.getsockname()[:2])
    garbage.postpone_collections()
    priority.hand_over_sooner()
    most = most_connections()
    _grow_file_table(listener, min(most, _FILES_EXPECTED))
    daphne.run(
        application,
        listener,
        capacity=Capacity(most),
        on_start=runtime.start,  # timers must fire before anyone connects
        on_close=garbage.ConnectionCounter().note_closed,
        ready=ready,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
        websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
    )


def _grow_file_table(any_file: socket.socket, files: int) -> None:
    """Linux doubles it on demand, and each time stops the thread that asked for 20 ms or more."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            import fcntl

            os.close(fcntl.fcntl(any_file, fcntl.F_DUPFD, files - 1))
