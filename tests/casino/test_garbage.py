import asyncio

import pytest

from casino.serving import garbage


@pytest.fixture
def runs(monkeypatch):
    runs = []
    monkeypatch.setattr(garbage, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(garbage.gc, "collect", lambda: runs.append(1))
    return runs


@pytest.mark.parametrize(("open_now", "collections"), [(10, 5), (1000, 2)])
async def test_a_fuller_server_collects_less_often(runs, open_now, collections):
    counter = garbage.ConnectionCounter()
    for _ in range(10):
        for _ in range(1000):
            counter.note_closed(open_now)
        await asyncio.sleep(0.001)
    assert len(runs) == collections


async def test_a_crowd_that_leaves_prompts_one_collection_once_it_has_gone(runs):
    counter = garbage.ConnectionCounter()
    for open_now in reversed(range(7000)):
        counter.note_closed(open_now)
    assert not runs
    await asyncio.sleep(0.001)
    assert len(runs) == 1
