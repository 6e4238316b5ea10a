"""When the garbage collector runs. A full collection stops every table while it lasts."""

import gc

from casino.serving import heap

LEAST_CONNECTIONS = 200
# What a connection for pages leaves. A class's all close together, a minute after it has joined.
SHARE_OF_A_SOCKET = 1 / 8


def postpone_collections() -> None:
    """By default, one large throw allocates enough to start a full collection.

    The others stay frequent, so that each takes only a few milliseconds.
    """
    gc.collect()
    gc.freeze()  # what start-up loaded need never be scanned again
    # A crowd that arrives leaves little garbage, so closed connections prompt most full ones.
    gc.set_threshold(2_000, 2, 900)


class ConnectionCounter:
    """A closed socket leaves cycles behind, which would pile up for many minutes."""

    def __init__(self) -> None:
        self._closed = 0.0

    def note_closed(self, open_now: int, was_socket: bool) -> None:
        # A collection takes as long as there are connections, so each bears a fixed share.
        self._closed += 1 if was_socket else SHARE_OF_A_SOCKET
        if self._closed >= max(LEAST_CONNECTIONS, open_now // 2):
            self._closed = 0
            gc.collect()
            heap.give_back()
