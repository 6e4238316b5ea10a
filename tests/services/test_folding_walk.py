"""Seeded play that is folded at random cuts ends just as the same play does unfolded."""

import random
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

import pytest
from django.db import transaction

from crapsgame.models import Checkpoint, Opening, Throw
from crapsgame.services.books import folding
from crapsgame.services.house import retention
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table import catch_up, dispatch, event_log, throwing
from tests.services.test_night_walk import night_move
from tests.support.evening import Evening, Visitor
from tests.support.folding import figures, fold, rows
from tests.support.players import open_table

ROUNDS, MOVES = 5, 22


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(catch_up, "THROWS_SHOWN", 2)
    monkeypatch.setattr(event_log, "EVENTS_KEPT_AT_HAND", 3)
    monkeypatch.setattr(retention, "ROWS_AT_ONCE", 9)
    monkeypatch.setattr(folding, "WORK_AT_ONCE", 7)


def play(evening, elsewhere):
    """At the house's tables, the same chips are in play at a second one too."""
    chance = evening.random
    for _ in range(MOVES):
        evening.clock.time += chance.choice((1, 1, 1, 1, 1, 1, 1, -3))  # a clock can be set back
        evening.move()
        if evening.table.kind == "private" and chance.random() < 0.3:
            host_id = evening.copy.row.host_id
            night_move(evening, next(v for v in evening.visitors if v.player.id == host_id))
        table = chance.choice((evening.table, elsewhere))
        guest = Visitor(table, chance.choice(evening.visitors).player)
        with suppress(Refusal):
            guest.sit()
        guest.attempt(
            "bet", spot=chance.choice(("come", "dont_pass", "lay_4", "field")), cents=1000
        )
        with dispatch.locked(table.id) as live:
            if live.row.takes_bets and not live.row.real_dice:
                throwing.throw(live)


def run(seed, kind, clock, monkeypatch, between_rounds):
    """The figures after each round, and after closing. Then all of it is undone."""
    dice, found = random.Random(seed), []
    monkeypatch.setattr("secrets.token_hex", lambda size=32: dice.randbytes(size).hex())
    monkeypatch.setattr("secrets.choice", dice.choice)
    clock.time = 4_000_000_000.0
    with transaction.atomic():
        evening, elsewhere = Evening(seed, kind, clock, monkeypatch), open_table()
        for number in range(ROUNDS + 1):
            if number < ROUNDS:
                play(evening, elsewhere)
            else:
                evening.close()
                while evening.copy.row.status != "closed":
                    clock.wait(5)
            found.append(figures())
            between_rounds(found[-1], evening)
        transaction.set_rollback(True)
    return found


def without_ids(found):
    """PostgreSQL doesn't take ids back with a rollback."""
    return [
        (
            each["audit"],
            each["floor"],
            [
                {key: value for key, value in row.items() if key not in _IDS}
                for row in each["nights"]
            ],
            [
                [(tally.points, tally.net_cents, tally.staked_cents) for _, tally, _ in tallies]
                for key, tallies in each.items()
                if isinstance(key, tuple)
            ],
        )
        for each in found
    ]


_IDS = ("id", "table", "night", "player", "longest_shooter")


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "kind"), [(1, "house"), (2, "private"), (3, "practice")])
def test_folding_changes_no_figure_then_or_later(seed, kind, clock, monkeypatch):
    cuts, counts = random.Random(seed), []

    def fold_somewhere(before, evening):
        assert before["audit"].problems == []
        cut = datetime.fromtimestamp(clock.time - cuts.choice((0, 20, 100, 400)), UTC)
        # Two workers take turns, and are killed part of the way.
        workers = [retention.fold_before(cut), retention.fold_before(cut)]
        for _ in range(cuts.randrange(40)):
            list(islice(cuts.choice(workers), 1))
        assert figures() == before
        if cuts.random() < 0.7:
            fold(cut)
            assert figures() == before
        if evening.copy.row.status == "closed":
            counts.append(Checkpoint.of(evening.table).first_roll)
            counts.append(rows())
            fold()
            assert figures() == before
            assert not Throw.objects.filter(table=evening.table).exists()
            assert Checkpoint.of(evening.table).finished and Opening.objects.exists()

    unfolded = run(seed, kind, clock, monkeypatch, lambda *_: counts.append(rows()))
    all_rows = counts[-1]
    folded = run(seed, kind, clock, monkeypatch, fold_somewhere)
    assert without_ids(folded) == without_ids(unfolded)
    first_roll, kept_rows = counts[-2:]
    assert first_roll > 10 and all(kept_rows[name] < all_rows[name] for name in all_rows)
