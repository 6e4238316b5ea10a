"""How many connections a process takes, and who makes way when it is full."""

import logging
import sys
from collections import OrderedDict
from contextlib import suppress
from time import monotonic
from typing import Protocol

OPEN_FILES = 65_536
# Where the system names no limit, which is on Windows.
MOST_CONNECTIONS = 10_000
# For the database, static files and the lab's processes.
FILES_KEPT_BACK = 128
# Connections that are held just long enough to say that there is no room.
MOST_REFUSALS = 32
IDLE_SECONDS = 1.0
_WARNING_SECONDS = 60

logger = logging.getLogger(__name__)


class Connection(Protocol):
    def is_idle(self) -> bool:
        """Whether it is only being kept for a later request, which could open another."""

    def close_now(self) -> None: ...


class Capacity:
    def __init__(self, most: int) -> None:
        self.most = most
        # When each was last heard from, the longest ago first.
        self._heard: OrderedDict[Connection, float] = OrderedDict()
        self._leaving: set[Connection] = set()
        self._warned_at = -float("inf")

    @property
    def in_use(self) -> int:
        return len(self._heard)

    def note_heard(self, connection: Connection) -> None:
        self._heard[connection] = monotonic()
        self._heard.move_to_end(connection)

    def note_leaving(self, connection: Connection) -> None:
        """It has said goodbye, and waits for its turn to be closed."""
        if connection in self._heard:
            self._leaving.add(connection)

    def note_closed(self, connection: Connection) -> None:
        self._heard.pop(connection, None)
        self._leaving.discard(connection)

    def make_room(self) -> bool:
        """Whether one more fits, if need be in the place of one that is leaving or idle."""
        if len(self._heard) < self.most:
            return True
        if self._leaving:
            self._leaving.pop().close_now()
            return True
        now = monotonic()
        for connection, heard_at in self._heard.items():
            if now - heard_at < IDLE_SECONDS:
                break
            if connection.is_idle():
                connection.close_now()
                return True
        if now - self._warned_at >= _WARNING_SECONDS:
            self._warned_at = now
            logger.warning("All %s connections are in use: turning newcomers away", self.most)
        return False


def most_connections() -> int:
    """Raises the system's limit on open files as far as it goes, and says what that allows."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    try:
        import resource
    except ImportError:
        return MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return OPEN_FILES
    # macOS reports no hard limit, yet may refuse more than 10,240.
    for wanted in (10_240, OPEN_FILES):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft < allowed:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    return max(1, soft - FILES_KEPT_BACK - MOST_REFUSALS)
