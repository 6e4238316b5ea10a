"""Many clients in one process, and a stopwatch that treats the floor and the product alike."""

import asyncio
import gc
import random
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any, TypeVar

from tests.support.client import PATIENCE_SECONDS, Client, Visitor
from tests.support.server import Server

T = TypeVar("T")

BETS_A_PLAYER = 5
# Spots and their proper units in cents, each listed as often as people tend to play it.
_ANY_TIME = [
    *[("place_6", 600), ("place_8", 600)] * 4,
    *[("place_5", 500), ("place_9", 500), ("field", 500)] * 2,
    *[("place_4", 500), ("place_10", 500), ("buy_4", 500), ("buy_10", 500), ("lay_4", 600)],
    *[(spot, 100) for spot in ("hard_4", "hard_6", "hard_8", "hard_10", "eleven", "any_craps")],
    ("horn", 400),
]


class Timed(Client):
    """While a stopwatch runs, it only notes when frames arrive, and reads them afterwards.

    Real players each have a processor of their own to read with. Here that work would delay the
    next client, and only the product has large frames.
    """

    held: list[tuple[float, str]] | None = None
    awaited: tuple[str, ...] = ()
    arrival: asyncio.Future[float]
    received_at = 0.0  # the frame that is being read

    async def receive(self, text: str) -> None:
        now = perf_counter()
        if self.held is None:
            await self.read(now, text)
            return
        self.held.append((now, text))
        if not self.arrival.done() and any(mark in text for mark in self.awaited):
            self.arrival.set_result(now)

    async def read(self, received_at: float, text: str) -> None:
        self.received_at = received_at
        await super().receive(text)


@asynccontextmanager
async def stopwatch(clients: Sequence[Timed], *kinds: str) -> AsyncIterator[None]:
    """Ends once each client's `arrival` has the time of its first frame of one of these types."""
    loop, marks = asyncio.get_running_loop(), tuple(f'"type":"{kind}"' for kind in kinds)
    for client in clients:
        client.held, client.awaited, client.arrival = [], marks, loop.create_future()
    gc.disable()
    try:
        yield
        async with asyncio.timeout(PATIENCE_SECONDS):
            for client in clients:
                await client.arrival
    finally:
        gc.enable()
    for client in clients:
        while client.held:
            await client.read(*client.held.pop(0))
        client.held = None


async def time_broadcast(clients: Sequence[Timed], sender: Timed, text: str) -> float:
    """Seconds from sending the command until the last client has the throw."""
    async with stopwatch(clients, "throw"):
        started = perf_counter()
        await sender.send(text)
    return max(client.arrival.result() for client in clients) - started


async def a_few_at_a_time(work: Iterable[Awaitable[T]], at_once: int = 8) -> list[T]:
    turn = asyncio.Semaphore(at_once)

    async def in_turn(one: Awaitable[T]) -> T:
        async with turn:
            return await one

    return await asyncio.gather(*map(in_turn, work))


async def newcomers(server: Server, code: str, count: int) -> list[Visitor]:
    """Visitors ready to join. They share one CSRF cookie, which spares each a page."""
    first = Visitor()
    await first.fetch(server.url, f"/t/{code}/")
    return [Visitor(first.cookies) for _ in range(count)]


@asynccontextmanager
async def seated(server: Server, codes: Sequence[str], seats: int) -> AsyncIterator[list[Timed]]:
    """That many players at each table, in the tables' order."""
    visitors = await newcomers(server, codes[0], len(codes) * seats)
    joins = (
        Timed.join(server.url, codes[number // seats], f"Player {number}", visitor)
        for number, visitor in enumerate(visitors)
    )
    # The first has the dice, so that two servers are dealt the same bets.
    clients = [await next(joins), *await a_few_at_a_time(joins)]
    try:
        yield clients
    finally:
        await hang_up(clients)


async def hang_up(clients: Iterable[Client]) -> None:
    await asyncio.gather(*(client.close() for client in clients))


async def all_caught_up(clients: Sequence[Timed], seq: int) -> None:
    """Waits until every screen has reached `seq`, and the server has sent what it had merged."""
    for client in clients:
        await client.until(lambda client=client: client.seq >= seq, f"seq {seq}")
    await asyncio.sleep(0.4)


def any_bet(chance: random.Random, client: Client, besides: Iterable[str] = ()) -> dict[str, Any]:
    """A bet that is open to this player now: on the line first, then its odds, then anything."""
    me = client.me
    taken = {*me["bets"], *besides}
    if not client.point and taken.isdisjoint(("pass", "dont_pass")):
        spot, unit = "pass" if chance.random() < 0.85 else "dont_pass", 500
    elif odds := sorted(me["odds"].keys() - taken):
        spot = chance.choice(odds)
        return {"type": "bet", "spot": spot, "cents": min(me["odds"][spot], 3000)}
    else:
        spots = _ANY_TIME + [("come", 500)] * (4 if client.point else 0)
        spot, unit = chance.choice([each for each in spots if each[0] not in taken] or spots)
    return {"type": "bet", "spot": spot, "cents": unit * chance.choice((1, 1, 1, 2, 2, 3, 4, 5))}


async def lay_out(chance: random.Random, client: Client, bets: int = BETS_A_PLAYER) -> int:
    """Brings the player up to that many bets, and returns the seq of the change, if any."""
    steps: list[dict[str, Any]] = []
    lacking = max(bets - len(client.me["bets"]), client.has_dice and client.me["needs_line_bet"])
    for _ in range(lacking):
        steps.append(any_bet(chance, client, (step["spot"] for step in steps)))
    if not steps:
        return 0
    answer = await client.submit(client.command("batch", steps=steps))
    if answer.get("code") not in (None, "not_enough_chips"):
        raise RuntimeError(f"{steps} was refused: {answer}")
    return answer.get("seq", 0)
