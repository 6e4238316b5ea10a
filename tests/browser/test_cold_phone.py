"""The benchmarks' phone asks for just what Chromium does, so that they time the real work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from benchmarks import bench, classroom
from tests.browser.conftest import PHONE
from tests.support.phones import Phone
from tests.support.server import CRAPS, ROOT, Server
from tests.support.slow_link import SlowLink


def _run_until_stopped(loop):
    with asyncio.Runner(loop_factory=lambda: loop):  # which ends the tasks that are left
        loop.run_forever()


@pytest.mark.slow
@pytest.mark.parametrize("version", ["today's", "the release"])
def test_a_scripted_phone_makes_chromiums_requests(tmp_path, new_page, version):
    # Playwright keeps this thread's event loop to itself.
    with (
        bench.release() if version == "the release" else nullcontext(CRAPS) as program,
        Server(tmp_path, program=program, cwd=ROOT) as server,
        ThreadPoolExecutor(1) as thread,
    ):
        loop = asyncio.new_event_loop()
        thread.submit(_run_until_stopped, loop)

        def wait_for(work):
            return asyncio.run_coroutine_threadsafe(work, loop).result(60)

        lesson, link = classroom.at_the_felt(server), SlowLink(server.port, 0, 1e10)
        try:
            room = wait_for(lesson.__aenter__())
            wait_for(link.__aenter__())
            room.phones.append(phone := wait_for(Phone.scan(link.url, room.teacher.code)))
            wait_for(phone.at_table())
            scripted, link.requests = link.requests, []

            page = new_page(on=server, **PHONE)
            page.goto(f"{link.url}/c/{room.teacher.code}/")
            page.get_by_role("button", name="Join the class").click()
            expect(page.locator('.craps[data-link="open"] .dock')).to_be_visible()
            page.wait_for_timeout(500)  # for any that come late
            page.close()
            wait_for(lesson.__aexit__(None, None, None))
            wait_for(link.__aexit__())
        finally:
            loop.call_soon_threadsafe(loop.stop)
    assert sorted(scripted) == sorted(link.requests) == sorted(phone.visitor.requests)
