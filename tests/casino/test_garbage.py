import pytest

from casino.serving import garbage


@pytest.mark.parametrize(("open_now", "collections"), [(10, 5), (1000, 2)])
def test_a_fuller_server_collects_less_often(monkeypatch, open_now, collections):
    runs = []
    monkeypatch.setattr(garbage.gc, "collect", lambda: runs.append(1))
    counter = garbage.ConnectionCounter()
    for _ in range(10_000):
        counter.note_closed(open_now)
    assert len(runs) == collections
