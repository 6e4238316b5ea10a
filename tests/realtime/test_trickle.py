"""Other people's bets reach a crowd a few sockets at a time, and hold nothing else up."""

import asyncio

import pytest

from crapsgame.realtime import priority, trickle
from crapsgame.realtime.trickle import SOCKETS_AT_A_TIME, Trickle


class Socket:
    def __init__(self, sent):
        self.push = lambda text: asyncio.sleep(0, sent.append(text))


@pytest.mark.parametrize(
    ("sockets", "pauses_after"),
    [
        (0, []),
        (SOCKETS_AT_A_TIME, []),
        (2 * SOCKETS_AT_A_TIME + 1, [SOCKETS_AT_A_TIME, 2 * SOCKETS_AT_A_TIME]),
    ],
)
async def test_only_a_crowd_waits_and_everyone_is_sent_one_frame(
    monkeypatch, sockets, pauses_after
):
    sent, pauses, frames = [], [], Trickle()
    monkeypatch.setattr(priority, "next_turn", lambda: asyncio.sleep(0, pauses.append(len(sent))))
    for number in range(sockets):
        frames.add(Socket(sent), f"frame {number}")
    await frames.send()
    await frames.send()
    assert (sent, pauses) == ([f"frame {number}" for number in range(sockets)], pauses_after)


@pytest.fixture
async def half_told(floor, monkeypatch):
    """Ann and three watchers, when one of them has been shown her bet and the rest must wait."""
    table = await floor.table()
    ann = await floor.sit(table, "Ann")
    tabs = [ann, *[await floor.watch(table) for _ in range(3)]]
    first = await ann.ask("bet", spot="pass", cents=500)
    for tab in tabs:
        await tab.next("table", where=lambda frame: frame["seq"] == first["seq"])
        tab.frames.clear()
    has_paused, may_go_on = asyncio.Event(), asyncio.Event()

    class Held:
        async def next_turn():
            has_paused.set()
            await may_go_on.wait()

    monkeypatch.setattr(trickle, "SOCKETS_AT_A_TIME", 1)
    monkeypatch.setattr(trickle, "priority", Held)
    seq = (await ann.ask("bet", spot="field", cents=500))["seq"]
    await has_paused.wait()
    yield tabs, seq
    may_go_on.set()


def tables_before(tab):
    return [frame["seq"] for frame in tab.frames if frame["type"] == "table"]


async def test_a_throw_goes_at_once_and_after_the_bets_that_it_settles(half_told):
    (ann, *watchers), seq = half_told
    await ann.throw(3, 4)
    for watcher in watchers:
        await watcher.next("throw")
    assert [tables_before(tab) for tab in (ann, *watchers)] == [[seq]] * 4


async def test_a_line_of_chat_goes_at_once_and_in_order(half_told):
    tabs, seq = half_told
    await tabs[0].ask("chat", text="yo")
    for tab in tabs:
        await tab.next("chat")
    assert [tables_before(tab) for tab in tabs] == [[seq]] * 4


async def test_no_older_table_follows_a_snapshot(half_told):
    tabs, seq = half_told
    for tab in tabs:
        await tab.socket.send_json_to({"type": "sync"})
        await tab.next("snapshot")
    assert [tables_before(tab) for tab in tabs] == [[seq]] * 4
