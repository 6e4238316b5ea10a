"""What a table's page says once all of its throws have been folded."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_game_night import STILL, shoot
from tests.support.table_page import TablePage, backstage, submit

pytestmark = pytest.mark.slow

LONG_CLOSED = """
from crapsgame.services.lobby import own_tables
from crapsgame.services.table import betting
from tests.support.folding import fold
with dispatch.locked(table.id) as live:
    betting.return_everything(live)
own_tables.close(table, "an admin")
fold()
"""


def test_a_closed_table_does_not_say_that_nothing_was_thrown(server, phone):
    page = phone(**STILL)
    page.goto("/")
    submit(page, "/bots/")
    host = TablePage(page).wait_until_live()
    host.bet("pass")
    host.throw()
    backstage(server, host.code, LONG_CLOSED)
    page.reload()
    expect(page.locator(".plaque")).to_contain_text("closed")
    shoot(page, "folded-table")
    page.locator(".call").tap()
    expect(page.get_by_role("dialog")).to_contain_text("older than this casino keeps")
    shoot(page, "folded-throws")
