"""What a player sees and downloads once older history has been folded."""

import csv
import json
import time
from decimal import Decimal

import pytest

from crapsgame.services.table import catch_up, configuring, dispatch, hosting
from tests.support.folding import fold
from tests.support.players import Sitter
from tests.support.visitors import Visitor, table_at

SUMMED = ("result", "predicted", "luck", "set_dice")


@pytest.fixture
def ann(db, clock, monkeypatch):
    """Each of her five throws decides a bet, and the first is set."""
    clock.time = time.time()
    monkeypatch.setattr(catch_up, "THROWS_SHOWN", 1)
    ann = Visitor()
    ann.table = table_at(ann.post("/practice/"))
    sitter = Sitter(ann.table, player=ann.player)
    sitter.do("stay_up", on=False)
    with dispatch.locked(ann.table.id) as live:
        hosting.set_dice(live, [[1, 1]])
    for _ in range(5):
        clock.time += 1
        sitter.bet("field", 500)
        if "pass" not in sitter.bets:
            sitter.bet("pass", 500)
        sitter.throw(3, 3)
    return ann


def download(visitor, path):
    return b"".join(visitor.get(path).streaming_content).decode("utf-8-sig")


def close(table):
    with dispatch.locked(table.id) as live:
        live.return_every_bet()
        configuring.close(live, "a test")


def test_the_page_keeps_its_figures_and_says_that_bets_are_missing(ann):
    def page():
        figures, _, bets = ann.read("/history/").partition("Download CSV")
        return figures.partition("Your result")[2].replace("Recent bets", "Every bet"), bets

    figures, bets = page()
    assert "Set dice" in figures and "no longer listed" not in bets
    listed = [bets.count("· throw ")]
    for prepare in (lambda: None, lambda: close(ann.table)):
        prepare()
        fold()
        assert page()[0] == figures and "no longer listed" in page()[1]
        listed.append(page()[1].count("· throw "))
    assert listed == [5, 2, 0]


def test_the_csv_starts_with_what_was_folded_and_adds_up_as_before(ann):
    def read():
        rows = list(csv.DictReader(download(ann, "/history/csv/").splitlines()))
        return rows, [round(sum(Decimal(row[name]) for row in rows), 4) for name in SUMMED]

    before, sums = read()
    assert all(sums)
    fold()
    (first, *kept), sums_now = read()
    assert (first["verdict"], first["bet"], sums_now) == ("folded", "", sums)
    assert kept == [row for row in before if int(row["roll"]) > 3] != []


def test_the_proofs_say_which_throws_are_gone(ann):
    path = f"/t/{ann.table.code}/proofs/"
    before = json.loads(download(ann, path))
    fold()
    assert before["folded"] == 0
    assert json.loads(download(ann, path)) == before | {"folded": 3, "throws": before["throws"][3:]}
