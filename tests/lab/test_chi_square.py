import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from crapsgame.engine import PRESETS
from crapsgame.lab import chi_square
from crapsgame.lab.exact import spot_odds
from crapsgame.lab.loaded_dice import FAIR, LOADINGS
from crapsgame.lab.one_round import PASS_LINE
from crapsgame.lab.round_tree import branches


@pytest.mark.parametrize(
    ("freedom", "statistic", "tail"),
    [
        (1, 3.841, 0.05),
        (2, 9.210, 0.01),
        (5, 11.070, 0.05),
        (10, 18.307, 0.05),
        (10, 29.588, 0.001),
    ],
)
def test_the_tail_agrees_with_printed_tables(freedom, statistic, tail):
    assert chi_square.survival(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_huge_statistic_has_no_tail_and_no_overflow():
    assert chi_square.survival(3e6, 10) == 0


def test_counts_exactly_as_expected_are_not_detected():
    fit = chi_square.goodness_of_fit(
        [10 * (6 - abs(t - 7)) for t in range(2, 13)], FAIR.total_chances
    )
    assert fit.statistic == pytest.approx(0) and fit.p_value == pytest.approx(1)
    assert not fit.detected and not fit.simulated


@pytest.mark.parametrize(("throws", "simulated"), [(179, True), (180, False)])
def test_the_p_value_is_simulated_until_every_total_expects_five(throws, simulated):
    counts = [0] * 5 + [throws] + [0] * 5
    fit = chi_square.goodness_of_fit(counts, FAIR.total_chances)
    assert fit.simulated is simulated and fit.detected


def test_a_simulated_p_value_is_near_the_exact_one_where_the_curve_is_not():
    chances = FAIR.total_chances

    def statistic(cells):
        return sum(chi_square.contributions([cells.count(n) for n in range(11)], chances))

    seen = (0, 10, 5)
    exact = sum(
        chances[a] * chances[b] * chances[c]
        for a, b, c in product(range(11), repeat=3)
        if statistic((a, b, c)) >= statistic(seen) - 1e-9
    )
    fit = chi_square.goodness_of_fit([seen.count(n) for n in range(11)], chances)
    assert fit.p_value == pytest.approx(exact, abs=0.006)
    assert abs(chi_square.survival(fit.statistic, 10) - exact) > 0.012


@pytest.mark.parametrize("name", ["fair", "heavy", "double", "mild"])
def test_the_stated_power_is_what_simulated_classes_get(name):
    loading, source, classes = LOADINGS[name], random.Random(4), 500
    throws = loading.throws_to_detect() or 180
    detected = 0
    for _ in range(classes):
        seen = Counter(source.choices(range(11), loading.total_chances, k=throws))
        counts = [seen[cell] for cell in range(11)]
        detected += chi_square.goodness_of_fit(counts, FAIR.total_chances).detected
    assert detected / classes == pytest.approx(loading.power(throws), abs=0.05)


def test_the_throws_needed_are_the_fewest_that_reach_the_power():
    assert FAIR.throws_to_detect() is None
    for loading in list(LOADINGS.values())[1:]:
        needed = loading.throws_to_detect()
        assert loading.power(needed - 1) < chi_square.POWER <= loading.power(needed)


def test_loaded_dice_land_as_their_weights_say():
    source = random.Random(1)
    throws = [LOADINGS["heavy"].throw(source) for _ in range(8000)]
    assert sum(each.d1 == 6 for each in throws) / 8000 == pytest.approx(3 / 8, abs=0.02)
    assert LOADINGS["heavy"].total_chances[-1] == pytest.approx(9 / 64)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_tree_sums_to_the_exact_chance_under_any_rules(preset):
    tree = branches(PRESETS[preset])
    assert sum(branch.ways for branch in tree) == 36
    assert sum(branch.chance for branch in tree) == spot_odds(PRESETS[preset], PASS_LINE).win


def test_the_tree_has_the_five_branches_of_the_textbooks():
    assert [(b.totals, b.chance) for b in branches(PRESETS["casino"])] == [
        ((7, 11), Fraction(2, 9)),
        ((2, 3, 12), 0),
        ((4, 10), Fraction(1, 18)),
        ((5, 9), Fraction(4, 45)),
        ((6, 8), Fraction(25, 198)),
    ]
