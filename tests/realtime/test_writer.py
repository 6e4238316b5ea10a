import asyncio
import threading

import pytest

from crapsgame.realtime import writer
from crapsgame.realtime.database import TablesThread
from crapsgame.services.table import dispatch


@pytest.fixture
async def thread():
    yield (started := TablesThread("test"))
    await started.stop()


def commit_with(monkeypatch, note):
    def execute(requests):
        note(requests)
        return dispatch.Done(requests, [])

    monkeypatch.setattr(dispatch, "execute", execute)


async def test_a_queue_longer_than_a_commit_is_answered_in_order(monkeypatch, thread):
    commits, release = [], threading.Event()
    commit_with(monkeypatch, commits.append)
    monkeypatch.setattr(writer, "MOST_A_COMMIT", 4)
    queue = writer.Writer(thread, print)
    thread.start(lambda: release.wait(60))
    answers = [queue.submit(number) for number in range(10)]
    release.set()
    assert await asyncio.gather(*answers) == [*range(10)]
    assert commits == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


async def test_steady_commands_do_not_keep_the_thread_from_its_other_work(monkeypatch, thread):
    loop, commits, other_work = asyncio.get_running_loop(), [], []
    queue, asked = writer.Writer(thread, print), asyncio.Event()

    async def more_come():
        if len(commits) == 10:
            other_work.append(asyncio.create_task(thread.run(len, commits)))
            asked.set()
        for number in range(5 if len(commits) < 30 else 0):
            queue.submit(number)
        await asyncio.sleep(0)

    def meanwhile(requests):
        commits.append(requests)
        asyncio.run_coroutine_threadsafe(more_come(), loop).result(60)

    commit_with(monkeypatch, meanwhile)
    queue.submit(0)
    await asked.wait()
    assert await other_work[0] <= 11
