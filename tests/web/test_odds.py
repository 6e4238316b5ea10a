import asyncio

import pytest
from django.utils.html import strip_tags

from crapsgame.engine import PRESETS
from crapsgame.lab.jobs import JobQueue
from crapsgame.services.lobby import tables
from crapsgame.web import odds
from tests.support.players import Sitter, configure, open_table
from tests.support.visitors import body_of, read_out

pytestmark = pytest.mark.django_db


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(body_of(response).decode().replace("><", "> <")).split())


def test_the_casino_page_gives_the_known_figures(client):
    page = words(client.get("/odds/"))
    assert "Pass Line Pays 1:1 1.41% 7/495 49.29% 50.71% 0.42% 3.38 1.00" in page
    assert all(figure in page for figure in ("244/495", "7/1870", "3/1100", "557/165", "1671/196"))
    assert "Don&#x27;t Come Point 4 or 10 Not a bet on offer Pays 1:1 −33.33%" in page


@pytest.mark.parametrize("preset", PRESETS)
def test_only_the_textbook_preset_favours_the_player(client, preset):
    page = words(client.get("/odds/", {"preset": preset.upper()}))
    assert ("the player" in page) == (preset == "textbook")


def test_a_tables_page_follows_its_own_rules(client):
    table = open_table("beginner", field_12=5, odds=0)
    page = words(client.get(f"/t/{table.code.lower()}/odds/"))
    assert "Field favours the player by 2.78% of the stake." in page
    assert "No odds" in page and "Pass Odds" not in page and "Hardways" not in page


def test_rules_that_are_waiting_are_mentioned_but_not_counted(client):
    table = open_table()
    Sitter(table, "ace").do("bet", spot="pass", cents=500)
    configure(table, field_12=2)
    page = words(client.get(f"/t/{table.code}/odds/"))
    assert "New house rules are waiting" in page and "3:1 on 12" in page


def test_a_tables_name_stays_text(client):
    table = tables.open_table("<b>bold</b>", by="a test")
    assert b"<b>" not in body_of(client.get(f"/t/{table.code}/odds/"))


def test_unknown_presets_and_tables_and_other_peoples_classes_are_not_found(client):
    for url in (
        "/odds/?preset=vegas",
        "/t/NOPE/odds/",
        f"/t/{open_table(kind='class').code}/odds/",
    ):
        assert client.get(url).status_code == 404


def test_people_who_ask_together_share_one_working_out_which_is_then_kept(client, monkeypatch):
    odds.SHEETS.clear()
    monkeypatch.setattr(odds.QUEUE, "waiting", 0)  # so a second job would be refused

    async def together(responses):
        leaver, *others = (asyncio.create_task(read_out(each)) for each in responses)
        await asyncio.sleep(0)
        leaver.cancel()
        return await asyncio.gather(*others)

    pages = asyncio.run(together([client.get("/odds/") for _ in range(4)]))
    assert all(b"7/495" in page for page in pages)
    assert b"7/495" in client.get("/odds/").content


def test_a_busy_server_says_so_and_does_not_keep_that_answer(client, monkeypatch):
    odds.SHEETS.clear()
    with monkeypatch.context() as patch:
        patch.setattr(odds, "QUEUE", JobQueue(running=0, waiting=0, seconds=1))
        assert "could not work these odds out" in words(client.get("/odds/"))
    assert "7/495" in words(client.get("/odds/"))
