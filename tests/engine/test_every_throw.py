"""Every spot, at every point, on all 36 throws, against a second statement of the rules."""

from dataclasses import replace
from itertools import combinations, product

import pytest

from crapsgame.engine import PRESETS, Bet, CrapsGame, CrapsTable, Limits, Outcome, Throw
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState
from tests.support.dealer import BOX, KINDS, Dealer
from tests.support.hands import refusal, stakes

DICE = list(product(range(1, 7), repeat=2))
HOUSES = PRESETS | {
    "unusual": replace(
        PRESETS["casino"],
        bar=2,
        late_bets="put",
        commission="up_front",
        off_on_come_out={"lay"},
        field_2=3,
        field_12=2,
        fire_pays=(10, 200, 2000),
        small_tall_pays=34,
        all_pays=175,
    )
}
POINTS = [(name, point) for name, rules in HOUSES.items() for point in (0, *rules.point_numbers)]


def side_by_side(rules, state, bets, *, stay_up=True, call=None):
    limits, up_front = Limits(), rules.commission == "up_front"
    calls = {
        spot: call for spot in bets if KINDS[spot] in ("place", "buy", "lay", "big", "hard", "odds")
    }
    table = CrapsTable(CrapsGame(rules, state), limits)
    standing = [
        Bet(
            cents,
            OUTCOMES[spot],
            call=calls.get(spot),
            odds_cap=limits.odds,
            commission_up_front=up_front,
        )
        for spot, cents in bets.items()
    ]
    table.seat(None, 500_000, stay_up=stay_up, bets=standing)
    dealer = Dealer(rules, limits, 500_000, stay_up)
    dealer.bets, dealer.calls, dealer.caps = dict(bets), calls, dict.fromkeys(bets, limits.odds)
    dealer.point, dealer.hand_begun = state.point, state.hand_begun
    dealer.made, dealer.seen = set(state.points_made), set(state.totals_seen)
    return table, dealer


def at(point):
    return GameState(point, True, frozenset(), frozenset({point})) if point else GameState()


def assert_throws_agree(rules, state, bets, dice=DICE, **seat):
    for faces in dice:
        table, dealer = side_by_side(rules, state, bets, **seat)
        table.throw(Throw(*faces))
        dealer.throw(*faces)
        assert (table.bankroll(), stakes(table), table.game.point) == (
            dealer.bankroll,
            dealer.bets,
            dealer.point,
        ), (bets, state, faces)


def standing_layouts(rules, point):
    """Each spot alone, or odds with their flat bet. The stakes divide by nothing, so pays round."""
    for spot in filter(Dealer(rules, Limits(), 0).offers, KINDS):
        if point or spot not in ("come", "dont_come", "pass_odds", "dont_pass_odds"):
            yield {spot.replace("_odds", ""): 1013} | {spot: 1999}


def test_the_engine_has_the_rulebooks_spots_and_no_others():
    assert {spot: outcome.kind for spot, outcome in OUTCOMES.items()} == KINDS


@pytest.mark.parametrize(("house", "point"), POINTS)
def test_each_spot_alone_is_settled_as_the_rulebook_says(house, point):
    for layout in standing_layouts(HOUSES[house], point):
        assert_throws_agree(HOUSES[house], at(point), layout)


@pytest.mark.parametrize(("house", "point"), POINTS)
def test_all_spots_at_once_are_settled_however_they_are_called(house, point):
    layouts = standing_layouts(HOUSES[house], point)
    everything = {spot: cents for layout in layouts for spot, cents in layout.items()}
    for stay_up, call in ((False, None), (True, True), (True, False)):
        assert_throws_agree(HOUSES[house], at(point), everything, stay_up=stay_up, call=call)


@pytest.mark.parametrize(("house", "point"), POINTS)
def test_each_spot_takes_and_returns_chips_as_the_rulebook_says(house, point):
    for spot in KINDS:
        outcome = Outcome.named(spot)
        flat = {spot.replace("_odds", ""): 1000} if KINDS[spot] == "odds" else {}
        for standing, cents in product(({}, flat), (0, 99, 499, 500, 3001, 6001, 10_001, 150_001)):
            table, dealer = side_by_side(HOUSES[house], at(point), standing)
            assert refusal(table.place_bet, Bet(cents, outcome)) == dealer.bet(spot, cents), spot
            assert refusal(table.call, outcome, False) == dealer.call(spot, False), spot
            assert refusal(table.take_down, outcome, 1) == dealer.take_down(spot, 1), spot
            assert (table.bankroll(), stakes(table)) == (dealer.bankroll, dealer.bets), spot


def subsets(items, sizes):
    return [frozenset(chosen) for size in sizes for chosen in combinations(items, size)]


ONE_OF_EACH_TOTAL = list({sum(faces): faces for faces in DICE}.values())


def test_fire_is_settled_whichever_points_have_been_made():
    for made, point in product(subsets(BOX, range(6)), (0, *BOX)):
        state = GameState(point, True, made)
        assert_throws_agree(HOUSES["unusual"], state, {"fire": 101}, ONE_OF_EACH_TOTAL)


def test_small_tall_and_all_are_settled_on_their_last_number():
    totals = {"small": range(2, 7), "tall": range(8, 13), "all": (*range(2, 7), *range(8, 13))}
    for spot, wanted in totals.items():
        for seen in subsets(wanted, (len(wanted) - 2, len(wanted) - 1)):
            state = GameState(0, True, frozenset(), seen)
            assert_throws_agree(HOUSES["unusual"], state, {spot: 101}, ONE_OF_EACH_TOTAL)
