"""When the garbage collector runs. A full collection stops every table while it lasts."""

import gc

from casino.serving import heap

LEAST_CONNECTIONS = 2_000
# So a class's connections can all close together, as its felts do, and prompt no collection.
TIMES_THOSE_OPEN = 4


def postpone_collections() -> None:
    """By default, one large throw allocates enough to start a full collection.

    Collections of young objects stay frequent, so that each takes only a few milliseconds.
    """
    gc.collect()
    gc.freeze()  # what start-up loaded need never be scanned again
    # A crowd that arrives leaves little garbage, so closed connections prompt most full ones.
    gc.set_threshold(2_000, 2, 900)


class ConnectionCounter:
    """A few requests and connections leave cycles behind, which would pile up for days."""

    def __init__(self) -> None:
        self._closed = 0

    def note_closed(self, open_now: int) -> None:
        # A collection takes as long as there are connections, so each bears a fixed share.
        self._closed += 1
        if self._closed >= max(LEAST_CONNECTIONS, TIMES_THOSE_OPEN * open_now):
            self._closed = 0
            gc.collect()
            heap.give_back()
