"""A table that nobody has touched says that it rests, and any screen wakes it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_game_night import SCREEN, STILL, look, shoot
from tests.support.table_page import TablePage, backstage, submit
from tests.support.tv_page import TvPage

pytestmark = pytest.mark.slow

UNTOUCHED = """
with dispatch.locked(table.id) as live:
    live.set_pace(120)
    live.row.active_at = 0
"""


def test_the_host_a_spectator_and_the_tv_each_wake_it(server, phone, new_page, axe):
    page = phone(**STILL)
    page.goto("/")
    submit(page, "/bots/")
    host = TablePage(page).wait_until_live()
    host.bet("pass")
    host.throw()
    watcher, tv = TablePage(new_page(**SCREEN), host.code), TvPage(new_page(**SCREEN), host.code)
    plaque = page.locator(".plaque")

    def let_rest():
        expect(plaque).to_be_empty()
        backstage(server, host.code, UNTOUCHED)
        for each in (host, watcher):
            expect(each.page.locator(".plaque")).to_contain_text("Resting")
        tv.shows("play", "The table is resting")

    let_rest()
    page.reload()
    expect(plaque).to_contain_text("Tap to wake")
    axe(page)
    shoot(page, "resting-phone")
    shoot(watcher.page, "resting-desktop")
    look(tv, "resting-tv")
    field = host.spot("field").bounding_box()
    page.touchscreen.tap(field["x"] + 10, field["y"] + 10)
    expect(page.get_by_role("log")).to_contain_text("The table woke up.")
    expect(host.chips("field")).to_have_count(0)

    let_rest()
    watcher.press("Tap to wake")
    let_rest()
    tv.page.keyboard.press("Enter")
    let_rest()
    expect(tv.root).not_to_have_attribute("data-loud", "")
    page.set_viewport_size({"width": 320, "height": 520})
    expect(plaque.get_by_role("button")).to_be_in_viewport(ratio=1)
    shoot(page, "resting-short-phone")
