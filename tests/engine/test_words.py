"""What the engine tells a player: results, hints, the outlook, and the rules in words."""

from dataclasses import replace

import pytest

from crapsgame.engine import PRESETS, Limits, Outcome, Throw
from crapsgame.engine.coach import next_step
from crapsgame.engine.describe import (
    CENTRE_PAYOUTS,
    describe,
    limit_lines,
    rule_changes,
    rule_lines,
)
from crapsgame.engine.limits import NO_LIMITS
from crapsgame.engine.money import points
from crapsgame.engine.narration import explain, stick_call
from crapsgame.engine.outlook import outlook
from crapsgame.engine.settings import RULE_KEYS
from crapsgame.engine.words import quoted
from tests.support.hands import bet, new_table, throw

CASINO = PRESETS["casino"]


@pytest.mark.parametrize(
    ("preset", "point", "spot", "cents", "total", "text"),
    [
        ("casino", 4, "place_6", 1200, 6, "Place 6: $12 at 7:6 pays $14"),
        ("casino", 4, "place_6", 500, 6, "Place 6: $5 at 7:6 pays $5.83 (rounded down)"),
        ("casino", 6, "buy_4", 2000, 4, "Buy 4: $20 at 2:1 pays $40, less $1 commission: $39"),
        ("casino", 6, "buy_4", 2000, 7, "Buy 4: $20 lost"),
        ("textbook", 6, "buy_4", 2000, 7, "Buy 4: $20 lost, with its $1 commission"),
        ("casino", 0, "dont_pass", 500, 12, "Don't Pass Line: a push, so $5 stays up"),
        ("casino", 6, "dont_come", 500, 12, "Don't Come Line: a push, so $5 came back"),
        ("casino", 6, "come", 500, 9, "Come Line: $5 travels to the 9"),
        ("casino", 0, "place_6", 600, 7, "Place 6 was off, so $6 neither won nor lost"),
    ],
)
def test_a_result_shows_its_arithmetic(preset, point, spot, cents, total, text):
    [result] = throw(bet(new_table(preset, point=point), **{spot: cents}), total)
    assert (explain(result), result.touched) == (text, True)


def test_a_result_can_be_told_in_points_and_an_idle_bet_is_untouched():
    won, idle = (
        throw(bet(new_table(), any_7=100, lay_4=600), 7)[0],
        throw(bet(new_table(), place_6=600), 5)[0],
    )
    assert explain(won, points) == "Any 7: 1 pt at 4:1 pays 4 pts"
    assert not idle.touched


@pytest.mark.parametrize(
    ("point", "dice", "words"),
    [
        (0, (5, 6), "Yo eleven! Front line winner."),
        (0, (1, 2), "Three, craps. Line away."),
        (0, (4, 4), "Eight, the hard way. The point is 8."),
        (9, (4, 5), "Nine! Winner, pay the line."),
        (9, (2, 4), "Six, easy."),
        (9, (3, 4), "Seven out. Line away."),
    ],
)
def test_the_stickman_calls_the_throw(point, dice, words):
    event = new_table(point=point).game.advance(Throw(*dice))
    assert stick_call(Throw(*dice), event) == words


def test_the_outlook_gives_a_range_where_the_faces_matter():
    table = bet(new_table(point=4), place_6=600, hard_6=100, field=500)
    foreseen = dict(zip(range(2, 13), outlook(table), strict=True))
    assert (foreseen[6], foreseen[7], foreseen[12]) == ((100, 1100), (-1200, -1200), (1500, 1500))


def test_the_outlook_leaves_out_bets_that_are_off():
    assert set(outlook(bet(new_table(), place_6=600))) == {(0, 0)}


def test_the_coach_walks_a_newcomer_through_a_round():
    table = new_table()
    assert next_step(table).spot == "pass"
    assert "7 or 11 wins; 2, 3 or 12 loses" in next_step(bet(table, pass_=500)).text
    throw(table, 6)
    assert next_step(table).spot == "pass_odds"
    assert "You win if 6 comes again" in next_step(bet(table, pass_odds=500)).text


@pytest.mark.parametrize(
    ("spot", "aim"), [("pass_", "6 comes again before a 7"), ("dont_pass", "a 7 comes before 6")]
)
def test_the_coach_says_what_wins_even_while_it_suggests_odds(spot, aim):
    table = bet(new_table(), **{spot: 500})
    throw(table, 6)
    hint = next_step(table)
    assert hint.spot.endswith("pass_odds") and hint.text.startswith(f"You win if {aim}")


@pytest.mark.parametrize(
    ("settings", "spot"),
    [
        ({"offered": ["dont_pass"]}, "dont_pass"),
        ({"offered": ["field"]}, None),
        ({"point": 6}, "come"),
        ({"point": 6, "preset": "beginner"}, None),
    ],
)
def test_the_coach_suggests_only_what_is_open(settings, spot):
    assert next_step(new_table(**settings)).spot == spot


@pytest.mark.parametrize("settings", [{"bankroll": 500}, {"odds": 0}])
def test_the_coach_does_not_suggest_odds_that_cannot_be_had(settings):
    table = bet(new_table(**settings), pass_=500)
    throw(table, 6)
    assert next_step(table).spot is None


@pytest.mark.parametrize(
    ("spot", "pays", "ratio"),
    [
        ("place_6", "7:6.", "7:6"),
        ("come", "1:1.", "1:1"),
        ("field", "1:1 on 3, 4, 9, 10 or 11; 2:1 on 2; 3:1 on 12.", None),
        ("horn", "3:1 on 3 or 11; 27:4 on 2 or 12.", None),
        ("lay_4", "1:2, less 5% of the win, taken when it wins.", "1:2"),
        ("all", "150:1.", "150:1"),
        ("fire", "24:1 for 4 points, 249:1 for 5, 999:1 for 6.", None),
    ],
)
def test_payouts_are_described_from_the_rules(spot, pays, ratio):
    assert describe(CASINO, Outcome.named(spot))[2:] == (pays, ratio)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_spot_is_described_in_whole_sentences(preset):
    game = new_table(preset).game
    for outcome in game.offered_outcomes():
        for sentence in describe(game.rules, outcome)[:3]:
            assert sentence.endswith(".") and len(sentence) > 3 and "{" not in sentence


def test_descriptions_follow_the_house_rules():
    wins = describe(replace(CASINO, bar=2), Outcome.named("dont_pass")).wins
    assert wins.startswith("3 or 12 on the come-out (2 is a push)")
    assert describe(PRESETS["crapless"], Outcome.named("pass")).loses == "A 7 before the point."


def test_the_placard_names_only_what_is_offered():
    beginner = PRESETS["beginner"]
    assert limit_lines(beginner, Limits()) == ["Bets $5 to $1,000", "3-4-5× odds"]
    assert limit_lines(beginner, NO_LIMITS) == ["Bets $0.01 and up", "Unlimited odds"]
    assert rule_lines(beginner)[-1] == "Off on the come-out: place"


OTHERWISE = {
    "offered": frozenset({"pass"}),
    "crapless": True,
    "come_out_bets": "line_only",
    "late_bets": "put",
    "off_on_come_out": frozenset(),
    "commission": "up_front",
    "field_2": 3,
    "field_12": 2,
    "bar": 2,
    "fire_pays": (10, 200, 2000),
    "small_tall_pays": 34,
    "all_pays": 175,
    **dict.fromkeys(CENTRE_PAYOUTS, 11),
    "commission_rounding": "dollar_up",
}


@pytest.mark.parametrize("key", RULE_KEYS)
def test_a_change_of_any_house_rule_is_told_both_ways(key):
    old = replace(CASINO, offered={"pass"}) if key in ("crapless", "come_out_bets") else CASINO
    new = replace(old, **{key: OTHERWISE[key]})
    assert rule_changes(old, new) and rule_changes(new, old)
    assert rule_changes(new, new) == []


def test_quoted_input_is_short_and_cannot_drive_a_terminal():
    nested = []
    for _ in range(5000):
        nested = [nested]
    assert quoted("\x1b[2J" + "x" * 999) == '"?[2J' + "x" * 36 + '…"'
    assert (quoted(10**5000), len(quoted(nested)) < 45) == ("a number that large", True)
