"""How requests are taken in when thousands come together, so that tables' sockets get a word in."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from typing import Protocol
from weakref import WeakSet

from crapsgame.realtime import priority

# Twisted would parse all that are ready, and a bet needs several turns of the loop.
REQUESTS_A_TURN = 6

_WHOLE_GET = re.compile(rb"GET ([!-~]+) HTTP/1\.1((?:\r\n[\w-]+: [ -~]*)*)\r\n\r\n")
_TAKES_GZIP = b"\r\naccept-encoding: gzip, "
_UNUSUAL = re.compile(
    rb"\r\n(?:content-|transfer-|if-|upgrade:|connection: (?!keep-alive(?:\r|$)))"
)


class Reader(Protocol):
    def stopReading(self) -> None: ...

    def resumeProducing(self) -> None: ...


class Intake:
    """`ready` has whole responses, gzipped, by the address that they answer."""

    def __init__(self, ready: Mapping[bytes, bytes], soon: Callable[..., object]) -> None:
        self._ready, self._soon = ready, soon
        self._waiting: deque[Reader] = deque()
        self._called: WeakSet[Reader] = WeakSet()
        self._taken = 0

    def lets_in(self, reader: Reader) -> bool:
        """One that must wait is not watched until its turn comes."""
        if reader in self._called:
            self._called.remove(reader)
            return True
        if not self._taken:
            self._soon(self._next_turn)
        self._taken += 1
        if self._taken <= REQUESTS_A_TURN:
            return True
        reader.stopReading()
        self._waiting.append(reader)
        return False

    def answer_to(self, received: bytes) -> bytes | None:
        """Only for just what a browser sends. Anything else is for Twisted to read."""
        request = _WHOLE_GET.fullmatch(received)
        if request is None or request[1] not in self._ready:
            return None
        headers = request[2].lower()
        is_usual = _TAKES_GZIP in headers and not _UNUSUAL.search(headers)
        return self._ready[request[1]] if is_usual else None

    def _next_turn(self) -> None:
        self._taken = min(REQUESTS_A_TURN, len(self._waiting))
        for _ in range(self._taken):
            self._called.add(reader := self._waiting.popleft())
            reader.resumeProducing()
        if self._taken:
            priority.give_way()
            self._soon(self._next_turn)
