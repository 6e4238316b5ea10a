import csv
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import pytest

from crapsgame.engine import PRESETS, Bet, CrapsGame, Limits, Outcome, Throw
from crapsgame.engine.describe import CENTRE_PAYOUTS
from crapsgame.engine.dice import ALL_THROWS, DISTINCT_THROWS
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState
from crapsgame.lab.exact import EVEN_STAKE, expected_net, player_advantages, spot_odds
from crapsgame.lab.exact_rounds import edge_with_odds, hand_length, round_length
from crapsgame.lab.exact_sheet import headline_figures, sections
from tests.support.hands import new_table

CASINO, TEXTBOOK, CRAPLESS = PRESETS["casino"], PRESETS["textbook"], PRESETS["crapless"]
FIGURES = list(csv.DictReader((Path(__file__).parents[1] / "data/figures.csv").read_text().split()))
named = Outcome.named


@pytest.mark.parametrize("row", FIGURES, ids=lambda row: f"{row['preset']}-{row['spot']}")
def test_house_edges_equal_the_known_figures(row):
    assert spot_odds(PRESETS[row["preset"]], named(row["spot"])).house_edge == F(row["house_edge"])


def test_the_line_has_its_known_figures():
    line, dont = spot_odds(CASINO, named("pass")), spot_odds(CASINO, named("dont_pass"))
    assert (line.win, line.lose, line.push) == (F(244, 495), F(251, 495), 0)
    assert (dont.win, dont.lose, dont.push) == (F(949, 1980), F(244, 495), F(1, 36))
    assert line.rolls == round_length(CASINO) == F(557, 165)
    assert line.edge_per_roll == F(7, 1671)
    assert hand_length(CASINO) == F(1671, 196)
    assert edge_with_odds(CASINO, "3-4-5") == F(7, 1870)
    assert edge_with_odds(CASINO, "3-4-5", dont=True) == F(3, 1100)
    assert edge_with_odds(CASINO, 0) == line.house_edge


@pytest.mark.parametrize(
    ("rules", "spot", "variance"),
    [
        (CASINO, "pass", 1 - F(7, 495) ** 2),
        (CASINO, "any_7", F(16 + 5, 6) - F(1, 6) ** 2),
        (CASINO, "come_odds_4", 2),
        (TEXTBOOK, "buy_4", F(2, 9) * F(60, 21) ** 2),
    ],
)
def test_variances_equal_those_worked_by_hand(rules, spot, variance):
    odds = spot_odds(rules, named(spot))
    assert odds.variance == variance
    assert odds.standard_deviation**2 == pytest.approx(float(variance))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_chances_sum_to_one_and_odds_bets_are_fair(rules):
    for outcome in CrapsGame(rules).offered_outcomes():
        odds = spot_odds(rules, outcome)
        assert odds.win + odds.lose + odds.push == 1
        assert (odds.house_edge == 0) == bool(outcome.flat)


UNUSUAL = replace(
    CASINO,
    commission="up_front",
    off_on_come_out=frozenset(),
    bar=2,
    field_2=4,
    field_12=1,
    fire_pays=(10, 200, 2000),
    small_tall_pays=34,
    all_pays=175,
    **dict.fromkeys(CENTRE_PAYOUTS, 11),
)


@pytest.mark.parametrize("rules", [UNUSUAL, replace(CRAPLESS, off_on_come_out=frozenset())])
@pytest.mark.parametrize(
    "state", [GameState(6, True, frozenset({4, 5, 8, 9}), frozenset({2, 3, 4, 6, 8, 9, 10, 11}))]
)
def test_a_bets_worth_is_the_mean_of_what_a_real_table_makes_of_it(rules, state):
    """This would fail for a spot whose `watches` or `paid_by` left something out."""
    for outcome in CrapsGame(rules).offered_outcomes():
        worth = 0
        for throw in ALL_THROWS:
            table = new_table()
            table.game = CrapsGame(rules, state)
            up_front = rules.commission == "up_front"
            flat = [Bet(1, OUTCOMES[outcome.flat])] if outcome.flat else []
            bets = [Bet(EVEN_STAKE, outcome, commission_up_front=up_front), *flat]
            table.seat(None, 0, stay_up=False, bets=bets)
            result = table.throw(throw)[0]
            worth += F(result.net, EVEN_STAKE)
            if result.stays:
                worth += expected_net(rules, result.bet.outcome, table.game.state)
        assert expected_net(rules, outcome, state) == worth / 36, outcome


def test_no_bet_depends_on_which_die_shows_which_face():
    game = CrapsGame(CASINO, GameState(6))
    for outcome in OUTCOMES.values():
        for throw in DISTINCT_THROWS:
            assert game.decide(outcome, throw) == game.decide(outcome, Throw(throw.d2, throw.d1))


def test_expected_net_is_per_cent_of_stake_and_follows_the_point():
    assert expected_net(TEXTBOOK, named("buy_4")) == F(-1, 20)
    assert expected_net(CASINO, named("pass"), GameState(4)) == F(-1, 3)


@pytest.mark.parametrize(
    ("rules", "spots"),
    [
        (CASINO, []),
        (CRAPLESS, []),
        (replace(CASINO, late_bets="put", field_2=3), []),
        (replace(CASINO, field_12=5), ["field"]),
        (replace(CASINO, small_tall_pays=37), ["small", "tall"]),
        (replace(PRESETS["beginner"], late_bets="any", all_pays=999), ["dont_pass"]),
        (TEXTBOOK, ["dont_pass", *(f"dont_come_{n}" for n in (4, 5, 6, 8, 9, 10))]),
    ],
)
def test_only_bets_that_can_be_made_count_as_favouring_the_player(rules, spots):
    assert [advantage.outcome.spot for advantage in player_advantages(rules)] == spots


def test_an_advantage_says_when_and_how_much():
    assert player_advantages(TEXTBOOK)[0].sentence == (
        "Don't Pass Line, made once the point is set, favours the player "
        "by 9.09% to 33.33% of the stake."
    )


@pytest.mark.parametrize(
    ("late_bets", "note"),
    [
        ("none", "These are not bets on offer"),
        ("put", "Don't come points are not bets on offer"),
        ("any", "takes bets straight on these spots"),
    ],
)
def test_the_sheet_says_whether_a_come_point_can_be_bet(late_bets, note):
    assert note in sections(replace(CASINO, late_bets=late_bets), Limits())[-1].note


def test_the_sheet_merges_spots_that_play_alike_and_drops_what_is_not_offered():
    beginner, limits = PRESETS["beginner"], Limits(odds=0)
    assert [[row.name for row in section.rows] for section in sections(beginner, limits)] == [
        ["Pass Line", "Don't Pass Line"],
        ["Place 6 or 8", "Place 5 or 9", "Place 4 or 10"],
        ["Field"],
    ]
    assert [figure.text for figure in headline_figures(beginner, limits)] == [
        "49.29%",
        "3.38",
        "8.53",
    ]


def test_side_bets_that_share_a_solved_chain_are_each_paid_their_own_way():
    usual = PRESETS["casino"]
    richer = replace(usual, fire_pays=(30, 300, 2000), small_tall_pays=40, all_pays=200)
    for spot, pays in (("small", 40), ("all", 200)):
        before, after = (spot_odds(rules, OUTCOMES[spot]) for rules in (usual, richer))
        assert after.win == before.win and after.house_edge == 1 - (pays + 1) * after.win
    flat = spot_odds(replace(usual, fire_pays=(50, 50, 50)), OUTCOMES["fire"])
    assert flat.win == spot_odds(richer, OUTCOMES["fire"]).win
    assert flat.house_edge == 1 - 51 * flat.win
