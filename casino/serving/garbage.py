"""When the garbage collector runs. A full collection stops every table while it lasts."""

import asyncio
import gc

from casino.serving import heap

LEAST_CONNECTIONS = 2_000
# So a class's connections can all close together, as its felts do, and prompt no collection.
TIMES_THOSE_OPEN = 4
# By then the rest of a crowd that is leaving has been freed, and need not be scanned.
SETTLE_SECONDS = 3.0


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
        self._is_due = False

    def note_closed(self, open_now: int) -> None:
        # A collection takes as long as there are connections, so each bears a fixed share.
        self._closed += 1
        if not self._is_due and self._closed >= max(LEAST_CONNECTIONS, TIMES_THOSE_OPEN * open_now):
            self._is_due = True
            asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._collect)

    def _collect(self) -> None:
        self._closed, self._is_due = 0, False
        gc.collect()
        heap.give_back()
