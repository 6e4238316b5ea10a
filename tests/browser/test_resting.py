"""A table that nobody has touched says that it rests, and any screen wakes it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_game_night import SCREEN, STILL, look, shoot
from tests.support.class_pages import Phone, Teacher, overflow_of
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


def test_a_lessons_projector_says_so_and_each_of_its_screens_wakes_it(server, desktop, phone):
    teacher = Teacher(desktop(**STILL))
    teacher.begin("Allowed and working")
    student, projector = Phone(phone(**STILL), teacher.code), teacher.open_projector()
    teacher.go("Try it at the table")
    code = projector.page.locator("[data-own=felt]").get_attribute("data-key")
    call, plaque = projector.page.locator(".large-call"), student.page.locator(".plaque")
    expect(call).to_have_text("Place your bets")

    def let_rest():
        backstage(server, code, UNTOUCHED)
        expect(call).to_have_text("The table is resting")
        expect(plaque).to_contain_text("Resting")
        teacher.shows("The table is resting: throw")

    def is_awake():
        expect(call).to_have_text("Place your bets")
        expect(plaque).to_be_empty()
        expect(teacher.root).not_to_contain_text("resting")

    let_rest()
    assert overflow_of(projector) == []
    for screen, name in ((projector, "projector"), (teacher, "teacher"), (student, "student")):
        shoot(screen.page, f"resting-{name}")
    call.click()
    is_awake()
    let_rest()
    teacher.page.locator(".slide-titles").click()
    is_awake()
    let_rest()
    student.press("Tap to wake")
    is_awake()
