"""Finding that nothing is due reads no more of a large casino than of a small one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from crapsgame.models import Player, Seat, Table
from crapsgame.services.table import seating, sweep
from tests.support.players import Sitter, fresh, open_table

_ROWS_READ = """SELECT SUM(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables
    WHERE relname IN ('crapsgame_seat', 'crapsgame_table')"""


def work_of(action):
    """Steps of SQLite's virtual machine, or rows that PostgreSQL reads."""
    if connection.vendor == "sqlite":
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        action()
        connection.connection.set_progress_handler(None, 1)
        return len(steps)
    with connection.cursor() as cursor:
        (before,) = cursor.execute(_ROWS_READ).fetchone()
        action()
        return int(cursor.execute(_ROWS_READ).fetchone()[0] - before)


def add_tables(count, clock):
    """Each has a deadline to come, a bot, someone present, and someone who left long ago."""
    model, first = Table.objects.values().first(), Table.objects.count()
    tables = Table.objects.bulk_create(
        Table(**model | {"id": None, "code": f"T{number}", "due_at": clock.time + 3600})
        for number in range(first, first + count)
    )
    kinds = [{"strategy": "a bot", "seen_at": 0}, {"seen_at": clock.time}, {"away": True}]
    players = Player.objects.bulk_create(Player(name="P") for _ in kinds)
    Seat.objects.bulk_create(
        Seat(table=table, player=player, number=player.id, **{"seen_at": 0} | kind)
        for table in tables
        for player, kind in zip(players, kinds, strict=True)
    )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE crapsgame_seat, crapsgame_table")


def test_an_idle_sweep_does_the_same_work_with_ten_times_the_tables_and_seats(clock):
    def idle_sweep():
        assert sweep.Sweep().due_tables() == set()

    open_table(kind="practice")
    work = []
    for count in (50, 450):
        add_tables(count, clock)
        clock.time += 60  # by PostgreSQL's statistics, every lease has now lapsed
        Seat.objects.filter(away=False, strategy="").update(seen_at=clock.time)
        idle_sweep()
        work.append(work_of(idle_sweep))
    assert work[0] == work[1] > 0


@pytest.mark.slow
def test_a_renewal_is_one_statement_that_touches_only_the_seats_named(clock):
    if connection.vendor == "postgresql":  # it may prefer to read the whole of a table this small
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    open_table(kind="practice")
    add_tables(200, clock)
    seats = Seat.objects.filter(away=False, strategy="").order_by("id")[:20]
    connected = {seat.table_id: [seat.player_id] for seat in seats}
    clock.time += 5
    with CaptureQueriesContext(connection) as queries:
        work = work_of(lambda: seating.renew_presence(connected))
    assert sum(query["sql"].startswith("UPDATE") for query in queries) == 1
    assert list(Seat.objects.filter(seen_at=clock.time).order_by("id")) == list(seats)
    add_tables(1800, clock)
    assert work_of(lambda: seating.renew_presence(connected)) <= work * 1.1


def test_leases_are_seldom_read_and_still_lapse_on_time(clock):
    ann, sweeping = Sitter(open_table(kind="practice"), "Ann"), sweep.Sweep()
    clock.time += 3
    with CaptureQueriesContext(connection) as queries:
        for _ in range((seating.PRESENT_SECONDS - 3) * 4):
            assert sweeping.due_tables() == set()
            clock.time += 0.25
    assert sum("MIN(seen_at)" in query["sql"] for query in queries) == 3
    assert sweeping.due_tables() == {ann.table.id}


def test_leases_lapse_on_time_after_the_clock_is_set_back(clock):
    ann, sweeping = Sitter(open_table(kind="practice"), "Ann"), sweep.Sweep()
    assert sweeping.due_tables() == set()
    clock.time -= 3600
    Seat.objects.update(seen_at=clock.time - seating.PRESENT_SECONDS)
    assert sweeping.due_tables() == {ann.table.id}


def test_a_player_at_two_tables_is_renewed_only_where_connected(clock):
    first, second = open_table(), open_table()
    ann, bo = Sitter(first, "Ann"), Sitter(second, "Bo")
    Sitter(second, player=ann.player)
    clock.time += 30
    seating.renew_presence({first.id: [ann.player.id], second.id: [bo.player.id]})
    assert sweep.Sweep().due_tables() == {second.id}


@pytest.mark.parametrize(("kind", "is_freed"), [("house", True), ("practice", False)])
def test_an_absent_players_seat_is_a_deadline_only_where_it_will_be_freed(clock, kind, is_freed):
    ann = Sitter(open_table(kind=kind), "Ann")
    freed_at = clock.time + seating.SEAT_KEPT_SECONDS
    clock.wait(30)
    assert fresh(ann.table).due_at == (freed_at if is_freed else None)
    clock.wait(1, [ann])
    assert fresh(ann.table).due_at is None and not Seat.objects.get().away
