"""One class's sockets in one process.

The room works in turns: commit the orders that have gathered, read the class, and send screens
their frames if those have changed. Students who wait for an answer or a first frame get theirs in
every turn, and everyone in some. The longer either takes, the longer until the next.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from time import monotonic
from typing import NamedTuple, Protocol

from crapsgame.models import Classroom
from crapsgame.realtime import pacing, priority, runtime, tasks
from crapsgame.realtime.database import DatabaseThread
from crapsgame.realtime.paced_socket import NOT_FOUND
from crapsgame.services.classes import roster, state
from crapsgame.services.store.broadcast import encode
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table.dispatch import UNAVAILABLE

from . import actions, simulations
from .actions import SentOrder
from .frames import ClassViewer, frame
from .lesson import Calculation
from .lessons import step_of

# Resting twice as long as it works, a room leaves two thirds of the process to everything else.
REST_PER_WORK = 2
REST_SECONDS = (0.02, 0.5)
# Drawing every screen costs as much as the class is large, and one student's tap changes few.
REST_PER_FULL_TURN = 8
MOST_SECONDS_UNSHOWN = 1.0
WATCH_SECONDS = 0.5
# While nobody waits for an answer, a large class's arrivals are left to gather.
GATHER_SECONDS_A_STUDENT = 0.002
MOST_GATHER_SECONDS = 0.3

_THREAD = DatabaseThread("craps-classes")
_rooms: dict[int, "Room"] = {}

Answer = asyncio.Future[Refusal | None]


class ClassSocket(Protocol):
    viewer: ClassViewer

    async def push(self, text: str) -> None: ...

    async def heartbeat(self, seq: int) -> None: ...

    async def shut(self, code: int) -> None: ...


class ClassReading(NamedTuple):
    frames: dict[ClassViewer, state.Data]
    table_id: int | None = None
    marks: tuple[int | None, int | None] = (None, None)
    has_chores: bool = False
    job: Calculation | None = None
    students: int = 0


def enter(class_id: int, socket: ClassSocket) -> "Room":
    if class_id not in _rooms:
        _rooms[class_id] = Room(class_id)
    _rooms[class_id].add(socket)
    return _rooms[class_id]


class Room:
    def __init__(self, class_id: int) -> None:
        self._class_id = class_id
        self._last_sent: dict[ClassSocket, state.Data] = {}
        self._orders: list[tuple[SentOrder, Answer]] = []
        # Outcomes that wait for the frames that show them.
        self._unshown: list[tuple[Answer, Refusal | None]] = []
        self._senders: set[ClassViewer] = set()
        self._turned_at = self._full_turn_at = 0.0
        self._has_order = asyncio.Event()
        self._present: set[int] = set()
        self._chores_due = False
        self._reading = ClassReading({})
        self._seq = self._beats = self._students = 0
        self._turn_due = asyncio.Event()
        self._tasks = [
            tasks.keep_running(self._take_turn),
            tasks.keep_running(self._listen),
            tasks.keep_running(self._watch, WATCH_SECONDS),
            tasks.keep_running(self._beat, pacing.HEARTBEAT_SECONDS),
        ]

    def add(self, socket: ClassSocket) -> None:
        self._last_sent[socket] = {}
        self._note_present([socket])

    def remove(self, socket: ClassSocket) -> None:
        self._last_sent.pop(socket, None)
        if not self._last_sent and _rooms.get(self._class_id) is self:
            del _rooms[self._class_id]
            tasks.cancel_all(self._tasks)
            _give_up(self._orders)
            _answer(self._unshown)

    def submit(self, sent: SentOrder) -> Answer:
        """Answered after the commit, and after the frame that shows it."""
        answer: Answer = asyncio.get_running_loop().create_future()
        self._orders.append((sent, answer))
        self._has_order.set()
        self._turn_due.set()
        return answer

    async def _take_turn(self) -> None:
        await self._turn_due.wait()
        if not self._orders:
            await self._let_arrivals_gather()
        self._turn_due.clear()
        started = monotonic()
        try:
            await self._perform_orders()
            if self._chores_due or started >= self._full_turn_at:
                await self._show_everyone()
            else:
                await self._show_those_waiting()
            self._senders.clear()
        except Classroom.DoesNotExist:
            await self._shut_all(NOT_FOUND)
        except Exception:
            self._turn_due.set()  # what was committed is answered once a turn has shown it
            raise
        _answer(self._unshown)
        self._turned_at = monotonic()
        least, most = REST_SECONDS
        await asyncio.sleep(min(most, max(least, REST_PER_WORK * (monotonic() - started))))

    async def _let_arrivals_gather(self) -> None:
        """Until the last turn is that long ago, or an order comes."""
        seconds = min(MOST_GATHER_SECONDS, GATHER_SECONDS_A_STUDENT * self._students)
        self._has_order.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._turned_at + seconds - monotonic()):
                await self._has_order.wait()

    async def _perform_orders(self) -> None:
        orders, self._orders = self._orders, []
        if not orders:
            return
        sent, answers = zip(*orders, strict=True)
        try:
            outcomes = await _THREAD.run(actions.perform, self._class_id, sent)
        except BaseException:
            _give_up(orders)
            raise
        self._unshown += zip(answers, outcomes, strict=True)
        self._senders |= {ClassViewer("student", each.student_id, each.homework) for each in sent}
        if not all(each.student_id for each in sent):  # the teacher's are for everyone to see
            self._full_turn_at = 0

    async def _show_everyone(self) -> None:
        started = monotonic()
        present, self._present = self._present, set()
        chores_due, self._chores_due = self._chores_due, False
        viewers = {socket.viewer for socket in self._last_sent}
        are_new = not all(self._last_sent.values())
        reading = await _THREAD.run(read, self._class_id, viewers, present, chores_due, are_new)
        if reading.job:  # at once, since by the end of the sending it may have finished
            simulations.start(self._class_id, reading.job, _THREAD)
        if await self._send(reading):
            self._reading = reading
        rest = REST_PER_FULL_TURN * (monotonic() - started)
        self._full_turn_at = monotonic() + min(rest, MOST_SECONDS_UNSHOWN)

    async def _show_those_waiting(self) -> None:
        self._turn_due.set()  # the others are still to be shown
        newcomers = {socket.viewer for socket, last in self._last_sent.items() if not last}
        if viewers := newcomers | self._senders:
            reading = await _THREAD.run(read, self._class_id, viewers, (), False, bool(newcomers))
            await self._send(reading)

    async def _send(self, reading: ClassReading) -> bool:
        """False if the casino has been restored, since ids may then come to mean others."""
        self._students = reading.students
        seq, self._seq = self._seq, reading.marks[0] or 0
        if self._seq < seq:
            await self._shut_all(runtime.TRY_AGAIN)
            return False
        async for socket in tasks.in_slices(self._last_sent):
            shown = reading.frames.get(socket.viewer)
            if shown and shown != self._last_sent.get(socket, shown):
                self._last_sent[socket] = shown
                await socket.push(encode(shown))
        return True

    async def _shut_all(self, code: int) -> None:
        # The last to leave cancels this task, which must not stop that socket from closing.
        await asyncio.shield(asyncio.gather(*(each.shut(code) for each in list(self._last_sent))))

    async def _listen(self) -> None:
        async def receive(_text: str) -> None:
            self._turn_due.set()

        await tasks.listen(state.group(self._class_id), receive)

    async def _watch(self) -> None:
        """Notice a lost broadcast and changes at the table, and pace the simulated students."""
        reading = self._reading
        marks = await runtime.start().reads.run(state.marks, self._class_id, reading.table_id)
        self._chores_due = self._reading.has_chores
        if self._chores_due or marks != reading.marks:
            self._turn_due.set()

    async def _beat(self) -> None:
        self._beats += 1
        self._note_present(self._last_sent)
        async for socket in tasks.in_slices(self._last_sent, pacing.HEARTBEATS_APART_SECONDS):
            if self._last_sent.get(socket):
                await socket.heartbeat(self._beats)

    def _note_present(self, sockets: Collection[ClassSocket]) -> None:
        in_class = (socket.viewer for socket in sockets if not socket.viewer.homework)
        self._present.update(filter(None, (viewer.student_id for viewer in in_class)))
        self._turn_due.set()


def _answer(outcomes: list[tuple[Answer, Refusal | None]]) -> None:
    for answer, outcome in outcomes:
        if not answer.done():
            answer.set_result(outcome)
    outcomes.clear()


def _give_up(orders: Sequence[tuple[SentOrder, Answer]]) -> None:
    _answer([(answer, Refusal(*UNAVAILABLE)) for _, answer in orders])


def read(
    class_id: int,
    viewers: set[ClassViewer],
    present: Collection[int] = (),
    chores_due: bool = False,
    has_newcomers: bool = False,
) -> ClassReading:
    if present:
        roster.note_present(present)
    if chores_due:
        actions.do_chores(class_id)
    now = state.read(class_id)
    if has_newcomers:  # so that their felts open with a seat
        actions.seat_newcomers(now)
    table, watched = now.table, any(viewer.student_id is None for viewer in viewers)
    states = {"": now}
    for lesson in {viewer.homework for viewer in viewers if viewer.homework}:
        states[lesson] = now.in_run(now.runs.get(lesson))
    in_order = sorted(viewers, key=lambda viewer: viewer.student_id or 0)
    jobs = (job_for(states[viewer.homework], viewer) for viewer in in_order)
    frames = {each: frame(states[each.homework], each) for each in priority.with_rests(viewers)}
    return ClassReading(
        frames,
        table.id if table else None,
        (now.row.seq, table.seq if table else None),
        actions.has_chores(now, watched=watched),
        next(filter(None, jobs), None),
        len(now.members),
    )


def job_for(now: state.ClassState, viewer: ClassViewer) -> Calculation | None:
    """A phone in class sets off no work, since the teacher may have left."""
    member = now.members.get(viewer.student_id or 0)
    if viewer.student_id and not viewer.homework:
        return None
    with now.at_pace_of(member):
        step = step_of(now) if not member or now.pace_of(member) else None
        job = step.job(now) if step and not now.row.ended else None
    return None if job is None or simulations.has_failed(now, job.key) else job
