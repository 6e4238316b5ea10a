import asyncio
import os
from contextlib import aclosing

import pytest

from crapsgame.engine import InvalidSetting
from crapsgame.lab import jobs
from crapsgame.lab.jobs import Finished, JobFailed, JobQueue, Waiting, Working
from crapsgame.lab.rounds import MAX_ROUNDS, play_rounds
from crapsgame.lab.setup import Setup
from crapsgame.lab.simulation import simulate
from crapsgame.lab.strategies import built_in
from crapsgame.lab.uploads import read_uploads
from tests.support.server import wait_until


def endless(queue):
    return queue.job(play_rounds, MAX_ROUNDS, 1)


def until_working(events):
    return next(event for event in events if isinstance(event, Working) and event.done)


def test_a_job_gives_what_the_same_call_gives_here():
    strategies, setup = [built_in("iron-cross")], Setup(seed=1, sessions=50)
    *_, last = JobQueue(1, 0, 60).job(simulate, strategies, setup)
    assert last == Finished(simulate(strategies, setup))


def test_it_runs_in_another_process_at_low_priority_until_cancelled():
    queue = JobQueue(1, 0, 60)
    job = endless(queue)
    events = iter(job)
    assert 0 < until_working(events).done < 1
    if hasattr(os, "getpriority"):
        ours = os.getpriority(os.PRIO_PROCESS, 0)
        assert os.getpriority(os.PRIO_PROCESS, job._process.pid) == min(19, ours + 10)
    process = job._process
    job.cancel()
    assert not any(isinstance(event, Finished) for event in events)
    assert process.poll() is not None
    assert len(queue) == 0


def test_jobs_wait_their_turn_and_one_too_many_is_refused():
    queue = JobQueue(running=1, waiting=1, seconds=60)
    first, second = iter(endless(queue)), iter(queue.job(play_rounds, 10, 1))
    assert next(first) == Working(0)
    assert next(second) == Waiting(0)
    with pytest.raises(JobFailed, match="busy"):
        list(endless(queue))
    first.close()
    assert list(second)[-1].result.rounds == 10


def test_a_job_that_takes_too_long_is_stopped():
    with pytest.raises(JobFailed, match=r"stopped after 0\.2 seconds"):
        list(endless(JobQueue(1, 0, 0.2)))


async def test_a_job_that_breaks_says_so():
    with pytest.raises(JobFailed, match="failed"):
        async for _event in JobQueue(1, 0, 60).job(play_rounds, 0, 1):
            pass


async def test_a_reader_that_goes_away_takes_its_job_along():
    queue = JobQueue(1, 0, 60)
    job = endless(queue)
    async with aclosing(aiter(job)) as events:
        assert await anext(events) == Working(0)
        process = job._process
    await asyncio.to_thread(wait_until, lambda: len(queue) == 0, "the job to end")
    assert process.poll() is not None


async def test_a_process_serves_the_next_job_too_even_after_a_refusal_and_is_replaced_if_it_dies():
    queue = JobQueue(1, 1, 60)
    await queue.job(play_rounds, 10, 1).result()
    (process,) = queue._idle
    with pytest.raises(InvalidSetting, match="No throws") as refusal:
        await queue.job(read_uploads, [], "", "").result()
    assert refusal.value.key == "dice" and list(queue._idle) == [process]
    process.kill()
    process.wait()
    assert (await queue.job(play_rounds, 10, 1).result()).rounds == 10


def test_an_idle_process_is_let_go(monkeypatch):
    monkeypatch.setattr(jobs, "KEPT_SECONDS", 0.01)
    job = JobQueue(1, 0, 60).job(play_rounds, 10, 1)
    events = iter(job)
    next(events)
    process = job._process
    assert isinstance(list(events)[-1], Finished)
    wait_until(lambda: process.poll() is not None, "the process to end")
