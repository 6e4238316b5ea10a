"""The long lists: complete, read-only, and no slower for being long."""

import re
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from crapsgame.admin.paging import HistoryAdmin
from crapsgame.models import Bankroll, PlayerResult, Throw, Transfer
from crapsgame.services.house import upkeep
from crapsgame.services.people import players
from tests.support.players import Sitter, fresh, open_table
from tests.support.staff import PLAYERS, TABLES
from tests.support.visitors import words

LONG_TABLES = "crapsgame_(transfer|throw|playerresult|command)"
NASTY = "<b>x</b>"


@pytest.fixture
def ann():
    ann = Sitter(open_table(), NASTY)
    play(ann, 3)
    return ann


def play(sitter, throws):
    for _ in range(throws):
        sitter.bet("pass", 500)
        sitter.throw(1, 1)
    players.grant(Bankroll.objects.get(player=sitter.player), 100, NASTY, "a test")


def pages(ann):
    table, player, bankroll = ann.table.id, ann.player.id, ann.player.bankrolls.get().id
    lists = {
        "transfer": (f"bankroll={bankroll}", f"table={table}", "reason=grant", "reason=refill"),
        "throw": (f"table={table}",),
        "playerresult": (f"player={player}", f"table={table}"),
        "openbet": (f"player={player}", f"table={table}"),
        "tablechange": (f"table={table}",),
    }
    return [
        *("/admin/", TABLES, PLAYERS, "/admin/crapsgame/chatline/", "/admin/admin/logentry/"),
        *(f"{TABLES}{table}/change/", f"{TABLES}{table}/seats/", f"{PLAYERS}{player}/change/"),
        *(
            f"/admin/crapsgame/{model}/?{query}{cursor}"
            for model, queries in lists.items()
            for query in ("", *queries)
            for cursor in ("", "&before=3")
        ),
    ]


def queries_of(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    return [query["sql"] for query in captured]


@pytest.mark.parametrize(
    ("model", "by_table"), [(Transfer, False), (Throw, True), (PlayerResult, True)]
)
def test_following_older_shows_every_row_once(admin, ann, monkeypatch, model, by_table):
    monkeypatch.setattr(HistoryAdmin, "list_per_page", 2)
    path = f"/admin/crapsgame/{model._meta.model_name}/"
    query, shown = f"?table={ann.table.id}" if by_table else "", []
    while query is not None:
        context = admin.get(path + query).context
        shown += context["grid"].rows
        query = context["older"]
    assert len(shown) == len(set(shown)) == model.objects.count() > 2


def test_a_filter_leaves_out_everyone_else(admin, ann):
    play(Sitter(open_table(), "Bob"), 1)
    for query in (f"bankroll={ann.player.bankrolls.get().id}", f"table={ann.table.id}"):
        page = admin.read(f"/admin/crapsgame/transfer/?{query}")
        assert NASTY in page and "Bob" not in page
    assert len(admin.get("/admin/crapsgame/transfer/?reason=grant").context["grid"].rows) == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
def test_no_page_counts_sorts_or_scans_the_long_tables(admin, ann):
    def visit():
        for path in pages(ann):
            admin.read(path)
        upkeep.drop_old_refusals(time.time())
        upkeep.forget_idle_guests(time.time())

    reads = {sql for sql in queries_of(visit) if re.search(LONG_TABLES, sql)}
    assert len(reads) > 20
    for sql in reads:
        with connection.cursor() as cursor:
            plan = "\n".join(row[3] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}"))
        assert "COUNT(" not in sql and "OFFSET" not in sql and "TEMP B-TREE" not in plan, sql
        # Walking the rows by id is quick only while every row qualifies and a limit ends it.
        where = re.sub(r'WHERE "\w+"."id" < \d+ ORDER', "", sql)
        if re.search(rf"SCAN ({LONG_TABLES}|U\d)|rowid<", plan):
            assert "LIMIT" in sql and "WHERE" not in where, f"{sql}\n{plan}"


def test_a_page_takes_no_more_queries_for_having_more_rows(admin, ann):
    def counts():
        paths = [path for path in pages(ann) if "before" not in path]
        return {path: len(queries_of(lambda path=path: admin.read(path))) for path in paths}

    ann.bet("field", 500)
    ann.do("chat", text="hi")
    admin.moderate(ann.player, "mute")
    few = counts()
    for name in ("Bob", "Cy"):
        other = Sitter(open_table(), name)
        play(other, 2)
        other.bet("field", 500)
        other.do("chat", text="hi")
        admin.moderate(other.player, "mute")
    assert counts() == few


def test_no_page_shows_the_coming_secret_or_runs_what_players_typed(admin, ann):
    ann.do("chat", text=NASTY)
    ann.bet("field", 500)
    admin.change(ann.table, name=NASTY)
    admin.moderate(ann.player, "mute")
    table = f"{TABLES}{ann.table.id}"
    more = [f"{table}/close/", f"{table}/verify/", f"{TABLES}add/?copy={ann.table.id}"]
    for path in pages(ann) + more:
        response = admin.get(path)
        assert response.status_code == 200
        assert fresh(ann.table).secret not in response.text and NASTY not in response.text, path


@pytest.mark.parametrize(
    "path",
    [
        f"{TABLES}?secret__startswith=a",
        "/admin/crapsgame/chatline/?table__secret__startswith=a",
        f"{PLAYERS}?user__password__startswith=a",
        "/admin/auth/user/?player__hosted__secret__gt=a",
    ],
)
def test_no_list_can_be_filtered_by_a_secret(admin, path):
    assert admin.get(path).status_code == 400


@pytest.mark.parametrize(
    "model", ["transfer", "throw", "playerresult", "openbet", "tablechange", "table", "player"]
)
def test_not_even_an_admin_can_delete_a_row(admin, ann, model):
    path = f"/admin/crapsgame/{model}/"
    before = words(admin.get(f"{path}"))
    assert admin.post(f"{path}{ann.table.id}/delete/", post="yes").status_code == 404
    admin.post(path, action="delete_selected", select_across=1, _selected_action=1, post="yes")
    assert words(admin.get(path)) == before
