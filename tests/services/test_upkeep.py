import time
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

from crapsgame.models import (
    Casino,
    Classroom,
    Command,
    Player,
    PlayerResult,
    Student,
    Table,
    Throw,
    Transfer,
)
from crapsgame.realtime import runtime
from crapsgame.services.classes import lifetime
from crapsgame.services.house import believed_date, upkeep
from crapsgame.services.house.upkeep import DAY
from crapsgame.services.lobby import tables
from crapsgame.services.people import players
from crapsgame.services.table import dispatch, seating
from tests.support.classes import Class
from tests.support.players import Sitter, fresh, open_table


@pytest.fixture(autouse=True)
def days_pass(clock):
    clock.time = time.time()  # rows that stamp themselves do so with the real time

    def skip(days):
        clock.time += days * DAY
        clock.wait(1)
        for chore in upkeep.CHORES:
            chore(clock.time)

    return skip


def hosted(kind):
    host = tables.new_guest("Ann")
    return Sitter(open_table(kind=kind, host=host), player=host)


def history():
    accepted = Command.objects.filter(refusal_code="")
    books = (Transfer.objects, Throw.objects, PlayerResult.objects, accepted)
    return {(rows.model, row.pk) for rows in books for row in rows.all()}


def name_of(player):
    return Player.objects.get(id=player.id).name


async def test_every_server_process_does_the_chores_by_the_believed_date_though_one_fails(
    monkeypatch,
):
    done, believed = [], timezone.now() - timedelta(days=9)
    monkeypatch.setattr(believed_date, "now", lambda: believed)
    monkeypatch.setattr(upkeep, "CHORES", (lambda _: 1 / 0, done.append))
    try:
        await runtime.start()._do_chores()
    finally:
        await runtime.stop()
    assert done == [believed.timestamp()]


def take_a_turn():
    now = believed_date.now().timestamp()
    for chore in upkeep.CHORES:
        chore(now)


def what_lasts_days():
    open_tables = Table.objects.filter(status="open")
    kept = (Classroom.objects, open_tables, Player.objects.filter(erased=False), Session.objects)
    return [rows.count() for rows in kept]


@pytest.fixture
def casino_in_use(db):
    hosted("private")
    Class(students=1)
    tables.new_guest("Bob")
    Session.objects.create(session_key="a", expire_date=timezone.now() + timedelta(days=20))
    take_a_turn()


def test_a_clock_that_is_years_ahead_for_some_hours_removes_nothing(casino_in_use, clock):
    before = what_lasts_days()
    clock.run_years_ahead_for_a_day(take_a_turn)
    assert what_lasts_days() == before and believed_date.doubted_until() is None


@pytest.mark.parametrize("days_later", [1, 8, 40])
def test_a_casino_that_was_off_for_long_clears_up_from_the_next_day_it_runs(
    casino_in_use, clock, days_later
):
    before = what_lasts_days()
    clock.time += 40 * DAY
    take_a_turn()
    assert what_lasts_days() == before
    clock.time += days_later * DAY
    take_a_turn()
    assert all(now < then for now, then in zip(what_lasts_days(), before, strict=True))


@pytest.mark.parametrize("back", [3600, 365 * DAY])
def test_a_clock_that_is_only_partly_put_right_is_still_doubted(casino_in_use, clock, back):
    before = what_lasts_days()
    for step in (3650 * DAY, -back):
        clock.time += step
        take_a_turn()
    assert what_lasts_days() == before and believed_date.doubted_until()


def test_a_casino_that_never_stored_a_date_goes_by_its_last_use(casino_in_use, clock):
    Casino.objects.all().delete()
    before = what_lasts_days()
    clock.time += 3650 * DAY
    take_a_turn()
    assert what_lasts_days() == before


@pytest.mark.parametrize("years", [-25, 10])
def test_a_class_used_by_a_wrong_clock_lasts_a_month_from_its_mending(db, clock, years):
    group, true_time = Class(students=1), clock.time
    take_a_turn()
    clock.time += years * 365 * DAY
    take_a_turn()
    clock.time += 3600
    group.direct("locked", True)
    for days, classes in [(1, 1), (3, 1), (9, 1), (30, 1), (32, 0)]:
        clock.time = true_time + days * DAY
        take_a_turn()
        assert Classroom.objects.count() == classes, days


@pytest.mark.parametrize(("days_apart", "lessons"), [(6.99, 5), (7.01, 6), (14, 4), (120, 2)])
def test_a_laptop_that_runs_only_for_lessons_still_clears_up(db, clock, days_apart, lessons):
    Class(students=1)
    take_a_turn()
    for _ in range(lessons):
        assert Classroom.objects.exists()
        clock.time += days_apart * DAY
        take_a_turn()
    assert not Classroom.objects.exists()


def test_an_idle_private_table_closes_after_thirty_days_and_keeps_its_history(days_pass):
    ann = hosted("private")
    ann.bet("pass", 1000)
    ann.throw(3, 4)
    before = history()
    days_pass(29)
    assert fresh(ann.table).status == "open"
    days_pass(2)
    assert (fresh(ann.table).status, ann.bankroll) == ("closed", 101_000)
    assert ann.table.changes.filter(by="the idle clean-up", key="status").exists()
    assert before <= history() and name_of(ann.player) == "Ann"


def test_an_idle_practice_table_plays_out_its_bets_and_sends_its_bots_away(days_pass, clock):
    ann = hosted("practice")
    ann.bet("pass", 1000)
    ann.throw(3, 3)
    ann.do("add_bot", strategy="field")
    ann.do("pause", on=True)
    days_pass(0.9)
    assert fresh(ann.table).status == "paused"
    days_pass(0.2)
    for _ in range(300):
        if fresh(ann.table).status == "closing":
            clock.wait(1)
    assert (fresh(ann.table).status, ann.table.taken_seats.count()) == ("closed", 0)
    assert ann.bankroll in (99_000, 101_000)


def test_a_table_that_someone_has_open_is_not_idle(days_pass, clock):
    ann = hosted("practice")
    clock.time += 2 * DAY
    seating.renew_presence({ann.table.id: [ann.player.id]})
    days_pass(0)
    assert fresh(ann.table).status == "open"


@pytest.mark.parametrize("kind", ["house", "class"])
def test_the_tables_of_the_house_and_of_classes_are_left_alone(days_pass, kind):
    table = open_table(kind=kind)
    days_pass(400)
    assert fresh(table).status == "open"


def test_guests_who_never_played_are_forgotten_and_the_ledger_stays_whole(days_pass):
    never_sat, never_bet = tables.new_guest("Cy"), Sitter(open_table(), "Bob").player
    host = hosted("practice").player
    before = history()
    days_pass(29)
    assert Player.objects.filter(erased=False).count() == 3
    days_pass(2)
    assert not Player.objects.filter(id=never_sat.id).exists()
    assert name_of(never_bet) == name_of(host) == "Former player"
    assert before <= history()


def test_everyone_else_is_kept(days_pass):
    table = open_table()
    Sitter(table, "Bettor").bet("field", 500)
    players.set_suspended(Sitter(table, "Suspended").player, True, "a test")
    players.set_muted(tables.new_guest("Muted"), True)
    Player.objects.create(name="Member", user=User.objects.create_user("member"))
    Student.objects.create(classroom=lifetime.start(), player=tables.new_guest("Student"))
    Classroom.objects.update(kept_days=365)  # a class that expires takes its students with it
    with dispatch.locked(open_table(kind="class").id) as live:
        seating.sit(live, tables.new_guest("Former student").id, "Former student")
    returning = tables.new_guest("Returning")
    names = set(Player.objects.values_list("name", flat=True))
    days_pass(29)
    tables.join(table, returning)
    Sitter(table, player=returning).do("ready", on=True)
    days_pass(2)
    assert set(Player.objects.values_list("name", flat=True)) == names


def test_only_expired_sessions_go(days_pass, monkeypatch):
    monkeypatch.setattr(upkeep, "ROWS_AT_ONCE", 2)
    for days in (1, 2, 3, 4, 5, 20):
        Session.objects.create(pk=days, expire_date=timezone.now() + timedelta(days=days))
    days_pass(10)
    assert [session.pk for session in Session.objects.all()] == ["20"]


def test_refusals_go_after_a_week_and_accepted_commands_never(days_pass):
    ann = Sitter(open_table(), "Ann")
    ann.bet("pass", 1000)
    ann.do("ready", on=True)
    assert ann.attempt("bet", spot="field", cents=1) == "below_minimum"
    days_pass(6)
    assert ann.player.commands.count() == 3
    days_pass(2)
    assert sorted(ann.player.commands.values_list("kind", "refusal_code")) == [
        ("bet", ""),
        ("ready", ""),
    ]
