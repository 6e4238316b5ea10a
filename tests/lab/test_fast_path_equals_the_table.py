"""One set of rules: NumPy's result is that of the same dice played through CrapsTable."""

import gc
import os
import weakref
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from crapsgame.engine import PRESETS, Limits, Outcome
from crapsgame.engine.dice import ALL_THROWS
from crapsgame.engine.limits import NO_LIMITS
from crapsgame.engine.rules import CHOICES
from crapsgame.lab.fast import sessions
from crapsgame.lab.fast.dice import session_dice, throws_at
from crapsgame.lab.fast.sessions import play_batches
from crapsgame.lab.fast.tables import track_for
from crapsgame.lab.plain_session import play_session
from crapsgame.lab.setup import Setup
from crapsgame.lab.strategies import built_in, built_ins
from crapsgame.lab.strategies.values import BETTABLE
from tests.support.strategies import generated, generated_2, strategy

ROUNDINGS = CHOICES["commission_rounding"]
GENERATED = int(os.environ.get("CRAPS_GENERATED_STRATEGIES", "30"))
TABLES = {
    "roomy": {},
    "tight": {
        "limits": Limits(minimum=700, maximum=2_300, prop_maximum=900, odds=2, limit=5_100),
        "unit_cents": 613,
    },
    "short": {"bankroll_cents": 4_321, "unit_cents": 750},
    "no limits": {"limits": NO_LIMITS, "unit_cents": 33, "stop_loss_cents": 60_000},
    "no odds": {"limits": Limits(odds=0, minimum=25), "unit_cents": 77, "stop_win_cents": 900},
}


@cache
def roll_of(seed, roll, size):
    return throws_at(seed, roll, range(size))


def dice_of(setup, index):
    return (ALL_THROWS[roll_of(setup.seed, roll, setup.sessions)[index]] for roll in count())


def assert_equal(strategy, setup):
    """Played by a Batch alone, and by looking up situations while they are few enough."""
    plains = [play_session(strategy, setup, dice_of(setup, i)) for i in range(setup.sessions)]
    for most in (0, 150):
        with patch.multiple(sessions, SHARE_FOR_SITUATIONS=1e6, MOST_SITUATIONS=most):
            (fast,) = play_batches(strategy, setup)
        for index, plain in enumerate(plains):
            where = f"session {index} of {setup}, with {most} situations\n{strategy.source}"
            for figure in ("net", "staked", "rolls", "ruined", "drawdown"):
                assert getattr(fast, figure)[index] == getattr(plain, figure), f"{figure}: {where}"
            assert fast.expected[index] == pytest.approx(plain.expected, abs=1e-3), where
            assert fast.bet_on >= plain.bet_on, where
            for roll, nets in fast.net_after.items():
                worth = plain.worth[min(roll, plain.rolls)]
                assert setup.bankroll_cents + nets[index] == worth, where
    return fast


@pytest.mark.parametrize(
    ("each", "preset"),
    [
        pytest.param(
            each,
            preset,
            id=f"{each.name}-{preset}",
            marks=[pytest.mark.slow] if each.format == 2 and preset != "casino" else [],
        )
        for each in built_ins()
        for preset in PRESETS
    ],
)
def test_every_built_in_under_every_preset(each, preset):
    for seed, table in enumerate(("roomy", "tight", "short")):
        setup = Setup(seed=seed, sessions=5, rolls=50, rules=PRESETS[preset], **TABLES[table])
        assert_equal(each, setup)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_generated_strategies_under_every_preset(preset):
    random, staked = Random(preset), 0
    for seed in range(GENERATED):
        table = random.choice(list(TABLES.values()))
        setup = Setup(seed=seed, sessions=5, rolls=50, rules=PRESETS[preset], **table)
        staked += assert_equal(generated(random), setup).staked.any()
    assert staked > GENERATED / 3


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_generated_format_2_strategies_under_every_preset(preset):
    random, staked = Random(f"2 {preset}"), 0
    for seed in range(GENERATED):
        table = random.choice(list(TABLES.values()))
        length = random.choice([{"rolls": 40}, {"shooters": 4}])
        rules = replace(PRESETS[preset], commission_rounding=random.choice(ROUNDINGS))
        setup = Setup(seed=seed, sessions=4, rules=rules, **table, **length)
        staked += assert_equal(generated_2(random), setup).staked.any()
    assert staked > GENERATED / 3


@pytest.mark.parametrize("name", ["martingale", "hammerlock", "oscars-grind", "place-6-8-two-come"])
def test_the_bankroll_that_a_session_needs_is_the_least_that_changes_nothing(name):
    each, setup = built_in(name), Setup(seed=5, sessions=6, rolls=40, bankroll_cents=10**9)
    for index, needed in enumerate(assert_equal(each, setup).needed.tolist()):
        rich, enough, short = (
            play_session(
                each, replace(setup, bankroll_cents=cents), dice_of(setup, index), traced=True
            )
            for cents in (10**9, needed, needed - 1)
        )
        assert [t.bets for t in enough.turns] == [t.bets for t in rich.turns] and not enough.ruined
        moves = [move for turn in short.turns for move in turn.moves]
        assert short.ruined or any(move.misfit == "bankroll" for move in moves)


@pytest.mark.parametrize("rounding", ROUNDINGS)
@pytest.mark.parametrize("commission", ["on_win", "up_front"])
def test_buys_and_lays_with_little_to_spare(commission, rounding):
    rules = replace(PRESETS["casino"], commission=commission, commission_rounding=rounding)
    each = strategy({"spots": ["buy_4", "lay_9", "buy_6"], "units": [2.7, 4]}, winners_stay_up=True)
    for limits in (Limits(), Limits(limit=7_000)):
        setup = Setup(
            seed=6, sessions=6, rolls=40, bankroll_cents=9_000, rules=rules, limits=limits
        )
        assert assert_equal(each, setup).staked.all()


@pytest.mark.parametrize("commission", ["on_win", "up_front"])
@pytest.mark.slow
def test_every_spot_at_a_stake_that_rounds(commission):
    rules = replace(PRESETS["casino"], commission=commission, bar=2)
    limits = Limits(maximum=1_237, prop_maximum=1_237)
    spots = list(BETTABLE)
    for first in range(0, len(spots), 20):
        each = strategy({"spots": spots[first : first + 20], "units": 9})
        setup = Setup(
            seed=first, sessions=4, rolls=60, bankroll_cents=10**7, rules=rules, limits=limits
        )
        assert assert_equal(each, setup).staked.all()


@pytest.mark.parametrize("odds", ["max", 2.5, "1 + bets on odds"])
@pytest.mark.parametrize("limit", [None, 11_000])
def test_come_numbers_that_wait_for_odds_are_backed_in_turn(odds, limit):
    each = strategy({"spots": ["come", "dont_come"], "odds": odds}, {"spots": "field"}, format=2)
    setup = Setup(seed=8, sessions=25, rolls=40, bankroll_cents=12_000, limits=Limits(limit=limit))
    assert assert_equal(each, setup).staked.all()


@pytest.mark.parametrize("rounding", ["cent", "dollar_up"])
def test_every_sort_of_bet_is_settled_by_the_same_throw(rounding):
    each = strategy(
        {"spots": ["fire", "buy_4"], "units": [1, 2.7]},
        {"spots": ["come", "pass"], "units": [1, 2], "odds": 2, "odds_on_come_out": "off"},
        {"spots": ["lay_9", "hard_6"], "when_point": [4, 6, 8], "otherwise": "call_off"},
        {"spots": ["small", "horn"], "cancellation": [0.4, 0.8]},
        winners_stay_up=True,
    )
    rules = replace(PRESETS["casino"], commission="up_front", commission_rounding=rounding)
    assert assert_equal(each, Setup(seed=9, sessions=8, rolls=50, rules=rules)).staked.all()


@pytest.mark.parametrize("spot", ["pass", "fire", "all"])
def test_a_track_follows_the_engine_with_every_throw(spot):
    rules, outcome = PRESETS["casino"], Outcome.named(spot)
    track = track_for(rules, outcome)
    for number in Random(spot).choices(range(len(track.games)), k=40):
        for index, throw in enumerate(ALL_THROWS):
            after = track.games[number].state.after(rules, throw)
            found = track.games[track.following[number * len(ALL_THROWS) + index]].state
            assert (found.point, found.hand_begun) == (after.point, after.hand_begun)
            assert outcome.view_of(found) == outcome.view_of(after)


def test_a_strategy_plays_the_same_after_many_other_house_rules_have_been_tried():
    rules = replace(PRESETS["casino"], field_12=7)
    setup = Setup(seed=4, sessions=3, rolls=60, rules=rules)
    assert_equal(strategy({"spots": ["place_6"]}), setup)
    first_track = weakref.ref(track_for(rules))
    for pays in range(3, 103):
        track_for(replace(rules, field_2=pays))
    bets = {"spots": ["place_6", "place_8"], "when_point": [4, 5], "otherwise": "call_off"}
    assert assert_equal(strategy(bets), setup).staked.any()
    gc.collect()
    assert first_track() is None


def test_side_bets_that_win():
    each = strategy({"spots": ["fire", "small", "tall", "all"]})
    fast = assert_equal(each, Setup(seed=1, sessions=40, rolls=150, bankroll_cents=10**7))
    assert fast.net.max() > 100_000


def test_a_cancellation_line_that_fills_up():
    each = strategy({"spots": ["twelve"], "cancellation": [0.01]})
    setup = Setup(seed=2, sessions=8, rolls=200, bankroll_cents=10**9, limits=NO_LIMITS)
    assert_equal(each, setup)


def test_the_largest_stakes_and_payouts_do_not_overflow():
    each = strategy({"spots": ["field", "pass"], "units": 1_000_000, "odds": "max"})
    rules = replace(PRESETS["casino"], field_2=10_000, field_12=10_000)
    setup = Setup(
        seed=3,
        sessions=4,
        rolls=300,
        bankroll_cents=10**11,
        unit_cents=10**8,
        rules=rules,
        limits=NO_LIMITS,
    )
    assert assert_equal(each, setup).net.max() > 10**14


def test_a_session_has_the_same_dice_whatever_the_batches(monkeypatch):
    molly, setup = built_in("three-point-molly"), Setup(seed=4, sessions=10, rolls=30)
    whole = next(play_batches(molly, setup)).net.tolist()
    monkeypatch.setattr(sessions, "BATCH_SESSIONS", 3)
    batches = play_batches(molly, replace(setup, sessions=8))
    assert [batch.net.tolist() for batch in batches] == [whole[:3], whole[3:6], whole[6:8]]
    assert play_session(molly, setup, session_dice(4, session=9)).net == whole[9]
