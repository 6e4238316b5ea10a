"""The floor: a bare `websockets` server that answers any message with 300 bytes to every client."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from benchmarks.crowd import Timed, a_few_at_a_time, hang_up, time_broadcast
from tests.support.server import ROOT

FRAME_BYTES = 300
_SNAPSHOT = {"type": "snapshot", "seq": 0, "roll": 1, "history": [], "chat": []}
_SNAPSHOT |= dict.fromkeys(("point", "shooter", "me", "table", "host"))
_FRAME = '{"type":"throw","roll":0,"padding":"'.ljust(FRAME_BYTES - 2, "x") + '"}'


class Floor:
    def __init__(self, clients: list[Timed]) -> None:
        self._clients = clients
        self.seconds: list[float] = []

    async def measure(self, times: int) -> None:
        for _ in range(times):
            self.seconds.append(await time_broadcast(self._clients, self._clients[0], "throw"))
            await asyncio.sleep(0.02)


@asynccontextmanager
async def floor(count: int) -> AsyncIterator[Floor]:
    """That many clients of the floor, which has a process of its own as the product does."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.floor"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=ROOT,
    )
    url = f"http://127.0.0.1:{int(await process.stdout.readline())}"
    clients = [Timed(url, "FLOOR") for _ in range(count)]
    try:
        await a_few_at_a_time(client.open() for client in clients)
        await Floor(clients).measure(3)  # to warm up
        yield Floor(clients)
    finally:
        await hang_up(clients)
        process.stdin.close()
        await process.wait()


async def _serve() -> None:
    sockets: set[ServerConnection] = set()

    async def attend(socket: ServerConnection) -> None:
        sockets.add(socket)
        with suppress(ConnectionClosed):
            await socket.send(json.dumps(_SNAPSHOT))
            async for _ in socket:
                broadcast(sockets, _FRAME)
        sockets.remove(socket)

    async with serve(attend, "127.0.0.1", 0, compression=None, ping_interval=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await asyncio.to_thread(sys.stdin.read)  # until the benchmark ends, however it does


if __name__ == "__main__":
    asyncio.run(_serve())
