"""One table's sockets in one process: one subscription, and a copy of the table."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol, cast

from pydantic_core import from_json

from crapsgame.services.books.proofs import PastThrow
from crapsgame.services.store import clock
from crapsgame.services.store.broadcast import BankrollNews, encode, table_group
from crapsgame.services.table import catch_up, frames, refills
from crapsgame.services.table.chat import LINES_SHOWN
from crapsgame.services.table.event_log import Entry
from crapsgame.services.table.state import TableState
from crapsgame.services.table.view import Viewpoint

from . import pacing, tasks
from .database import DatabaseThread
from .table_log import TableLog
from .trickle import Trickle

# Others' bets are merged for this long: the more sockets there are to tell, the longer.
MERGE_SECONDS = (0.1, 0.25)
MERGE_SECONDS_A_SOCKET = 0.001
# At a table with more seats than this taken, arrivals gather for this long.
LARGE_TABLE = 30
GATHER_SECONDS = 0.1
# How long a broadcast may take before the hub reads the database instead.
PATIENCE_SECONDS = 0.25
# Columns on which every player's `why_not` depends.
_ASKED_ABOUT = frozenset(
    ("status", "shooter", "chat", "night_phase", "bets_closed", "real_dice", "refill_limit")
)
_PAST_KEYS = PastThrow.__required_keys__


class Viewer(Protocol):
    player_id: int | None
    suspended: bool
    # The seq, the bankroll's version and the answers in the last `me` that this socket was sent.
    shown: tuple[int, int]
    why_not: frames.WhyNot

    async def push(self, text: str) -> None: ...

    async def heartbeat(self, seq: int) -> None: ...


class Hub:
    def __init__(self, table_id: int, reads: DatabaseThread, writes: DatabaseThread) -> None:
        self.table_id = table_id
        self.viewers: set[Viewer] = set()
        self._newcomers: set[Viewer] = set()
        self._reads, self._writes = reads, writes
        self._state: TableState | None = None
        # As JSON, which takes a quarter of the memory.
        self._history: deque[str] = deque(maxlen=catch_up.THROWS_SHOWN)
        self._last: catch_up.SettledThrow | None = None
        self._chat: deque[frames.ChatLine] = deque(maxlen=LINES_SHOWN)
        # Held while the copy changes or frames are made of it, so that they leave in order.
        self._turn = asyncio.Condition()
        self._unsent = asyncio.Event()
        self._trickle = Trickle()
        self._changed_players: dict[int, int] = {}  # the seq of each one's last change
        self._tasks = [
            tasks.keep_running(self._listen),
            tasks.keep_running(self._send_merged),
            # Each hub keeps its own time, so that a process's sockets don't all answer at once.
            tasks.keep_running(self._beat, pacing.HEARTBEAT_SECONDS),
        ]

    @property
    def state(self) -> TableState:
        if self._state is None:
            raise RuntimeError("The hub has not read its table yet.")
        return self._state

    @property
    def is_loaded(self) -> bool:
        return self._state is not None

    def stop(self) -> list[asyncio.Task[None]]:
        return tasks.cancel_all(self._tasks)

    async def welcome(self, viewer: Viewer) -> None:
        """Send a snapshot, and from then on every frame."""
        self._newcomers.add(viewer)
        try:
            await asyncio.sleep(0)  # those who come together share the work
            async with self._turn:
                if viewer in self._newcomers:
                    together = list(self._newcomers)
                    await self._read_refill_terms(together, again=True)
                    await self._send_snapshots(together)
                    self.viewers |= self._newcomers.intersection(together)
                    self._newcomers.difference_update(together)
        finally:
            self._newcomers.discard(viewer)

    async def wait_for_company(self) -> None:
        """An arrival costs as much as the table is large, and many together cost hardly more."""
        if self.is_loaded and len(self.state.seats) > LARGE_TABLE:
            await asyncio.sleep(-asyncio.get_running_loop().time() % GATHER_SECONDS)

    async def reach(self, seq: int) -> None:
        """Catch up with a change that is known to be committed."""
        async with self._turn:
            if self.is_loaded:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        await self._turn.wait_for(lambda: self.state.row.seq >= seq)
            if not self.is_loaded or self.state.row.seq < seq:
                await self._refill()

    def offers(self, viewer: Viewer, spot: str | None, cents: int | None) -> frames.OffersFrame:
        return {
            "type": "offers",
            "seq": self.state.row.seq,
            "spot": spot,
            "cents": cents,
            "shortcuts": self._viewpoint.offers(viewer.player_id, spot, cents),
            "steps": self._viewpoint.step_offers(viewer.player_id, spot, cents),
        }

    def bankrolls_shown(self) -> set[int]:
        """The players whose bankroll is on some viewer's screen."""
        on_the_rail = {seat.player_id for seat in self._viewpoint.seats_shown()}
        return on_the_rail | {viewer.player_id for viewer in self.viewers if viewer.player_id}

    def take_bankrolls(self, bankrolls: list[tuple[int, int, int]]) -> None:
        for player_id, cents, version in bankrolls:
            if self.state.set_bankroll(player_id, cents, version):
                self._changed_players.setdefault(player_id, 0)
                self._unsent.set()

    async def _beat(self) -> None:
        async for viewer in tasks.in_slices(self.viewers, pacing.HEARTBEATS_APART_SECONDS):
            await viewer.heartbeat(self.state.row.seq)
        if self.viewers:  # no broadcast tells of the casino's settings, or of bets lost elsewhere
            async with self._turn:
                if await self._read_refill_terms(self.viewers, again=True):
                    self._unsent.set()

    async def _read_refill_terms(self, viewers: Iterable[Viewer], *, again: bool = False) -> bool:
        """Those of broke viewers. Says whether any are new."""
        state = self.state
        known = state.known_refill_terms
        seated = {viewer.player_id or 0 for viewer in viewers} & state.seats.keys()
        wanted = [each for each in seated if (again or each not in known) and state.is_broke(each)]
        # On the writer's thread, not behind a crowd's admissions: a throw may be waiting for this.
        terms = await self._writes.run(refills.terms, state.row, wanted) if wanted else {}
        are_new = not terms.items() <= known.items()
        known |= terms
        return are_new

    async def _listen(self) -> None:
        await tasks.listen(table_group(self.table_id), self._receive)

    async def _receive(self, text: str) -> None:
        message = from_json(text)
        async with self._turn:
            if not self.is_loaded:
                return
            if "bankrolls" in message:
                self.take_bankrolls(cast(BankrollNews, message)["bankrolls"])
                return
            change: frames.Change = message
            if (ahead := change["row"]["seq"] - self.state.row.seq) <= 0:
                return
            if ahead > 1 or "reread" in change:
                await self._refill(reset="reread" in change)
            else:
                await self._apply(change)

    async def _apply(self, change: frames.Change) -> None:
        state = self.state
        state.apply(change)
        seq = state.row.seq
        players = [*change["left"], *(seat[0] for seat in change["seats"])]
        players += (chips[0] for chips in change["chips"])
        if "throw" in change or "revision" in change["row"]:
            self._viewpoint = Viewpoint(state)
            players += state.seats
        elif not _ASKED_ABOUT.isdisjoint(change["row"]):
            players += state.seats
        self._log.add(map(Entry.read, change.get("events", ())))
        self._changed_players |= dict.fromkeys(players, seq)
        if "throw" in change:
            throw = change["throw"]
            self._history.append(encode({k: v for k, v in throw.items() if k in _PAST_KEYS}))
            self._last = catch_up.SettledThrow(throw, dict(change["results"]))
            await self._send_throw(*self._last)
        for line in change.get("chat", ()):
            self._chat.append(line)
            await self._send_line(line)
        self._unsent.set()
        self._turn.notify_all()

    async def _refill(self, *, reset: bool = False) -> None:
        """Read the table again, and tell the viewers what they missed."""
        old = self._state
        last_line = self._chat[-1]["id"] if self._chat else 0
        missed_from, told = (old.row.roll, self._log.told) if old else (None, None)
        read = await self._reads.run(catch_up.read_table, self.table_id, missed_from, told)
        told = read.state.row.events if told is None else told
        if old:  # the broadcast that asked for snapshots may be among those that were lost
            new_host = old.row.host_id != read.state.row.host_id
            reset = reset or new_host or self._shows_removed_lines(read.chat)
        self._log: TableLog = TableLog(read.state.engine.money, read.events, told)
        self._state, self._viewpoint = read.state, Viewpoint(read.state)
        self._last = read.last
        self._history = deque(map(encode, read.history), self._history.maxlen)
        self._chat = deque(read.chat, self._chat.maxlen)
        self._turn.notify_all()
        if old is None:
            return
        for throw, results in read.missed:
            await self._send_throw(throw, results)
        seq = read.state.row.seq
        if reset or old.row.roll + len(read.missed) != read.state.row.roll:
            await self._send_snapshots(list(self.viewers))
            self._changed_players.clear()
            self._unsent.set()  # for the events
            return
        for line in read.chat:
            if line["id"] > last_line:
                await self._send_line(line)
        self._changed_players |= dict.fromkeys([*old.seats, *read.state.seats], seq)
        self._unsent.set()

    def _shows_removed_lines(self, stored: list[frames.ChatLine]) -> bool:
        ids = {line["id"] for line in stored}
        oldest = min(ids) if len(ids) == LINES_SHOWN else 0
        return any(line["id"] > oldest and line["id"] not in ids for line in self._chat)

    async def _send_merged(self) -> None:
        await self._unsent.wait()
        least, most = MERGE_SECONDS
        seconds = min(most, len(self.viewers) * MERGE_SECONDS_A_SOCKET)
        await asyncio.sleep(max(least, seconds - self._trickle.seconds_taken))
        async with self._turn:
            await self._read_refill_terms(self.viewers)
            self._unsent.clear()
            changed, self._changed_players = self._changed_players, {}
            seq, telling, position = self.state.row.seq, self._log.take_untold(), self._position()
            shooter = self.state.shooter
            # Others' being ready, and bets at other tables, change these players' answers.
            unsure = {*self.state.known_refill_terms, *([shooter.player_id] if shooter else [])}
            tables: dict[tuple[tuple[str, str], ...], str] = {}
            async for viewer in tasks.in_slices(self.viewers):
                player_id = viewer.player_id
                if lines := telling.to(player_id):
                    await viewer.push(
                        encode(frames.EventsFrame(type="events", seq=seq, lines=lines))
                    )
                if (player_id in changed and self._is_behind(viewer, changed[player_id])) or (
                    player_id in unsure and self._has_old_answers(viewer)
                ):
                    await self._send_me(viewer)
                why_not = self._viewpoint.why_not(player_id, suspended=viewer.suspended)
                if (key := tuple(why_not.items())) not in tables:
                    frame: frames.TableFrame = {"type": "table", **position, "why_not": why_not}
                    tables[key] = encode(frame)
                self._trickle.add(viewer, tables[key])
        await self._trickle.send()

    async def _send_me(self, viewer: Viewer) -> None:
        seq = self.state.row.seq
        await viewer.push(encode(frames.MeFrame(type="me", seq=seq, me=self._me(viewer, seq))))

    def _is_behind(self, viewer: Viewer, changed_at: int) -> bool:
        seq, version = viewer.shown
        return seq < changed_at or version < self.state.versions.get(viewer.player_id or 0, 0)

    def _has_old_answers(self, viewer: Viewer) -> bool:
        """An `ack` may have told the viewer of a change that the hub has yet to hear of."""
        is_current = viewer.shown[0] <= self.state.row.seq
        return is_current and self._viewpoint.answers_differ(viewer.player_id, viewer.why_not)

    async def _send_throw(self, throw: frames.ThrowNews, results: dict[int, str]) -> None:
        # The shared part is encoded once, and each viewer's own is added to its text.
        frame: frames.SharedThrow = {"type": "throw", **throw, "shooter": self.state.row.shooter}
        shared = encode(frame)[:-1]
        for viewer in list(self.viewers):
            me = encode(self._me(viewer, throw["seq"]))
            own = results.get(viewer.player_id or 0, "[]")
            await self._trickle.send_now(viewer, f'{shared},"results":{own},"me":{me}}}')

    async def _send_snapshots(self, viewers: list[Viewer]) -> None:
        row, position = self.state.row, self._position()
        history, chat = list(map(from_json, self._history)), list(self._chat)
        async for viewer in tasks.in_slices(viewers):
            frame: frames.SnapshotFrame = {
                "type": "snapshot",
                **position,
                "counts": row.counts,
                "history": history,
                "chat": chat,
                "log": self._log.whole().to(viewer.player_id),
                "why_not": self._viewpoint.why_not(viewer.player_id, suspended=viewer.suspended),
                "me": self._me(viewer, row.seq),
                "host": viewer.player_id is not None and viewer.player_id == row.host_id,
                "last": self._last_for(viewer),
            }
            await self._trickle.send_now(viewer, encode(frame))

    def _last_for(self, viewer: Viewer) -> frames.LastThrow | None:
        if self._last is None:
            return None
        throw, results = self._last
        return {
            "call": throw["call"],
            "results": from_json(results.get(viewer.player_id or 0, "[]")),
        }

    async def _send_line(self, line: frames.ChatLine) -> None:
        text = encode(frames.ChatFrame(type="chat", seq=self.state.row.seq, line=line))
        for viewer in list(self.viewers):
            await self._trickle.send_now(viewer, text)

    def _position(self) -> frames.Position:
        row = self.state.row
        return {
            "seq": row.seq,
            "roll": row.roll,
            "point": row.point,
            "shooter": row.shooter,
            "table": self._viewpoint.table(clock.now()),
        }

    def _me(self, viewer: Viewer, seq: int) -> frames.Me | None:
        viewer.shown = seq, self.state.versions.get(viewer.player_id or 0, 0)
        me = self._viewpoint.me(viewer.player_id)
        viewer.why_not = me["why_not"] if me else {}
        return me
