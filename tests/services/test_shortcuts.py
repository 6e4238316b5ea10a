"""Shortcuts and refills at a live table."""

import pytest

from crapsgame.models import Bankroll, Casino, PlayerResult, Transfer
from tests.support.players import Sitter, configure, open_table


@pytest.fixture
def ann():
    return Sitter(open_table(), "Ann")


def ask(sitter, name, **keys):
    return sitter.do("shortcut", name=name, **keys)


def test_undo_goes_back_one_action_at_a_time_as_far_as_the_last_throw(ann):
    ann.bet("pass", 500)
    ann.throw(2, 2)
    ask(ann, "inside", cents=500)
    ask(ann, "all_off")
    assert ask(ann, "clear")["bets"] == {"pass": 500}
    assert ask(ann, "undo")["off"] == ["place_5", "place_6", "place_8", "place_9"]
    assert ask(ann, "undo")["calls"] == {}
    me = ask(ann, "undo")
    assert (me["bets"], me["bankroll"], me["can_undo"]) == ({"pass": 500}, 99_500, False)
    assert ann.attempt("shortcut", name="undo") == "nothing_to_do"


def test_repeat_puts_back_what_is_open_now(ann):
    ann.bet("pass", 1000)
    ann.throw(2, 2)
    assert ask(ann, "max_odds")["bets"]["pass_odds"] == 3000
    ann.bet("place_6", 1200)
    ann.throw(2, 3)
    ann.throw(3, 4)
    ann.bet("field", 500)
    assert ask(ann, "repeat")["bets"] == {"field": 500, "pass": 1000, "place_6": 1200}


def test_an_uneven_stake_is_offered_the_proper_one(ann):
    assert ann.bet("place_6", 1000)["uneven"] == {"place_6": 1200}
    assert ask(ann, "proper", spot="place_6")["uneven"] == {}
    assert ask(ann, "press", spot="place_6")["bets"] == {"place_6": 2400}
    assert ask(ann, "halve", spot="place_6")["bets"] == {"place_6": 1200}


def test_a_shortcut_that_cannot_be_paid_for_places_nothing(ann):
    assert ann.attempt("shortcut", name="across", cents=20_000) == "not_enough_chips"
    assert ann.bets == {}


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"name": "press"}, "malformed"),
        ({"name": "press", "spot": "moon"}, "unknown_spot"),
        ({"name": "press", "spot": "field"}, "no_such_bet"),
        ({"name": "inside", "cents": "5"}, "bad_amount"),
        ({"name": "max_odds"}, "nothing_to_do"),
    ],
)
def test_a_shortcut_says_what_it_lacks(ann, keys, code):
    assert ann.attempt("shortcut", **keys) == code


def test_a_refill_is_for_the_broke_and_is_booked_apart_from_winnings(ann):
    ann.bet("pass", 99_600)
    assert ann.attempt("refill") == "no_refill"
    assert ann.throw(1, 1)["can_refill"]
    assert ann.do("refill")["bankroll"] == 100_400
    refill = Transfer.objects.latest("id")
    assert (refill.source, refill.reason, refill.cents) == ("cage", "refill", 100_000)
    assert Bankroll.objects.get().issued_cents == 200_000
    assert ann.attempt("refill") == "no_refill"


def test_chips_parked_at_another_table_count_against_a_refill(ann):
    elsewhere = Sitter(open_table(), player=ann.player)
    elsewhere.bet("place_6", 100_000)
    assert ann.attempt("refill") == "no_refill"


def test_a_casino_can_switch_refills_off(ann):
    Casino.objects.create(id=1, refills=False)
    configure(ann.table, minimum=200_000, maximum=None)
    assert ann.attempt("refill") == "no_refill"


def expected():
    return sum(PlayerResult.objects.values_list("expected_cents", flat=True))


def test_each_decided_bet_is_booked_at_its_exact_expectation(ann):
    ann.bet("pass", 4950)
    ann.throw(3, 3)
    ann.bet("come", 4950)
    ann.bet("place_8", 6600)
    ann.throw(4, 4)
    assert expected() == pytest.approx(-100)
    ann.do("take_down", spot="place_8")
    ann.throw(3, 3)
    ann.throw(4, 4)
    assert expected() == pytest.approx(-100 - 70 - 70)


def test_taking_down_a_dont_bet_books_the_advantage_given_up(ann):
    ann.bet("dont_pass", 6600)
    ann.throw(2, 2)
    ann.do("take_down", spot="dont_pass")
    assert expected() == pytest.approx(-90 - 2200)
