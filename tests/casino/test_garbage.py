import pytest

from casino.serving import garbage


@pytest.mark.parametrize(("open_now", "collections"), [(10, 50), (500, 40), (2000, 2), (9000, 0)])
def test_a_fuller_server_collects_less_often(monkeypatch, open_now, collections):
    runs = []
    monkeypatch.setattr(garbage.gc, "collect", lambda: runs.append(1))
    counter = garbage.ConnectionCounter()
    for _ in range(10_000):
        counter.note_closed(open_now)
    assert len(runs) == collections


def test_a_large_class_leaving_prompts_no_collection(monkeypatch):
    runs = []
    monkeypatch.setattr(garbage.gc, "collect", lambda: runs.append(1))
    counter = garbage.ConnectionCounter()
    for open_now in reversed(range(4000)):
        counter.note_closed(open_now)
    assert not runs
