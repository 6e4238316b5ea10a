"""The host's controls, chat, changes made by an admin, and the table inside another page."""

import pytest
from playwright.sync_api import expect

from tests.support.table_page import TablePage, submit

pytestmark = pytest.mark.slow


@pytest.fixture
def host(desktop):
    page = desktop()
    page.goto("/tables/new/")
    page.get_by_label("nickname").fill("Ada")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/invite/")
    return TablePage(page, TablePage(page).code)


def test_the_host_pauses_mutes_locks_and_removes(host, phone, axe):
    guest = TablePage(phone(), host.code).join("Bo")
    guest.bet("field")
    host.press("Players")
    axe(host.page)
    pause = host.page.get_by_label("Pause the table")
    pause.check()
    expect(guest.page.locator(".plaque")).to_contain_text("Paused")
    pause.uncheck()
    expect(guest.page.locator(".plaque")).to_be_empty()
    host.press("Fresh start", "Really reset everyone\N{RIGHT SINGLE QUOTATION MARK}s chips?")
    guest.expect_bets()

    guest.press("Players")
    expect(guest.sheet).not_to_contain_text("You are the host")
    guest.press("Close", "Chat")
    host.press("Players", "Mute")
    expect(guest.sheet).to_contain_text("The host has muted you")
    host.page.get_by_label("Allow chat").uncheck()
    expect(guest.sheet).to_contain_text("Chat is switched off")
    guest.press("Close")
    host.page.get_by_label("Lock it").check()
    host.press("Remove")
    guest.bet("field")
    expect(host.sheet.locator('[data-seat="2"]')).to_contain_text("$995")
    host.press("Really remove?")
    expect(guest.page.locator(".join")).to_contain_text("The host removed you from this table")
    guest.page.reload()
    expect(guest.page.locator(".join")).to_contain_text("The host removed you from this table")
    expect(guest.page.get_by_label("Nickname")).to_be_hidden()


def test_only_the_host_is_offered_resume_on_the_paused_felt(host, phone):
    guest = TablePage(phone(), host.code).join("Bo")
    host.press("Players")
    host.page.get_by_label("Pause the table").check()
    expect(guest.page.locator(".plaque")).to_contain_text("Paused")
    expect(guest.page.get_by_role("button", name="Resume")).to_have_count(0)
    host.press("Close", "Resume")
    expect(guest.page.locator(".plaque")).to_be_empty()


def test_the_host_adds_bots_invites_and_closes(host, axe):
    page = host.page
    host.press("Players", "Add")
    expect(page.locator(".rail-player")).to_have_count(2)
    page.get_by_label("Add a bot").select_option(label="My own strategy…")
    page.get_by_label("Strategy file").fill("title = 'Mine'\nnonsense")
    host.press("Add")
    expect(host.sheet.locator(".toast")).to_contain_text("Line 2")
    host.press("Invite friends")
    expect(host.sheet.get_by_role("button", name="Copy")).to_be_visible()
    axe(page)
    host.press("Close", "Players", "Standings")
    expect(host.sheet.get_by_role("table")).to_contain_text("Ada")
    code = host.code
    submit(page, f"/t/{code}/close/")
    TablePage(page, code)
    expect(page.locator(".plaque")).to_contain_text("This table has closed")


def test_a_reaction_reaches_everyone_but_those_who_muted_chat(server, desktop, phone):
    code = server.table()
    ada = TablePage(desktop(), code).join("Ada")
    bo = TablePage(phone(), code).join("Bo")
    ada.press("Chat", "Applause")
    bo.press("Chat, 1 unread")
    expect(bo.sheet.locator("li")).to_have_text("Ada 👏")
    ada.bet("pass")
    ada.expect_bets(**{"pass": 5})
    bo.page.get_by_label("Mute chat for me").check()
    expect(bo.sheet.locator("li")).to_have_text("You have muted the chat.")


def test_new_limits_and_pending_rules_show_at_once(server, desktop):
    code = server.table()
    table = TablePage(desktop(reduced_motion="reduce"), code).join("Ada")
    while not table.point:
        if not table.chips("pass").count():
            table.bet("pass")
        table.throw()
    server.python(
        "from crapsgame.models import Table; from tests.support.players import configure\n"
        f"configure(Table.objects.get(code={code!r}), minimum=2500, field_12=2)"
    )
    expect(table.page.locator(".placard")).to_contain_text("$25 to $1,000")
    expect(table.page.locator(".flags")).to_contain_text("2:1 on 12")
    table.bet("place_8")
    expect(table.chips("place_8")).to_have_attribute("data-cents", "3000")


def test_the_felt_alone_can_be_mounted_and_unmounted(server, desktop):
    code = server.table()
    TablePage(desktop(), code).join("Ada").bet("field")
    page = desktop()
    page.route("**/table/page.js*", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(f"/t/{code}/")
    mount = """async (code) => {
        const { mountTable } = await import("/static/js/table/mount.js");
        window.unmount = mountTable(document.querySelector("main"), {code, mode: "watch"});
    }"""
    for _ in range(2):
        with page.expect_websocket() as opened:
            page.evaluate(mount, code)
        TablePage(page).expect_bets(field=5)
        expect(page.locator(".table-bar")).to_be_hidden()
        with opened.value.expect_event("close"):
            page.evaluate("() => window.unmount()")
        expect(page.locator(".spot")).to_have_count(0)
