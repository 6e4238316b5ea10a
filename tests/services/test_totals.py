"""Standings and My history read no more of a long history than of a short one."""

from contextlib import contextmanager

import pytest
from django.db import connection

from benchmarks import past
from crapsgame.models import SavedTally
from crapsgame.services.house import upkeep
from crapsgame.services.lobby.standings import standings
from crapsgame.services.people import history
from crapsgame.services.table import configuring, dispatch, hosting
from tests.support.players import Sitter, fresh, open_table
from tests.support.visitors import Visitor, table_at


@pytest.fixture(autouse=True)
def _short_tails(monkeypatch):
    monkeypatch.setattr(history, "RESULTS_UNSAVED", 5)
    monkeypatch.setattr(history, "_ROWS_A_QUERY", 20)


@contextmanager
def counting(steps):
    """SQLite takes a step for each row that it visits."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts its steps.")
    steps.append(0)
    connection.connection.set_progress_handler(lambda: steps.append(steps.pop() + 1), 1)
    yield
    connection.connection.set_progress_handler(None, 1)


@pytest.mark.slow
def test_ten_times_the_history_takes_no_more_steps():
    ann = Visitor()
    house, left = open_table(minimum=1), open_table(minimum=1)
    ann.join(house, "Ann"), ann.join(left)
    practice = table_at(ann.post("/practice/"))
    with dispatch.locked(practice.id) as live:
        configuring.configure(live, live.row.settings.changed({"minimum": 1}), "a test")
    past.play(left.code, 35)
    pages = [f"/t/{table.code}/standings/" for table in (house, practice)]
    pages += [f"/history/?table={code}" for code in ("", "house", left.code, practice.code)]
    steps = []
    for throws in (35, 315):
        past.play(house.code, throws)
        past.play(practice.code, throws)
        list(upkeep.long_chores())
        for path in pages:
            with counting(steps):
                assert ann.get(path).status_code == 200
    short, long = steps[: len(pages)], steps[len(pages) :]
    assert all(more <= 1.05 * few for few, more in zip(short, long, strict=True)), steps


def test_a_closed_tables_standings_do_not_read_its_log():
    steps = []
    for events in (2, 200):
        table = Sitter(open_table(), "Ann").table
        with dispatch.locked(table.id) as live:
            for number in range(events):
                live.rename(f"Table {number}", "a test")
            configuring.close(live, "a test")
        with counting(steps):
            assert [row.name for row in standings(fresh(table))] == ["Ann"]
    assert steps[1] <= 1.05 * steps[0]


def test_a_saved_tally_with_the_results_since_equals_one_counted_afresh():
    ann = Sitter(open_table(kind="practice", minimum=1), "Ann")
    record = history.History(ann.player, ann.table)
    for throws in (3, 30, 2):
        with dispatch.locked(ann.table.id) as live:
            hosting.set_dice(live, [[6, 6]])
        past.play(ann.table.code, throws)
        carried = record.tally()
    assert (SavedTally.objects.get().results, carried.now.results) == (33, 35)
    SavedTally.objects.all().delete()
    assert record.tally() == carried and carried.net_cents == ann.bankroll - 100_000
