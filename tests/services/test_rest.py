"""Bots and automatic throws rest when no person has acted for a while, and wake on a tap."""

import pytest

from crapsgame.models import Command, OpenBet, PlayerResult, Table, TableEvent, Throw, Transfer
from crapsgame.services.house import clock_steps
from crapsgame.services.lobby import own_tables, tables
from crapsgame.services.table import configuring, dealer, dispatch, night, seating
from tests.services.test_events import log
from tests.support.classes import Class
from tests.support.players import Sitter, fresh, open_table

RESTING, WOKE = "The table is resting. Tap to wake it.", "The table woke up."
A_WHILE = dealer.MINUTES_UNTIL_REST * 60


@pytest.fixture
def host(clock):
    player = tables.new_guest("Host")
    return Sitter(open_table(kind="private", host=player), player=player)


@pytest.fixture(params=["bots", "a pace"])
def watching(request, host):
    """A host whose table plays by itself."""
    if request.param == "bots":
        host.do("add_bot", strategy="pass")
        host.do("sit_out", on=True)
    else:
        host.do("auto_throw", seconds=3)
    return host


@pytest.fixture
def rested(watching, clock):
    look_away(clock, A_WHILE, watching)
    clock.wait(6, [watching])
    assert fresh(watching.table).resting
    return watching


def look_away(clock, seconds, *sitters):
    """Time passes with their sockets open, but without the throws that it would hold."""
    clock.time += seconds
    for each in sitters:
        seating.renew_presence({each.table.id: [each.player.id]})


def throws_in(clock, seconds, *sitters):
    before = Throw.objects.count()
    clock.wait(seconds, sitters)
    return Throw.objects.count() - before


def tap(table):
    dispatch.perform(dispatch.Request(table.id, None, dispatch.Wake()))


def stored(table):
    kept = (Command, PlayerResult, TableEvent, Throw, Transfer)
    return fresh(table).seq, [model.objects.count() for model in kept]


def test_it_plays_until_the_time_is_up_and_makes_the_throw_that_it_promised(watching, clock):
    look_away(clock, A_WHILE - 10, watching)
    assert throws_in(clock, 9.5, watching) >= 2 and not fresh(watching.table).resting
    promised = fresh(watching.table).house_throws_at is not None
    assert throws_in(clock, 20, watching) == promised
    assert fresh(watching.table).resting and RESTING in log(watching.table)[-1]


def test_a_resting_table_with_a_tab_open_stores_nothing(rested, clock):
    before = stored(rested.table)
    for _ in range(3):
        look_away(clock, 86_400, rested)
        clock.wait(5, [rested])
    assert stored(rested.table) == before and fresh(rested.table).due_at is None


@pytest.mark.parametrize(
    "act",
    [
        lambda host: tap(host.table),
        lambda host: host.do("chat", text="Back"),
        lambda host: host.do("lock", on=True),
        lambda host: tables.join(host.table, host.player),
        lambda host: Sitter(host.table, "Bo").do("sit_out", on=True),
    ],
)
def test_whatever_a_person_does_wakes_it_for_as_long_again(rested, clock, act):
    act(rested)
    assert sum(WOKE in line for line in log(rested.table)) == 1
    assert throws_in(clock, 6, rested) >= 1
    look_away(clock, A_WHILE - 20, rested)
    assert throws_in(clock, 6, rested) >= 1
    clock.wait(20, [rested])
    assert fresh(rested.table).resting


def test_a_tap_at_a_table_that_is_awake_changes_nothing(watching, clock):
    clock.wait(1, [watching])
    before = stored(watching.table)
    tap(watching.table)
    assert stored(watching.table) == before


def test_a_reconnection_or_a_restart_wakes_nothing(rested, clock):
    roll = fresh(rested.table).roll
    clock.wait(31)
    assert not fresh(rested.table).resting  # with nobody there, a tap would start nothing
    dispatch.perform(dispatch.Request(rested.table.id, rested.player.id, dispatch.Arrive()))
    clock.wait(15, [rested], serving_since=clock.time)
    assert (fresh(rested.table).resting, fresh(rested.table).roll) == (True, roll)
    assert WOKE not in " ".join(log(rested.table))


@pytest.mark.parametrize("seconds", [600, 86_400, -600, -86_400])
def test_sleep_or_a_set_clock_neither_rests_a_table_nor_wakes_it(watching, clock, seconds):
    def jump():
        step = clock_steps.Step(clock.time, clock.time + seconds)
        clock.time = step.after
        for _worker in range(3):
            clock_steps.follow(step)

    clock.wait(4, [watching])
    jump()
    look_away(clock, A_WHILE - 30, watching)
    assert throws_in(clock, 10, watching) >= 2
    clock.wait(25, [watching])
    assert fresh(watching.table).resting
    jump()
    assert throws_in(clock, 10, watching) == 0


def test_a_table_that_waits_for_a_person_is_not_said_to_rest(host, clock):
    host.do("add_bot", strategy="pass")
    look_away(clock, 2 * A_WHILE, host)
    clock.wait(5, [host])
    assert host.has_dice and not fresh(host.table).resting


def test_whoever_wakes_a_bot_shooter_has_the_usual_time_to_bet(host, clock):
    host.do("add_bot", strategy="pass")
    host.bet("pass", 500)
    host.throw(2, 2)
    host.do("pass_dice")
    look_away(clock, A_WHILE, host)
    assert throws_in(clock, 15, host) == 0 and fresh(host.table).resting
    tap(host.table)
    assert throws_in(clock, 10, host) == 0
    assert throws_in(clock, 2, host) == 1


@pytest.fixture
def on_a_point(host, clock):
    """A resting table, at which Bo has a pass bet that can't come down."""
    bo = Sitter(host.table, "Bo")
    for each in (host, bo):
        each.bet("pass", 500)
    host.throw(2, 2)
    host.do("auto_throw", seconds=2)
    with dispatch.locked(host.table.id) as live:
        live.throw_by_itself(None)
        live.row.active_at -= A_WHILE
    assert fresh(host.table).resting
    return bo


def test_the_bets_of_someone_who_loses_their_seat_are_played_out_and_then_it_rests(
    host, on_a_point, clock
):
    clock.wait(30, [host])
    look_away(clock, 265, host)
    assert throws_in(clock, 4, host) == 0
    clock.wait(60, [host])
    assert not on_a_point.bets and on_a_point.me is None
    assert fresh(host.table).resting and throws_in(clock, 10, host) == 0


def test_a_resting_table_that_is_closed_plays_out_its_bets(host, on_a_point, clock):
    own_tables.close(host.table, "an admin")
    clock.wait(60, [host, on_a_point])
    assert (fresh(host.table).status, fresh(host.table).resting) == ("closed", False)
    assert not OpenBet.objects.exists()


def test_a_paused_table_is_not_resting_and_plays_when_it_is_resumed(rested, clock):
    for paused in (True, False):
        with dispatch.locked(rested.table.id) as live:
            configuring.pause(live, paused, "an admin")
        assert not fresh(rested.table).resting
    assert throws_in(clock, 6, rested) >= 1


@pytest.mark.parametrize(("unit", "length"), [("minutes", 40), ("throws", 8), ("shooters", 1)])
def test_a_night_with_an_ending_reaches_it_untouched(watching, clock, unit, length):
    with dispatch.locked(watching.table.id) as live:
        night.plan(live, unit, length)
    watching.do("start_night")
    for _ in range(30):
        look_away(clock, A_WHILE, watching)
        clock.wait(6, [watching])
    assert fresh(watching.table).night_phase == "over"
    assert RESTING not in " ".join(log(watching.table))


@pytest.mark.parametrize("order", ["throw", "pace"])
def test_a_classs_table_runs_for_an_hour_and_its_teacher_is_told_how_to_wake_it(clock, order):
    group = Class(students=1, lesson="one-table")
    group.go("line")
    table = Table.objects.get()
    student = Sitter(table, player=group.students[0].player)
    group.direct("pace", fields={"pace": "3"})
    look_away(clock, dealer.MINUTES_UNTIL_A_CLASS_RESTS * 60 - 10, student)
    assert throws_in(clock, 20, student) >= 3
    assert "The table is resting" in str(group.teacher)
    group.direct(order, fresh(table).roll, fields={"pace": "3"})
    assert "The table is resting" not in str(group.teacher)
    assert throws_in(clock, 4, student) == 1
