"""Runs Daphne in this process, on a socket that already listens."""

import socket

from django.conf import settings

from casino.asgi import application, ready
from casino.internals import daphne
from casino.serving import garbage
from casino.serving.capacity import Capacity, most_connections
from crapsgame.realtime import priority, runtime
from crapsgame.web import addresses

HANDSHAKE_SECONDS = 30


def serve(listener: socket.socket) -> None:
    """Returns after Ctrl+C or SIGTERM."""
    addresses.note_listening(*listener.getsockname()[:2])
    garbage.postpone_collections()
    priority.hand_over_sooner()
    daphne.run(
        application,
        listener,
        capacity=Capacity(most_connections()),
        on_start=runtime.start,  # timers must fire before anyone connects
        on_close=garbage.ConnectionCounter().note_closed,
        ready=ready,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
        websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
    )
