"""What the house can do to a table that has bets on it, and what a table refuses to hold."""

from dataclasses import replace

import pytest

from crapsgame.engine import Bet, InvalidBet, Outcome
from crapsgame.engine.game import NEW_HAND
from crapsgame.engine.steps import Place
from tests.support.hands import BANKROLL, bet, new_table, refusal, stakes, throw


def change(table, **limits):
    table.limits = replace(table.limits, **limits)
    return table


def test_new_limits_apply_at_once_to_new_chips():
    table = change(bet(new_table(point=4), place_6=600), minimum=1500)
    assert refusal(bet, table, field=1000) == "below_minimum"
    assert refusal(bet, table, place_6=600) == "below_minimum"
    assert stakes(bet(table, place_6=1200)) == {"place_6": 1800}


@pytest.mark.parametrize("limits", [{"minimum": 5000}, {"maximum": 1000}, {"limit": 1000}])
def test_a_winner_that_no_longer_fits_is_paid_in_full_and_comes_down(limits):
    table = change(bet(new_table(point=4), place_6=1200), **limits)
    throw(table, 5)
    assert stakes(table) == {"place_6": 1200}
    throw(table, 6)
    assert (table.bankroll(), stakes(table)) == (BANKROLL + 1400, {})


def test_a_winner_that_still_fits_stays_up():
    table = change(bet(new_table(point=4), place_6=1200), minimum=1200, maximum=1200, limit=1200)
    throw(table, 6)
    assert stakes(table) == {"place_6": 1200}


def test_a_lay_that_comes_down_takes_its_commission_from_the_win_only_once():
    table = change(bet(new_table(commission="up_front"), lay_4=4000), maximum=1999)
    throw(table, 7)
    assert (table.bankroll(), stakes(table)) == (BANKROLL + 1900, {})


@pytest.mark.parametrize("cap", [0, 1, 100])
def test_a_flat_bet_keeps_the_odds_cap_it_was_made_under(cap):
    table = change(bet(new_table(point=4), come=1000), odds=cap)
    throw(table, 6)
    assert refusal(bet, table, come_odds_6=5001) == "above_odds"
    bet(table, come_odds_6=5000)
    throw(table, 6)
    assert table.bankroll() == BANKROLL + 7000


def test_a_line_bet_that_wins_and_stays_up_takes_the_new_cap():
    table = change(bet(new_table(), pass_=1000), odds=1)
    throw(table, 7, 6)
    assert table.most_odds(Outcome.named("pass_odds")) == 1000


def test_reducing_a_dont_bet_trims_its_odds_by_the_cap_it_was_made_under():
    table = bet(new_table(), dont_pass=1000)
    throw(table, 4)
    change(bet(table, dont_pass_odds=6000), odds=1).take_down(Outcome.named("dont_pass"), 500)
    assert stakes(table) == {"dont_pass": 500, "dont_pass_odds": 3000}


def test_a_bet_below_a_raised_minimum_can_still_come_down_whole():
    table = change(bet(new_table(), field=1000), minimum=2500)
    assert refusal(table.take_down, Outcome.named("field"), 100) == "below_minimum"
    table.take_down(Outcome.named("field"))
    assert table.bankroll() == BANKROLL


def test_starting_afresh_returns_contract_bets_and_commission():
    table = bet(new_table(commission="up_front"), pass_=1000, fire=100, buy_4=2000)
    throw(table, 6)
    bet(table, pass_odds=1000).start_afresh()
    assert (table.bankroll(), stakes(table), table.game.state) == (BANKROLL, {}, NEW_HAND)


def test_no_spot_holds_more_than_the_largest_amount():
    table = bet(new_table(bankroll=None, maximum=None), field=10**12)
    assert refusal(bet, table, field=1) == "above_maximum"
    assert refusal(bet, table, place_6=10**12 + 1) == "bad_amount"


def test_a_stranger_has_no_chips_and_leaves_no_trace():
    table = bet(new_table(), field=500)
    assert refusal(table.apply, [Place("field", 500)], "stranger") == "not_enough_chips"
    assert [result.player for result in throw(table, 4)] == [None]


@pytest.mark.parametrize(
    ("bankroll", "bets", "cause"),
    [
        (-1, [], "bankroll"),
        (0, [("pass_odds", "me")], "flat bet"),
        (0, [("field", "you")], "someone else's"),
        (0, [("field", "me"), ("field", "me")], "one bet on a spot"),
    ],
)
def test_an_impossible_seat_is_not_restored(bankroll, bets, cause):
    table = new_table()
    with pytest.raises(ValueError, match=cause):
        table.seat("me", bankroll, bets=[Bet(500, Outcome.named(spot), who) for spot, who in bets])
    assert list(table) == []


@pytest.mark.parametrize(
    ("spot", "cents", "sentence"),
    [
        ("field", 100, "The minimum on Field is $5."),
        ("hard_4", 10_001, "The maximum on Hard 4 is $100."),
        ("lay_4", 200_002, "The maximum on Lay 4 is what wins $1,000."),
        ("pass_odds", 5001, "Your flat bet allows at most $50 on Pass Odds."),
        ("come_odds_4", 500, "Come Odds 4 go behind a bet on Come Point 4."),
        ("come_4", 500, "bet on Come while the point is on."),
        ("field", 100_000, "That costs $1,000, and you have $990."),
    ],
)
def test_a_refusal_says_what_would_be_accepted(spot, cents, sentence):
    table = bet(new_table(), pass_=1000)
    throw(table, 6)
    with pytest.raises(InvalidBet) as refused:
        bet(table, **{spot: cents})
    assert str(refused.value).endswith(sentence)
