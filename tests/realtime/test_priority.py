import asyncio
from itertools import count
from unittest.mock import Mock

import pytest

from crapsgame.realtime import priority, tasks
from crapsgame.realtime.database import DatabaseThread, TablesThread


@pytest.fixture(autouse=True)
def _rested(monkeypatch):
    monkeypatch.setattr(priority, "_thread", priority._Patience())


@pytest.mark.parametrize("wait", [priority.next_turn, lambda: asyncio.to_thread(priority.give_way)])
async def test_other_work_waits_until_a_command_has_been_answered(monkeypatch, wait):
    monkeypatch.setattr(priority, "LONGEST_WAIT_SECONDS", 60)
    with priority.answering():
        with priority.answering():
            crowd = asyncio.ensure_future(wait())
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.02)
        assert not crowd.done()
    await crowd


async def test_having_waited_its_longest_it_goes_on_for_half_as_long(monkeypatch):
    longest, now = priority.LONGEST_WAIT_SECONDS, [0.0]
    monkeypatch.setattr(priority, "monotonic", lambda: now[0])

    async def waits(at):
        now[0] = at
        turn = asyncio.ensure_future(priority.next_turn())
        for _ in range(5):
            await asyncio.sleep(0)
        is_waiting, now[0] = not turn.done(), at + longest * 1.01
        await turn
        return is_waiting

    with priority.answering():
        assert [await waits(at * longest) for at in (0, 1.4, 1.6)] == [True, False, True]


async def test_work_that_fails_on_the_tables_thread_is_logged_and_holds_nobody_up(caplog):
    thread = TablesThread("test")
    thread.start(lambda: 1 / 0)
    await DatabaseThread.run(thread, list)
    assert "ZeroDivisionError" in caplog.text and not priority.are_tables_working()
    await thread.stop()


async def test_the_waits_of_the_event_loops_tasks_do_not_add_up(monkeypatch):
    now = [1.0]
    stuck_writer = Mock(is_set=lambda: False, wait=lambda seconds: now.append(now[-1] + seconds))
    monkeypatch.setattr(priority, "monotonic", lambda: now[-1])
    monkeypatch.setattr(priority, "_writer_rests", stuck_writer)
    await asyncio.gather(*(priority.next_turn() for _ in range(10)))
    assert now[-1] == pytest.approx(1 + priority.LONGEST_WAIT_SECONDS)


async def test_a_wait_that_was_cancelled_long_ago_does_not_stop_others_waiting(monkeypatch):
    priority._thread.waits_since = 1.0
    monkeypatch.setattr(priority, "monotonic", lambda: 3600.0)
    await priority.next_turn()
    assert priority._thread.works_until <= 3600 + priority.LONGEST_WAIT_SECONDS


@pytest.mark.parametrize(("quiet_for", "wanted"), [(1, [3, 6, 9]), (priority.IN_PLAY_SECONDS, [])])
def test_while_people_play_a_long_loop_rests_after_each_stretch(monkeypatch, quiet_for, wanted):
    done, rests = [], []
    with priority.answering():
        later = priority.monotonic() + quiet_for
    monkeypatch.setattr(priority, "monotonic", lambda: later)
    monkeypatch.setattr(priority, "perf_counter", lambda: len(done) * priority.SWITCH_SECONDS / 2.5)
    monkeypatch.setattr(priority, "sleep", lambda _: rests.append(len(done)))
    for item in priority.with_rests(range(10)):
        done.append(item)
    assert (done, rests) == ([*range(10)], wanted)


@pytest.mark.parametrize(("sockets", "turns"), [(tasks.FEW_SOCKETS, 0), (tasks.FEW_SOCKETS + 3, 3)])
async def test_however_slow_the_sending_only_a_crowd_is_interrupted(monkeypatch, sockets, turns):
    taken = []

    async def next_turn():
        taken.append(1)

    monkeypatch.setattr(tasks, "perf_counter", count().__next__)
    monkeypatch.setattr(priority, "next_turn", next_turn)
    assert [each async for each in tasks.in_slices(range(sockets))] == [*range(sockets)]
    assert len(taken) == turns
