"""Runs long work in a process of its own, at low priority, so that no live table waits for it.

A job belongs to whoever iterates over it, and ends when they stop. Nothing about it is shared
between server processes, so it doesn't matter which of them a request reaches. A process that
finishes its job is kept a while for the next, since starting one costs more than many jobs do.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import AsyncGenerator, Callable, Generator
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from crapsgame.engine import InvalidSetting

KEPT_SECONDS = 60
_POLL_SECONDS = 0.5

Worker = subprocess.Popen[bytes]


class Waiting(NamedTuple):
    ahead: int  # jobs that will start before this one


class Working(NamedTuple):
    done: float  # from 0 to 1


class Finished(NamedTuple):
    result: Any


class Refused(NamedTuple):
    """The function raised an InvalidSetting, which the job raises again."""

    key: str
    message: str


Event = Waiting | Working | Finished


class JobFailed(Exception):
    """The job was refused, ran out of time or broke. The message is for the person who asked."""


class JobQueue:
    """Bounds the jobs of one server process: how many run, how many wait, and for how long."""

    def __init__(self, running: int, waiting: int, seconds: float) -> None:
        self.running, self.waiting, self.seconds = running, waiting, seconds
        self._jobs: deque[Job] = deque()  # the first `running` of them may run
        self._idle: dict[Worker, threading.Timer] = {}
        self._changed = threading.Condition()

    def __len__(self) -> int:
        return len(self._jobs)

    def job(self, function: Callable[..., object], *arguments: object) -> "Job":
        """`function(*arguments, progress)` is pickled: it must be importable without Django."""
        return Job(self, pickle.dumps((function, arguments)))

    def _join(self, job: "Job") -> None:
        with self._changed:
            if len(self._jobs) >= self.running + self.waiting:
                raise JobFailed("The server is busy with other work. Try again in a minute.")
            self._jobs.append(job)

    def _ahead_of(self, job: "Job", wait_seconds: float = 0) -> int:
        """Below 0 once it may run."""
        with self._changed:
            self._changed.wait_for(lambda: self._jobs.index(job) < self.running, wait_seconds)
            return self._jobs.index(job) - self.running

    def _leave(self, job: "Job") -> None:
        with self._changed:
            self._jobs.remove(job)
            self._changed.notify_all()

    def _worker(self) -> Worker:
        with self._changed:
            while self._idle:
                process, timer = self._idle.popitem()
                timer.cancel()
                if process.poll() is None:
                    return process
                _end(process)
        return _start_worker()

    def _keep(self, process: Worker) -> None:
        def dismiss() -> None:
            with self._changed:
                if self._idle.pop(process, None):
                    _end(process)

        with self._changed:
            self._idle[process] = _after(KEPT_SECONDS, dismiss)


class Job:
    """Iterate, with `for` or `async for`, to run it. It ends with Finished, unless cancelled."""

    def __init__(self, queue: JobQueue, task: bytes) -> None:
        self._queue, self._task = queue, task
        self._process: Worker | None = None
        self._cancelled = False
        self._out_of_time = False

    def cancel(self) -> None:
        """From any thread. The iteration then ends without a result."""
        self._cancelled = True
        self._kill()

    async def result(self) -> Any:
        """For work that is too short for its progress to matter."""
        async with aclosing(aiter(self)) as events:
            async for event in events:
                if isinstance(event, Finished):
                    return event.result
        raise JobFailed("The work was cancelled.")

    def __iter__(self) -> Generator[Event, None, None]:
        self._queue._join(self)
        try:
            ahead = self._queue._ahead_of(self)
            while ahead >= 0 and not self._cancelled:
                yield Waiting(ahead)
                ahead = self._queue._ahead_of(self, _POLL_SECONDS)
            if not self._cancelled:
                yield from self._run()
        finally:
            self._queue._leave(self)

    async def __aiter__(self) -> AsyncGenerator[Event, None]:
        """Reads on a thread of its own, so a slow reader never keeps a place in the queue."""
        loop = asyncio.get_running_loop()
        events: asyncio.Queue[Event | Exception | None] = asyncio.Queue()

        def read() -> None:
            ending = None
            try:
                for event in self:
                    loop.call_soon_threadsafe(events.put_nowait, event)
            except Exception as error:
                ending = error
            with suppress(RuntimeError):  # the loop has closed, and nobody is listening
                loop.call_soon_threadsafe(events.put_nowait, ending)

        threading.Thread(target=read, name="lab-job", daemon=True).start()
        try:
            while (event := await events.get()) is not None:
                if isinstance(event, Exception):
                    raise event
                yield event
        finally:
            self.cancel()

    def _run(self) -> Generator[Event, None, None]:
        self._process = process = self._queue._worker()
        timer, ending = _after(self._queue.seconds, self._time_out), None
        try:
            if not self._cancelled:
                ending = yield from self._converse(process)
        finally:
            timer.cancel()
            with self._queue._changed:
                self._process = None
            if ending and not (self._cancelled or self._out_of_time):
                self._queue._keep(process)
            else:
                _end(process)
        if isinstance(ending, Refused):
            raise InvalidSetting(*ending)
        if ending:
            yield ending
        elif self._out_of_time:
            raise JobFailed(
                f"The run was stopped after {self._queue.seconds:g} seconds. Try a smaller one."
            )
        elif not self._cancelled:
            raise JobFailed("The run failed. The server's log has the cause.")

    def _converse(self, process: Worker) -> Generator[Event, None, Finished | Refused | None]:
        """Returns None if the process died."""
        if process.stdin is None or process.stdout is None:
            raise RuntimeError("The worker has no pipes.")
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(self._task)
            process.stdin.flush()
            event: Working | Finished | Refused = Working(0.0)
            while isinstance(event, Working):
                yield event
                event = pickle.load(process.stdout)
            return event
        return None

    def _time_out(self) -> None:
        self._out_of_time = True
        self._kill()

    def _kill(self) -> None:
        with self._queue._changed:  # so that it can't have passed to another job meanwhile
            if self._process:
                self._process.kill()


def _after(seconds: float, act: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, act)
    timer.daemon = True
    timer.start()
    return timer


def _end(process: Worker) -> None:
    with suppress(OSError), process:  # a task that it didn't read can't be flushed
        process.kill()
    process.wait()


def _start_worker() -> Worker:
    """A fresh interpreter: a fork would share the server's sockets, and Windows has none."""
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "crapsgame.lab.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
