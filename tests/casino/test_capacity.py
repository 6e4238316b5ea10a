"""A lecture hall fits where select() takes 512 sockets, and a full server stays up."""

import asyncio
import selectors
import socket
import sys
from contextlib import ExitStack

import pytest

from casino.serving import capacity
from casino.serving.selector import GROUP_SIZE, GroupedSelector
from tests.support import select_only
from tests.support.class_client import ClassScreen
from tests.support.client import Client
from tests.support.page_loads import Kept
from tests.support.phones import Phone
from tests.support.server import ROOT, Server, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs poll() and rlimits")

SELECT_ONLY = (sys.executable, "-m", "tests.support.select_only")
FEW_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, ({files}, {files}))
from casino.cli import main
main()
"""
ROOM_FOR = 40


@pytest.fixture(autouse=True)
def _many_sockets():
    capacity.most_connections()


def test_the_selector_tells_of_every_socket_past_the_limit_of_select(monkeypatch):
    limited = staticmethod(select_only.limited_select)
    monkeypatch.setattr(selectors.SelectSelector, "_select", limited)

    def ready():
        return {(key.data, events) for key, events in selector.select(0.1)}

    with ExitStack() as stack:
        selector = stack.enter_context(GroupedSelector())
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(700)]
        for index, (near, _) in enumerate(pairs):
            selector.register(near, selectors.EVENT_READ, index)
        assert ready() == set()
        for index in (0, 300, 699):
            pairs[index][1].send(b"!")
        selector.modify(pairs[300][0], selectors.EVENT_READ, "renamed")
        selector.modify(pairs[500][0], selectors.EVENT_WRITE, 500)
        expected = {(each, selectors.EVENT_READ) for each in (0, "renamed", 699)}
        expected.add((500, selectors.EVENT_WRITE))
        wait_until(lambda: ready() == expected, "a scan", 10)

        for near, _ in pairs[: -GROUP_SIZE + 1]:
            selector.unregister(near)
        assert ready() == {(500, selectors.EVENT_WRITE), (699, selectors.EVENT_READ)}


@pytest.mark.slow
async def test_a_class_keeps_all_its_connections_and_votes_with_only_select(tmp_path):
    students = 300
    with Server(tmp_path, program=SELECT_ONLY, cwd=ROOT) as server:
        teacher = await ClassScreen.start(server.url)
        scans = (Phone.scan(server.url, teacher.code) for _ in range(students))
        room = await asyncio.gather(*scans)
        await asyncio.gather(*(phone.visitor.use_every_connection() for phone in room))
        kept = [each for phone in room for each in phone.visitor.kept]
        assert len(kept) == 6 * students
        assert set(await asyncio.gather(*(each.status() for each in kept))) == {200}

        async def vote(phone):
            await phone.press(await phone.until(lambda: phone.button("Not sure"), "the poll"))

        await teacher.do("lesson", value="systems")
        await asyncio.gather(*map(vote, room))
        await teacher.until(lambda: sum(s["done"] for s in teacher.frame["roster"]) == students)
        assert not [phone for phone in room if phone.close_codes]
        await asyncio.gather(teacher.close(), *(phone.close() for phone in room))
    assert "Traceback" not in server.output


@pytest.mark.slow
async def test_a_full_server_closes_idle_connections_then_turns_newcomers_away(tmp_path):
    files = ROOM_FOR + capacity.FILES_KEPT_BACK + capacity.MOST_REFUSALS
    program = (sys.executable, "-c", FEW_FILES.format(files=files))
    with Server(tmp_path, program=program, cwd=ROOT) as server:
        code = server.table()
        player = await Client.join(server.url, code, "Ada")
        kept = [await Kept.open(server.url) for _ in range(ROOM_FOR - 5)]
        assert {await each.status() for each in kept} == {200}
        await asyncio.sleep(capacity.IDLE_SECONDS)

        watchers = [await Client(server.url, code).open() for _ in range(ROOM_FOR - 1)]
        assert {await each.status() for each in kept} == {None}
        refusal = server.get("/")
        assert (refusal.status, refusal.getheader("Retry-After")) == (503, "10")
        assert b"The casino is full" in refusal.body

        crowd = [await Kept.open(server.url) for _ in range(2 * files)]
        assert {await each.status() for each in crowd} <= {503, None}
        await player.do("bet", spot="pass", cents=1000)
        await player.throw()
        assert not [each for each in (player, *watchers) if each.close_codes]

        for each in (*kept, *crowd):
            each.close()
        await asyncio.gather(*(each.close() for each in (player, *watchers)))
        wait_until(lambda: server.get("/").status == 200, "room")
    assert server.output.count("turning newcomers away") == 1
    assert "Traceback" not in server.output
