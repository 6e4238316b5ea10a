"""When the garbage collector runs. A full collection stops every table while it lasts."""

import gc

from casino.serving import heap

LEAST_CONNECTIONS = 200
# With this many open, a collection waits for as many to close. The wait grows as the square.
CROWD = 1_000
MOST_TIMES_OPEN = 4


def postpone_collections() -> None:
    """By default, one large throw allocates enough to start a full collection.

    Collections of young objects stay frequent, so that each takes only a few milliseconds.
    """
    gc.collect()
    gc.freeze()  # what start-up loaded need never be scanned again
    # A crowd that arrives leaves little garbage, so closed connections prompt most full ones.
    gc.set_threshold(2_000, 2, 900)


class ConnectionCounter:
    """Some requests leave cycles behind, and while those lie about malloc's heap keeps growing.

    A collection takes as long as there are connections. So a small server has many, and a large
    class's felts can all close together and prompt none.
    """

    def __init__(self) -> None:
        self._closed = self._most_open = 0

    def note_closed(self, open_now: int) -> None:
        self._closed += 1
        most = self._most_open = max(self._most_open, open_now)
        if self._closed >= max(LEAST_CONNECTIONS, most * min(most / CROWD, MOST_TIMES_OPEN)):
            self._closed = self._most_open = 0
            gc.collect()
            heap.give_back()
