"""What one server process runs besides its requests: the writer, the hubs and the timers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from typing import Any, Protocol

from pydantic_core import from_json

from crapsgame.services.house import believed_date, clock_steps, upkeep
from crapsgame.services.people import sign_outs
from crapsgame.services.store import broadcast, clock
from crapsgame.services.table import catch_up, seating, sweep
from crapsgame.services.table.dispatch import Answer, Request, Tick
from crapsgame.services.table.frames import GoodbyeFrame

from . import pacing, tasks
from .database import DatabaseThread, TablesThread
from .hub import Hub, Viewer
from .writer import Writer

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.2
CHECK_SECONDS = 1.0
SIGNED_OUT = 4401
TRY_AGAIN = 4503

Application = Callable[[Any, Any, Any], Awaitable[None]]


class TableSocket(Viewer, Protocol):
    sign_outs: int

    async def shut(self, code: int) -> None: ...


class Runtime:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.reads = DatabaseThread("craps-reads")
        self._writes = TablesThread("craps-writes")
        self._chores = DatabaseThread("craps-chores")
        self._outbox: asyncio.Queue[list[broadcast.Message]] = asyncio.Queue()
        self.writer = Writer(self._writes, self._outbox.put_nowait)
        self._started_at = clock.now()
        # When the last sweep was, by the computer's clock and by the loop's steady one.
        self._sweeping = sweep.Sweep()
        self._swept: tuple[float, float] | None = None
        self._hubs: dict[int, Hub] = {}
        self._sockets: dict[int, set[TableSocket]] = {}
        # Whose sockets closed since the last renewal: they were connected until then.
        self._just_left: dict[int, set[int]] = {}
        self._ticks: dict[int, asyncio.Future[Answer]] = {}
        self._tasks = [
            tasks.keep_running(self._publish),
            tasks.keep_running(self._listen),
            tasks.keep_running(self._sweep, SWEEP_SECONDS),
            tasks.keep_running(self._check_hubs, CHECK_SECONDS),
            tasks.keep_running(self._renew, pacing.HEARTBEAT_SECONDS),
            tasks.keep_running(self._check_bankrolls, pacing.HEARTBEAT_SECONDS),
            tasks.keep_running(self._check_sign_outs, pacing.HEARTBEAT_SECONDS),
            tasks.keep_running(self._do_chores, upkeep.INTERVAL_SECONDS),
            tasks.keep_running(self._do_long_chores, upkeep.INTERVAL_SECONDS),
        ]

    def attach(self, table_id: int, socket: TableSocket) -> Hub:
        if table_id not in self._hubs:
            self._hubs[table_id] = Hub(table_id, self.reads, self._writes)
            self._sockets[table_id] = set()
        self._sockets[table_id].add(socket)
        return self._hubs[table_id]

    def detach(self, hub: Hub, socket: TableSocket) -> None:
        sockets = self._sockets.get(hub.table_id, set())
        hub.viewers.discard(socket)
        if socket not in sockets:
            return
        sockets.remove(socket)
        if socket.player_id:
            self._just_left.setdefault(hub.table_id, set()).add(socket.player_id)
        if not sockets:
            del self._sockets[hub.table_id]
            self._hubs.pop(hub.table_id).stop()

    def send_from_any_thread(self, messages: list[broadcast.Message]) -> None:
        if not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._outbox.put_nowait, messages)

    async def stop(self) -> None:
        of_hubs = [task for hub in self._hubs.values() for task in hub.stop()]
        await asyncio.gather(*tasks.cancel_all(self._tasks), *of_hubs, return_exceptions=True)
        for thread in (self.reads, self._writes, self._chores):
            await thread.stop()

    async def _publish(self) -> None:
        await broadcast.send(await self._outbox.get())

    async def _listen(self) -> None:
        async def receive(text: str) -> None:
            await self._shut_out([from_json(text)["close_player"]])

        await tasks.listen(broadcast.EVERYONE, receive)

    async def _check_sign_outs(self) -> None:
        """Notice a sign-out whose broadcast was lost."""
        await self._shut_out({each.player_id for each in self._all_sockets() if each.player_id})

    async def _shut_out(self, player_ids: Collection[int]) -> None:
        counts = await self.reads.run(sign_outs.counts, player_ids)
        for socket in self._all_sockets():
            times, why = counts.get(socket.player_id or 0, sign_outs.SignOuts())
            if socket.sign_outs < times:
                await socket.push(broadcast.encode(GoodbyeFrame(type="goodbye", message=why)))
                await socket.shut(SIGNED_OUT)

    def _all_sockets(self) -> list[TableSocket]:
        return [socket for sockets in self._sockets.values() for socket in sockets]

    async def _sweep(self) -> None:
        """Every process sweeps every table: a deadline must fire even where nobody is connected."""
        self._ticks = {table: tick for table, tick in self._ticks.items() if not tick.done()}
        due = await self.reads.run(self._sweeping.due_tables)
        now, steady = clock.now(), self.loop.time()
        if self._swept is None:
            await self._writes.run(clock_steps.follow_since_stopped)
        elif (step := clock_steps.Step(self._swept[0], now, steady - self._swept[1])).is_jump:
            logger.info("The clock jumped by %+.0f s: moving the deadlines", now - step.before)
            await self._writes.run(clock_steps.follow, step)
            # Or a slow repair would look like another jump.
            now, steady = clock.now(), self.loop.time()
        else:
            for table_id in due - self._ticks.keys():
                request = Request(table_id, None, Tick(self._started_at, now))
                self._ticks[table_id] = self.writer.submit(request)
        self._swept = now, steady

    async def _check_hubs(self) -> None:
        """Notice a lost last broadcast, which no gap reveals."""
        rows = {hub: hub.state.row for hub in self._hubs.values() if hub.is_loaded}
        seen = {
            hub: catch_up.Progress(row.seq, row.roll, row.commitment) for hub, row in rows.items()
        }
        marks = await self.reads.run(catch_up.progress, [hub.table_id for hub in seen])
        behind = []
        for hub, earlier in seen.items():
            mark = marks.get(hub.table_id)
            if mark is None or not mark.follows(earlier):
                # In a restored casino, these table and player ids may come to mean others.
                for socket in list(self._sockets.get(hub.table_id, ())):
                    await socket.shut(TRY_AGAIN)
            elif mark.seq > hub.state.row.seq:
                behind.append((hub, mark.seq))
        await asyncio.gather(*(hub.reach(seq) for hub, seq in behind))

    async def _renew(self) -> None:
        connected, self._just_left = self._just_left, {}
        for table_id, sockets in self._sockets.items():
            for socket in sockets:
                if socket.player_id:
                    connected.setdefault(table_id, set()).add(socket.player_id)
        if connected:
            await self._writes.run(seating.renew_presence, connected)

    async def _check_bankrolls(self) -> None:
        """Notice a change at another table whose broadcast was lost."""
        shown = {hub: hub.bankrolls_shown() for hub in self._hubs.values() if hub.is_loaded}
        stored = await self.reads.run(catch_up.bankrolls, list(set().union(*shown.values())))
        for hub, player_ids in shown.items():
            keys = ((player_id, hub.state.row.scope_id) for player_id in player_ids)
            hub.take_bankrolls([(key[0], *stored[key]) for key in keys if key in stored])

    async def _do_chores(self) -> None:
        now = (await self._chores.run(believed_date.now)).timestamp()
        for chore in upkeep.CHORES:
            try:
                await self._chores.run(chore, now)
            except Exception:
                logger.exception("The chore %s failed", chore.__qualname__)

    async def _do_long_chores(self) -> None:
        """A third of the time at most, so that the tables have the rest."""
        steps, started = upkeep.long_chores(), self.loop.time()
        while await self._chores.run(lambda: next(steps, "done")) is None:
            await asyncio.sleep(2 * (self.loop.time() - started))
            started = self.loop.time()


_current: Runtime | None = None


def start() -> Runtime:
    """The running loop's runtime, started now if it wasn't."""
    global _current
    if _current is None or _current.loop is not asyncio.get_running_loop():
        _current = Runtime()
        broadcast.outbox = _current.send_from_any_thread
    return _current


async def stop() -> None:
    global _current
    if _current is not None:
        runtime, _current, broadcast.outbox = _current, None, None
        await runtime.stop()


def with_runtime(application: Application) -> Application:
    """Daphne has no lifespan, so under `runserver` the first connection starts the timers."""

    async def wrapped(scope: Any, receive: Any, send: Any) -> None:
        start()
        await application(scope, receive, send)

    return wrapped
