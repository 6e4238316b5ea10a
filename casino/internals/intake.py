"""How thousands of requests or goodbyes are taken in, so that tables' sockets get a word in."""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Callable, Mapping

from crapsgame.realtime import priority, tasks

# Twisted would parse all that are ready, and a bet needs several turns of the loop.
REQUESTS_A_TURN = 3

_WHOLE_GET = re.compile(rb"GET ([!-~]+) HTTP/1\.1((?:\r\n[\w-]+: [ -~]*)*)\r\n\r\n")
_TAKES_GZIP = b"\r\naccept-encoding: gzip, "
_UNUSUAL = re.compile(
    rb"\r\n(?:content-|transfer-|if-|upgrade:|connection: (?!keep-alive(?:\r|$)))"
)

logger = logging.getLogger(__name__)


class Intake:
    """`ready` has whole responses, gzipped, by the address that they answer."""

    def __init__(self, ready: Mapping[bytes, bytes]) -> None:
        self._ready = ready
        self._waiting: deque[Callable[[], None]] = deque()
        self._taken = 0
        self._turns: asyncio.Task[None] | None = None

    def lets_in(self, later: Callable[[], None]) -> bool:
        """If not now, `later` is called when its turn has come."""
        self._turns = self._turns or tasks.spawn(self._take_turns())
        self._taken += 1
        if self._taken <= REQUESTS_A_TURN and not self._waiting:
            return True
        self._waiting.append(later)
        return False

    def answer_to(self, received: bytes) -> bytes | None:
        """Only for just what a browser sends. Anything else is for Twisted to read."""
        request = _WHOLE_GET.fullmatch(received)
        if request is None or request[1] not in self._ready:
            return None
        headers = request[2].lower()
        is_usual = _TAKES_GZIP in headers and not _UNUSUAL.search(headers)
        return self._ready[request[1]] if is_usual else None

    async def _take_turns(self) -> None:
        try:
            while self._waiting:
                await priority.next_turn()
                self._taken = min(REQUESTS_A_TURN, len(self._waiting))
                for _ in range(self._taken):
                    try:
                        self._waiting.popleft()()
                    except Exception:
                        logger.exception("A connection could not be taken in")
        finally:
            self._turns, self._taken = None, 0
