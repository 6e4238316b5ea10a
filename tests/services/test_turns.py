"""Who has the dice, and the two clocks."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from crapsgame.models import Seat
from crapsgame.services.table import catch_up, dispatch
from crapsgame.services.table.view import Viewpoint
from tests.support.players import Sitter, configure, fresh, open_table


@pytest.fixture
def cast(clock):
    table = open_table()
    return table, Sitter(table, "Ann"), Sitter(table, "Bob"), Sitter(table, "Cy")


@pytest.fixture
def point_on(cast):
    """Ann has just set a point of 4."""
    ann = cast[1]
    ann.bet("pass", 500)
    ann.throw(2, 2)
    return cast


def shown(table, clock):
    return Viewpoint(catch_up.read_table(table.id).state).table(clock.now())


def get_ready(*sitters):
    for sitter in sitters:
        sitter.do("ready", on=True)


def test_only_the_first_player_seated_throws_and_needs_a_line_bet(cast):
    _, ann, bob, _ = cast
    bob.bet("pass", 500)
    assert bob.attempt("throw", seed="") == "not_shooter"
    ann.bet("field", 500)
    assert ann.attempt("throw", seed="") == "needs_line_bet"
    ann.bet("dont_pass", 500)
    assert ann.attempt("throw", seed="") == ""


def test_a_seven_out_moves_the_dice_and_a_made_point_or_craps_does_not(point_on):
    table, ann, bob, _ = point_on
    configure(table, betting_seconds=0)
    ann.throw(2, 2)
    ann.throw(3, 4)
    ann.throw(1, 1)
    assert ann.has_dice
    ann.bet("pass", 500)
    ann.throw(3, 3)
    ann.throw(3, 4)
    assert bob.has_dice


def test_passed_dice_skip_whoever_sits_out_and_go_round_the_table(cast):
    _, ann, bob, cy = cast
    bob.do("sit_out", on=True)
    assert cy.attempt("pass_dice") == "not_shooter"
    ann.do("pass_dice")
    assert cy.has_dice
    cy.do("pass_dice")
    assert ann.has_dice


@pytest.mark.parametrize(("kind", "keys"), [("leave", {}), ("sit_out", {"on": True})])
def test_a_shooter_who_stops_playing_gives_up_the_dice(point_on, kind, keys):
    _, ann, bob, _ = point_on
    ann.do(kind, **keys)
    assert bob.has_dice


def test_the_dice_stay_for_half_a_minute_with_a_shooter_who_lost_the_connection(cast, clock):
    table, ann, bob, cy = cast
    configure(table, shooter_seconds=0)
    clock.wait(29, [bob, cy])
    assert ann.has_dice
    clock.wait(1, [bob, cy])
    assert bob.has_dice
    assert [each["status"] for each in shown(table, clock)["players"]][:2] == ["away", "present"]
    dispatch.perform(dispatch.Request(table.id, ann.player.id, dispatch.Arrive()))
    assert shown(table, clock)["players"][0]["status"] == "present"
    assert bob.has_dice


def test_those_who_arrive_together_have_their_leases_renewed_by_one_statement(cast, clock):
    table, ann, _, cy = cast
    clock.wait(10)
    arrivals = [dispatch.Request(table.id, each.player.id, dispatch.Arrive()) for each in (ann, cy)]
    with CaptureQueriesContext(connection) as queries:
        dispatch.execute(arrivals)
    assert sum(query["sql"].startswith("UPDATE crapsgame_seat") for query in queries) == 1
    renewed = Seat.objects.filter(seen_at=clock.time).values_list("player", flat=True)
    assert set(renewed) == {ann.player.id, cy.player.id}


def test_a_shooter_who_cannot_afford_a_line_bet_loses_the_dice_only_on_a_come_out(cast):
    table, ann, bob, _ = cast
    configure(table, betting_seconds=0)
    ann.bet("pass", 100_000)
    ann.throw(2, 2)
    assert ann.has_dice
    ann.throw(2, 2)
    ann.bet("field", 100_000)
    assert ann.has_dice
    ann.throw(2, 4)
    ann.throw(2, 4)
    ann.bet("place_6", 100_000)
    ann.throw(1, 1)
    assert bob.has_dice


def test_the_house_throws_for_a_lone_player_whose_last_chips_are_on_come_points(clock):
    table = open_table(kind="private", starting_cents=1000)
    ann = Sitter(table, "Ann")
    ann.bet("dont_pass", 500)
    ann.throw(2, 2)
    ann.bet("come", 500)
    ann.throw(2, 2)
    assert (ann.bankroll, ann.bets) == (0, {"come_4": 500})
    assert ann.attempt("refill") == "no_refill"
    clock.wait(2, [ann])
    assert fresh(table).roll == 4


def test_betting_stays_open_for_its_ten_seconds(point_on, clock):
    table, ann, *others = point_on
    clock.wait(9.5, others)
    assert (shown(table, clock)["betting_ms"], shown(table, clock)["waiting_for"]) == (500, 2)
    assert ann.attempt("throw", seed="") == "too_soon"
    clock.wait(0.5)
    assert (shown(table, clock)["betting_ms"], shown(table, clock)["shooter_ms"]) == (None, 20_000)
    assert ann.attempt("throw", seed="") == ""


def test_betting_closes_early_when_every_other_present_player_is_ready(point_on):
    _, ann, bob, cy = point_on
    get_ready(bob)
    assert ann.attempt("throw", seed="") == "too_soon"
    cy.do("sit_out", on=True)
    ann.throw(2, 3)
    assert not bob.me["ready"]
    assert ann.attempt("throw", seed="") == "too_soon"


def test_a_lone_player_never_waits_and_is_never_sat_out(clock):
    ann = Sitter(open_table(), "Ann")
    ann.bet("pass", 500)
    ann.throw(2, 2)
    ann.throw(2, 3)
    clock.wait(60, [ann])
    assert ann.has_dice
    assert not ann.me["sitting_out"]


def test_an_idle_shooter_is_sat_out_until_their_next_tap(point_on, clock):
    _, ann, bob, _ = everyone = point_on
    clock.wait(29.5, everyone[1:])
    assert ann.has_dice
    clock.wait(0.5)
    assert bob.has_dice
    assert (ann.me["sitting_out"], ann.me["idle"]) == (True, True)
    assert not ann.bet("field", 500)["sitting_out"]
    assert bob.has_dice


def test_the_shooters_clock_starts_when_everyone_is_ready(point_on, clock):
    _, ann, bob, cy = point_on
    clock.wait(1)
    get_ready(bob, cy)
    clock.wait(19.5, [ann, bob, cy])
    assert ann.has_dice
    clock.wait(0.5)
    assert bob.has_dice


def test_a_busy_shooter_gets_more_time_but_cannot_hold_the_table(point_on, clock):
    _, ann, bob, cy = point_on
    for _ in range(6):
        clock.wait(10, [bob, cy])
        ann.bet("field", 500)
    assert ann.has_dice
    clock.wait(10, [bob, cy])
    assert bob.has_dice


def test_zero_shooter_seconds_is_never(point_on, clock):
    table, *everyone = point_on
    configure(table, shooter_seconds=0)
    clock.wait(90, everyone)
    assert everyone[0].has_dice


def test_the_winners_of_a_player_who_sits_out_come_down(point_on):
    _, ann, bob, cy = point_on
    for sitter in (bob, cy):
        sitter.bet("place_6", 600)
    bob.do("sit_out", on=True)
    get_ready(cy)
    ann.throw(3, 3)
    assert (bob.bets, bob.bankroll) == ({}, 100_700)
    assert (cy.bets, cy.bankroll) == ({"place_6": 600}, 100_100)


def test_what_ran_out_while_the_server_was_down_waits_for_people_to_reconnect(point_on, clock):
    _, ann, bob, cy = point_on
    restarted = clock.time = clock.time + 3600
    clock.wait(2, serving_since=restarted)
    clock.wait(7, [ann, bob], restarted)
    assert ann.has_dice
    assert cy.me is not None
    ann.throw(2, 3)
    clock.wait(1, [ann, bob], restarted)
    assert cy.me is None
