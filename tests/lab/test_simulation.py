"""The statistics of a run, against exact answers and the standard library."""

import statistics
from collections import Counter
from dataclasses import replace
from functools import cache

import plotly.graph_objects as go
import pytest

from crapsgame.engine import PRESETS, Limits
from crapsgame.engine.money import points
from crapsgame.lab import sentences, simulation
from crapsgame.lab.fast import sessions
from crapsgame.lab.fast.dice import throws_at
from crapsgame.lab.progress import unwatched
from crapsgame.lab.report import comparison_report, rounds_report
from crapsgame.lab.rounds import play_rounds
from crapsgame.lab.setup import Setup
from crapsgame.lab.simulation import simulate
from crapsgame.lab.statistics import t_95, wilson
from crapsgame.lab.strategies import built_in, built_ins
from crapsgame.lab.tasks import report_on_sessions
from tests.support.strategies import strategy


def run(each, **keywords):
    each = built_in(each) if isinstance(each, str) else each
    return simulate([each], Setup(**{"seed": 1, "sessions": 1_000} | keywords))[0]


@cache
def lucky_martingale():
    runs = (run("martingale", seed=seed) for seed in range(50))
    return next(each for each in runs if each.mean_net > 0)


def test_the_dice_are_even_and_independent_from_roll_to_roll():
    first, second = (throws_at(1, roll, range(200_000)) for roll in (0, 1))
    counts, each = Counter((first * 36 + second).tolist()), 200_000 / 1296
    chi_square = sum((counts[pair] - each) ** 2 / each for pair in range(1296))
    assert 1_295 - 4 * 51 < chi_square < 1_295 + 4 * 51


def test_a_seed_keeps_its_dice_so_that_old_links_still_reproduce():
    assert throws_at(1, 0, range(6)).tolist() == [0, 27, 28, 23, 34, 34]
    assert play_rounds(1_000, 1).wins == 515


@pytest.mark.parametrize(
    ("name", "edge"),
    [
        ("pass", 7 / 495),
        ("martingale", 7 / 495),
        ("dont-pass", 3 / 220),
        ("place-6-8", 1 / 66),
        ("field", 1 / 36),
    ],
)
def test_the_expected_result_is_the_exact_edge_on_what_was_staked(name, edge):
    summary = run(name, sessions=50)
    assert summary.expected_net == pytest.approx(-edge * summary.mean_staked)


def test_odds_add_to_the_stakes_and_not_to_the_cost():
    flat, backed = (run(name, bankroll_cents=10**7) for name in ("pass", "pass-odds"))
    assert backed.expected_net == flat.expected_net
    assert backed.total_staked > 3 * flat.total_staked


def test_every_average_agrees_with_its_expected_result():
    setup = Setup(seed=2, sessions=10_000, rolls=20, bankroll_cents=30_000)
    for summary in simulate(built_ins(), setup):
        assert abs(summary.mean_net - summary.expected_net) < 4 * summary.deviation / 100


def test_playing_out_keeps_pass_from_looking_better_than_dont_pass():
    """At face value, after one roll, pass would be up 11 cents a dollar and don't pass down 14."""
    setup = Setup(seed=3, sessions=200_000, rolls=1, unit_cents=1_000)
    right, wrong = simulate([built_in("pass"), built_in("dont-pass")], setup)
    assert right.mean_net == pytest.approx(-14.14, abs=7)
    assert wrong.mean_net == pytest.approx(-13.64, abs=7)
    assert right.rolls / setup.sessions == pytest.approx(557 / 165, abs=0.03)


def test_the_risk_of_ruin_is_the_gamblers_ruin():
    summary = run("pass", sessions=20_000, rolls=5_000, bankroll_cents=3_000, stop_win_cents=2_000)
    against = 251 / 244
    assert summary.risk_of_ruin == pytest.approx(1 - (against**3 - 1) / (against**5 - 1), abs=0.012)
    assert summary.ahead + summary.ruined == summary.sessions


def test_the_summary_is_that_of_the_sessions_across_batches(monkeypatch):
    monkeypatch.setattr(sessions, "BATCH_SESSIONS", 80)
    setup = Setup(seed=4, sessions=200, rolls=30, bankroll_cents=20_000)
    batches = list(sessions.play_batches(built_in("iron-cross"), setup))
    nets = [net for batch in batches for net in batch.net.tolist()]
    (summary,) = simulate([built_in("iron-cross")], setup)
    assert summary.mean_net == pytest.approx(statistics.mean(nets))
    reach = 1.97196 * statistics.stdev(nets) / 200**0.5
    assert summary.mean_interval.high - summary.mean_net == pytest.approx(reach, rel=1e-4)
    assert summary.convergence.intervals[-1] == pytest.approx(summary.mean_interval)
    assert summary.convergence.means[2] == pytest.approx(statistics.mean(nets[:3]))
    assert list(summary.percentiles.values()) == [sorted(nets)[i] for i in (9, 49, 99, 149, 189)]
    assert summary.ahead == sum(net > 0 for net in nets)
    assert summary.ruined == sum(net < -19_500 for net in nets) > 0
    assert summary.rolls == sum(batch.rolls.sum() for batch in batches)
    assert summary.fan.sessions == 80
    for (low, high), count in zip(summary.histogram.spans, summary.histogram.counts, strict=True):
        assert count == sum(low <= net <= high for net in nets)
        assert not low <= 0 < high
    assert sum(summary.histogram.counts) == 200


def test_intervals_match_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert [t_95(n) for n in (1, 6, 30, 10**6)] == pytest.approx(
        [12.706, 2.447, 2.042, 1.96], abs=6e-4
    )


def test_the_interval_of_rounds_covers_the_exact_chance_nineteen_times_in_twenty():
    covered = sum(play_rounds(20, seed).interval.covers(244 / 495) for seed in range(200))
    assert 181 <= covered <= 199
    assert play_rounds(3_000_000, 1).estimate == pytest.approx(244 / 495, abs=0.001)


def test_a_profit_by_luck_is_called_luck():
    summary = lucky_martingale()
    headline, *rest = sentences.about_comparison([summary])
    assert headline == "Martingale loses in the long run."
    assert "Martingale made a profit on these dice, but that was luck." in rest
    assert "That profit is luck" in " ".join(sentences.about_strategy(summary))
    assert "$" not in " ".join(sentences.about_strategy(summary, points))


def test_rules_that_favour_the_player_are_said_to():
    late = strategy({"spots": "dont_pass", "when_point": [4, 10]})
    summary = run(late, sessions=50, rules=PRESETS["textbook"])
    assert summary.edge == pytest.approx(-1 / 3)
    assert sentences.about_comparison([summary])[0].endswith("Test gains in the long run.")


@pytest.mark.parametrize(
    ("name", "keywords", "sentence"),
    [
        ("dont-pass", {"rules": PRESETS["crapless"]}, "doesn't offer Don't Pass Line"),
        ("pass-odds", {"limits": Limits(odds=0)}, "doesn't offer Odds"),
        ("pass", {"bankroll_cents": 499}, "The bankroll is too small"),
        ("pass", {"unit_cents": 100}, "below the table's minimum, so bets were raised to $5"),
        ("martingale", {}, "more than the maximum, and is then held to $1,000 on Pass Line."),
        ("inside", {}, "$10 on each of Place 5 and Place 9; $12 on each of Place 6 and Place 8."),
        ("hammerlock", {}, "Pass Line; $24 on each of Place 6 and Place 8."),
        ("cancellation", {}, "its bets start at $50 on Pass Line."),
    ],
)
def test_a_bet_that_could_not_be_made_as_asked_is_not_passed_over_in_silence(
    name, keywords, sentence
):
    setup = Setup(seed=1, sessions=5, **keywords)
    report = report_on_sessions([built_in(name)], setup, unwatched)
    assert sentence in " ".join([*report.sentences, *report.sections[0].sentences])


def test_a_few_in_many_are_not_rounded_away():
    shares = [sentences.share(part, 100_000) for part in (0, 1, 12_345, 99_999, 100_000)]
    assert shares == ["0%", "under 0.1%", "12.3%", "over 99.9%", "100%"]


@pytest.mark.parametrize("count", [1, 2, 150])
def test_every_chart_is_one_that_plotly_accepts(count):
    setup = Setup(seed=1, sessions=count, rolls=count)
    summaries = [replace(simulate([built_in("field")], setup)[0], title="<b>%{x}")]
    comparison = comparison_report([built_in("field")], summaries, setup)
    for report in (comparison, rounds_report(play_rounds(count, 1))):
        for chart in report.all_charts:
            assert go.Figure(chart.figure).data
            assert "<b>" not in str(chart.figure) and "%{" not in str(chart.figure)


@pytest.mark.parametrize(
    ("keywords", "table"),
    [
        ({}, "Casino rules, with bets from $5 to $1,000 and 3-4-5× odds."),
        (
            {
                "rules": replace(PRESETS["casino"], field_12=2),
                "limits": Limits(minimum=25, maximum=None, odds=0),
            },
            "Changed house rules, with bets from $0.25 up and no odds.",
        ),
    ],
)
def test_a_result_names_the_table_that_it_was_played_at(keywords, table):
    report = report_on_sessions(
        [built_in("pass")], Setup(seed=1, sessions=2, **keywords), unwatched
    )
    assert table in report.conditions
    assert "maximum" not in " ".join(report.sections[0].sentences)


@pytest.mark.parametrize("each", built_ins(), ids=lambda each: each.name)
def test_sessions_give_the_same_summary_one_by_one_and_played_once(each, monkeypatch):
    setup = Setup(seed=3, sessions=20, rolls=25, bankroll_cents=15_000)
    (usual,) = simulate([each], setup)
    (once,) = simulate([each], setup, need=False)
    monkeypatch.setattr(simulation, "MOST_ONE_BY_ONE", 20)
    (plain,) = simulate([each], setup)
    # The usual way also counts the bets that an endless bankroll would have made.
    assert once == plain == replace(usual, surviving_bankroll=None, unplayed=plain.unplayed)


@pytest.mark.parametrize("name", ["pass", "martingale", "hammerlock", "three-point-molly"])
@pytest.mark.parametrize("bankroll_cents", [15_000, 1_000_000])
def test_a_class_gets_the_same_figures_whether_or_not_rolls_are_looked_up(
    name, bankroll_cents, monkeypatch
):
    setup = Setup(seed=3, sessions=sessions.FEWEST_LOOKED_UP, bankroll_cents=bankroll_cents)
    monkeypatch.setattr(sessions, "SHARE_FOR_SITUATIONS", 1)  # enough for come bets
    (looked_up,) = simulate([built_in(name)], setup, need=False)
    monkeypatch.setattr(sessions, "MOST_SITUATIONS", 0)
    assert [looked_up] == simulate([built_in(name)], setup, need=False)
    assert looked_up.surviving_bankroll is None
