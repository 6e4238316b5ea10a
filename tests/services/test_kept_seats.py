from dataclasses import replace

import pytest
from django.db import connection

from crapsgame.models import Player, Seat, Table
from crapsgame.services.table import catch_up, dispatch, kept_seats, seating
from crapsgame.services.table.stored import StoredTable
from tests.support.evening import Evening
from tests.support.players import Sitter, open_table

# Seats are handed on by a real commit.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _at_any_table(monkeypatch):
    monkeypatch.setattr(kept_seats, "LEAST_SEATS", 0)
    monkeypatch.setattr(kept_seats, "_kept", {})


def reads_seats(sitter):
    texts = []
    with connection.execute_wrapper(
        lambda run, text, *rest: texts.append(text) or run(text, *rest)
    ):
        sitter.bet("field", 500)
    return any(text.endswith("FROM crapsgame_seat WHERE table_id = %s") for text in texts)


def without_leases(seats):
    return {player_id: replace(seat, seen_at=0) for player_id, seat in seats.items()}


def test_whatever_happens_kept_seats_are_the_stored_ones(clock, monkeypatch):
    take, taken = kept_seats.take, []

    def take_and_compare(row, now):
        if seats := take(row, now):
            stored = catch_up.read_table(row.id).state.seats
            taken.append(without_leases(seats.by_player) == without_leases(stored))
        return seats

    monkeypatch.setattr(kept_seats, "take", take_and_compare)
    for seed, kind in enumerate(("house", "private", "practice")):
        evening = Evening(seed, kind, clock, monkeypatch)
        for _ in range(100):
            evening.move()
    assert len(taken) > 50 and all(taken)


def test_they_are_read_again_after_another_writer_a_restore_or_a_while(clock):
    ann = Sitter(open_table(), "Ann")
    assert [reads_seats(ann), reads_seats(ann)] == [True, False]
    Sitter(ann.table, "Bob")
    assert [reads_seats(ann), reads_seats(ann)] == [True, False]
    commitment = Table.objects.get(id=ann.table.id).commitment
    Table.objects.update(commitment="as a restore replaces it")
    assert reads_seats(ann)
    Table.objects.update(commitment=commitment)
    assert reads_seats(ann)
    for step in (kept_seats.MOST_SECONDS, -1):
        clock.time += step
        assert [reads_seats(ann), reads_seats(ann)] == [True, False]


def test_a_change_that_is_rolled_back_leaves_nothing_in_them(monkeypatch):
    ann = Sitter(open_table(), "Ann")
    ann.bet("field", 500)
    with monkeypatch.context() as failing:
        failing.setattr(StoredTable, "_save_row", lambda *_: 1 / 0)
        assert ann.attempt("sit_out", on=True) == "unavailable"
    assert not ann.bet("field", 500)["sitting_out"]


def test_a_tick_sees_a_lease_that_was_renewed_since_they_were_read(clock):
    ann = Sitter(open_table(), "Ann")
    bob = Sitter(ann.table, "Bob")
    clock.time += seating.PRESENT_SECONDS - 1
    ann.bet("field", 500)
    seating.renew_presence({ann.table.id: [bob.player.id]})
    clock.time += 2
    dispatch.perform(dispatch.Request(ann.table.id, None, dispatch.Tick()))
    assert not Seat.objects.filter(away=True).exists()


def test_those_of_a_table_that_has_gone_quiet_are_let_go(clock):
    Sitter(open_table(), "Ann").bet("field", 500)
    clock.time += kept_seats.MOST_SECONDS + 1
    (bob := Sitter(open_table(), "Bob")).bet("field", 500)
    assert list(kept_seats._kept) == [bob.table.id]


def test_they_do_not_undo_a_return_that_another_worker_has_seen(clock, monkeypatch):
    host = Player.objects.create(name="Ann")
    ann = Sitter(open_table(kind="private", host=host), "Ann", host)
    bob = Sitter(ann.table, "Bob")
    clock.time += seating.PRESENT_SECONDS - 1
    ann.bet("field", 500)
    with monkeypatch.context() as other_worker:
        other_worker.setattr(kept_seats, "_kept", {})
        dispatch.perform(dispatch.Request(ann.table.id, bob.player.id, dispatch.Arrive()))
    ann.do("mute", seat=2, on=True)
    clock.time += 2
    dispatch.perform(dispatch.Request(ann.table.id, None, dispatch.Tick()))
    assert not Seat.objects.filter(away=True).exists()
