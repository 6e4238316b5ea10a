import pytest

from casino.serving import garbage


@pytest.mark.parametrize(
    ("open_now", "were_sockets", "collections"), [(10, True, 5), (1000, True, 2), (10, False, 0)]
)
def test_a_fuller_server_collects_less_often_and_pages_hardly_count(
    monkeypatch, open_now, were_sockets, collections
):
    runs = []
    monkeypatch.setattr(garbage.gc, "collect", lambda: runs.append(1))
    counter = garbage.ConnectionCounter()
    for _ in range(1000):
        counter.note_closed(open_now, were_sockets)
    assert len(runs) == collections
