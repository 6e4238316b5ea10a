"""Bets and throws go before other threads' work.

The writer lets go of the interpreter at every statement, and beside a busy thread it waits up to
5 ms to get it back each time.
"""

import gc
import threading
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

LONGEST_WAIT_SECONDS = 0.02

T = TypeVar("T")

_writer_rests = threading.Event()
_writer_rests.set()
_thread = threading.local()


def go_first(work: Callable[..., T], *args: object) -> T:
    """The garbage collector waits too: a table's thousands of objects are gone by the end."""
    collects = gc.isenabled()
    _writer_rests.clear()
    gc.disable()
    try:
        return work(*args)
    finally:
        if collects:
            gc.enable()
        _writer_rests.set()


def give_way() -> None:
    """For a thread between two pieces of work, outside any transaction.

    It waits for half of its time at most, however busy the tables are.
    """
    started = monotonic()
    if not _writer_rests.is_set() and started >= getattr(_thread, "works_until", 0):
        _writer_rests.wait(LONGEST_WAIT_SECONDS)
        _thread.works_until = 2 * monotonic() - started
