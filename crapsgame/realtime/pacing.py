"""Limits on one socket: how fast it may send, and how far its reading may fall behind."""

from collections import deque
from time import monotonic

MESSAGES_A_SECOND = 30
BURST = 100
HEARTBEAT_SECONDS = 5.0
# Between slices of a crowd, whose answers would otherwise all come at once.
HEARTBEATS_APART_SECONDS = 0.02
SILENCE_SECONDS = 30.0


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._counted_at = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._counted_at) * MESSAGES_A_SECOND)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class Pulse:
    """Daphne buffers without bound for a client that doesn't read, so it must show that it does."""

    def __init__(self) -> None:
        self._unanswered: deque[tuple[float, int]] = deque()
        self._answered_at = monotonic()

    def beat(self, seq: int) -> None:
        self._unanswered.append((monotonic(), seq))

    def answer(self, seq: int) -> None:
        """An answer counts from when its heartbeat was sent, so one that lags is no excuse."""
        while self._unanswered and self._unanswered[0][1] <= seq:
            self._answered_at, _ = self._unanswered.popleft()

    @property
    def is_lost(self) -> bool:
        return monotonic() - self._answered_at > SILENCE_SECONDS
