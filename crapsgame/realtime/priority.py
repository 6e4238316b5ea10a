"""Bets and throws go before other work.

The writer lets go of the interpreter at every statement, and beside a busy thread it waits to get
it back each time. A command also takes several turns of the event loop, each as long as whatever
else is done in it.
"""

import asyncio
import gc
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic, perf_counter, sleep
from typing import TypeVar

LONGEST_WAIT_SECONDS = 0.04
SWITCH_SECONDS = 0.001
# After a command, more are expected for this long.
IN_PLAY_SECONDS = 10

T = TypeVar("T")


class _Patience(threading.local):
    """A thread's own. All the tasks of an event loop share it, so their waits don't add up."""

    waits_since: float | None = None
    works_until = 0.0


_writer_rests, _all_answered = threading.Event(), threading.Event()
_writer_rests.set()
_all_answered.set()
_unanswered, _in_play_until = 0, 0.0
_thread = _Patience()


def hand_over_sooner() -> None:
    """For a serving process, in which a thread that wakes should not wait long for the others."""
    sys.setswitchinterval(SWITCH_SECONDS)


def are_tables_working() -> bool:
    return not (_writer_rests.is_set() and _all_answered.is_set())


@contextmanager
def answering() -> Iterator[None]:
    """On the event loop, from a player's command until its answer has been sent."""
    global _unanswered, _in_play_until
    _unanswered, _in_play_until = _unanswered + 1, monotonic() + IN_PLAY_SECONDS
    _all_answered.clear()
    try:
        yield
    finally:
        _unanswered -= 1
        if not _unanswered:
            _all_answered.set()


def expect_writer() -> None:
    """Marks the writer busy before its thread has woken. `go_first` clears the mark."""
    _writer_rests.clear()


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
    """For a thread between two pieces of work, outside any transaction."""
    for seconds in _while_tables_work():
        (_all_answered if _writer_rests.is_set() else _writer_rests).wait(seconds)


def with_rests(items: Iterable[T]) -> Iterator[T]:
    """While people play, pauses a thread's long loop every millisecond for their frames."""
    rests_at = perf_counter() + SWITCH_SECONDS
    for item in items:
        yield item
        if perf_counter() >= rests_at and monotonic() < _in_play_until:
            sleep(SWITCH_SECONDS)
            give_way()
            rests_at = perf_counter() + SWITCH_SECONDS


async def next_turn() -> None:
    """The event loop's way to give way. It sees to its sockets meanwhile."""
    await asyncio.sleep(0)
    for seconds in _while_tables_work():
        _writer_rests.wait(seconds)  # asleep, it leaves the writer the interpreter
        await asyncio.sleep(0)


def _while_tables_work() -> Iterator[float]:
    """The seconds left to wait. However busy the tables are, a thread keeps a third of its time."""
    if monotonic() < _thread.works_until:
        return
    started = _thread.waits_since = _thread.waits_since or monotonic()
    while are_tables_working() and (left := started + LONGEST_WAIT_SECONDS - monotonic()) > 0:
        yield left
    if _thread.waits_since == started:
        # A task that was cancelled may have left a start from long ago.
        waited = min(monotonic() - started, LONGEST_WAIT_SECONDS)
        _thread.waits_since, _thread.works_until = None, monotonic() + waited / 2
