import asyncio
import threading
from functools import partial

import pytest

from crapsgame.realtime import line, priority
from crapsgame.realtime.database import DatabaseThread
from crapsgame.realtime.line import Line


async def test_quick_jobs_are_done_in_order_on_one_thread(monkeypatch):
    monkeypatch.setattr(line, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(line, "SHIFT_SECONDS", 60)
    done, jobs = [], Line(asyncio.to_thread, threads=8)

    def job(number):
        done.append((number, threading.get_ident()))
        return number

    assert await asyncio.gather(*(jobs.run(partial(job, n)) for n in range(50))) == [*range(50)]
    assert done == [(number, done[0][1]) for number in range(50)]


async def test_a_long_line_lets_other_work_use_its_thread(monkeypatch):
    done, thread = [], DatabaseThread("test")
    monkeypatch.setattr(line, "monotonic", lambda: len(done) * line.SHIFT_SECONDS)
    release = threading.Event()

    def job(number):
        release.wait(60)
        done.append(number)

    crowd = asyncio.gather(*(thread.run_in_line(job, number) for number in range(5)))
    for _ in range(3):  # until the line has the thread
        await asyncio.sleep(0)
    timer = asyncio.ensure_future(thread.run(done.append, "timer"))
    await asyncio.sleep(0)
    release.set()
    await asyncio.gather(crowd, timer)
    await thread.stop()
    assert done == [0, "timer", 1, 2, 3, 4]


async def test_a_slow_job_holds_up_neither_the_result_before_it_nor_the_job_after_it():
    jobs, release = Line(asyncio.to_thread, threads=2), threading.Event()
    work = (lambda: "before", partial(release.wait, 60), lambda: "after")
    before, slow, after = (asyncio.create_task(jobs.run(each)) for each in work)
    assert [await before, await after, slow.done()] == ["before", "after", False]
    release.set()
    assert await slow


async def test_a_job_that_fails_or_is_given_up_costs_only_itself():
    jobs, release, done = Line(asyncio.to_thread, threads=1), threading.Event(), []
    work = (partial(release.wait, 60), lambda: done.append("given up"), lambda: 1 / 0, lambda: 7)
    first, given_up, failing, last = (asyncio.create_task(jobs.run(each)) for each in work)
    await asyncio.sleep(0)
    given_up.cancel()
    await asyncio.wait([given_up])
    release.set()
    with pytest.raises(ZeroDivisionError):
        await failing
    assert [await first, await last, done] == [True, 7, []]


async def test_a_writer_that_never_rests_does_not_stop_the_line():
    release, jobs = threading.Event(), Line(asyncio.to_thread, threads=1)
    writing = asyncio.create_task(asyncio.to_thread(priority.go_first, release.wait, 60))
    assert await asyncio.gather(*(jobs.run(int) for _ in range(20))) == [0] * 20
    assert not writing.done()
    release.set()
    await writing
