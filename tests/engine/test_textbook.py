import copy
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from crapsgame.engine import (
    PRESETS,
    Bet,
    CrapsGame,
    CrapsTable,
    InvalidBet,
    Outcome,
    Table,
    Throw,
    Verdict,
)
from crapsgame.engine.spots import OUTCOMES
from tests.support.hands import bet, refusal, throw

named = Outcome.named


def table_at(point):
    table = CrapsTable(CrapsGame())
    table.game.point = point
    return table


def placed(table, cents, name):
    table.placeBet(new := Bet(cents, named(name)))
    return new


@pytest.mark.parametrize("module", ["crapsgame.engine", "crapsgame.lab.exact"])
def test_it_imports_with_the_standard_library_alone(module):
    root = Path(__file__).parents[2]
    # -S leaves site-packages, and so Django and NumPy, off the path.
    subprocess.run([sys.executable, "-S", "-E", "-c", f"import {module}"], cwd=root, check=True)


def test_a_new_game_plays_the_textbook_with_the_point_off():
    assert (CrapsGame().rules, CrapsGame().point) == (PRESETS["textbook"], 0)
    assert CrapsGame(PRESETS["crapless"]).rules.crapless


@pytest.mark.parametrize("point", [7, 2, -4, "6", 6.0, True, None])
def test_only_a_point_number_can_be_assigned(point):
    with pytest.raises(ValueError, match="The point is 0"):
        CrapsGame().point = point


def test_only_the_two_line_bets_are_allowed_on_the_come_out():
    game = CrapsGame()
    assert game.allowed_outcomes() == [named("Pass Line"), named("Don't Pass Line")]
    assert [each for each in OUTCOMES.values() if game.isAllowed(each)] == game.allowedOutcomes()


@pytest.mark.parametrize("point", [4, 5, 6, 8, 9, 10])
def test_everything_offered_is_allowed_and_working_once_the_point_is_on(point):
    game = table_at(point).game
    assert game.allowed_outcomes() == game.offered_outcomes()
    assert all(game.isWorking(outcome) for outcome in game.offered_outcomes())
    assert not game.isAllowed(named("Fire"))


def test_only_come_odds_are_off_on_the_come_out():
    game = CrapsGame()
    off = [outcome.name for outcome in game.offered_outcomes() if not game.isWorking(outcome)]
    assert off == [f"Come Odds {number}" for number in (4, 5, 6, 8, 9, 10)]


@pytest.mark.parametrize(
    ("name", "spot"),
    [
        ("Pass Line", "pass"),
        ("Don't Pass Line", "dont_pass"),
        (" don’t  pass line ", "dont_pass"),
        ("Come Line", "come"),
        ("Field", "field"),
        ("Come Point 6", "come_6"),
        ("Come Odds 6", "come_odds_6"),
        ("Don't Come Odds 6", "dont_come_odds_6"),
        ("Buy 4", "buy_4"),
    ],
)
def test_the_courses_names_find_their_spots(name, spot):
    assert named(name).spot == spot


def test_every_outcome_is_found_by_spot_and_name_in_any_case_and_is_never_copied():
    for outcome in OUTCOMES.values():
        for text in (outcome.spot, outcome.name):
            assert named(text) is named(text.upper()) is named(text.lower()) is outcome
        assert copy.deepcopy(outcome) is pickle.loads(pickle.dumps(outcome)) is outcome


@pytest.mark.parametrize("name", ["", "place_7", "hop_5_2", "pass" * 100, None, 6])
def test_other_names_are_unknown_spots(name):
    assert refusal(named, name) == "unknown_spot"


@pytest.mark.parametrize(
    ("name", "price"), [("Buy 4", 2100), ("Lay 4", 2050), ("Lay 6", 2083), ("Field", 2000)]
)
def test_a_price_includes_the_commission(name, price):
    assert Bet(2000, named(name)).price() == price


def test_a_bet_on_a_bare_name_says_how_to_find_the_outcome():
    with pytest.raises(TypeError, match=r"Outcome\.named"):
        Bet(500, "Field")


@pytest.mark.parametrize("face", [0, 7, 3.0, "3", True])
def test_a_die_has_six_faces(face):
    with pytest.raises(ValueError, match="1 to 6"):
        Throw(3, face)


def test_the_plain_table_holds_any_bet_up_to_its_limit():
    table = Table(limit=1000)
    first = placed(table, 600, "Come Odds 6")
    assert table.isValid(Bet(400, named("Field")))
    assert not table.isValid(Bet(401, named("Field")))
    assert refusal(table.placeBet, Bet(401, named("Field"))) == "above_limit"
    assert (list(table), table.allValid()) == ([first], True)


def test_a_craps_table_is_a_table_with_a_game_and_no_limits_but_one_cent():
    game = CrapsGame()
    table = CrapsTable(game)
    assert (isinstance(table, Table), table.game, table.limit) == (True, game, None)
    game.point = 6
    bet(table, pass_=1, pass_odds=10**12, hard_4=10**12, field=10**12)
    assert [each.amount for each in table] == [1, 10**12, 10**12, 10**12]
    assert table.bankroll() is None
    assert refusal(bet, table, come=0) == "bad_amount"


def test_the_limit_can_be_assigned_and_is_on_each_players_sum():
    table = table_at(6)
    table.limit = 1000
    table.seat("other", None)
    table.placeBet(Bet(1000, named("Field"), "other"))
    bet(table, field=600, come=400)
    assert refusal(bet, table, hard_4=1) == "above_limit"
    assert table.allValid()
    table.limit = 999
    assert not table.allValid()


def test_is_valid_only_asks_the_game_but_placing_makes_every_check():
    table = table_at(6)
    table.limit = 10
    for refused in (Bet(5000, named("Field")), Bet(-1, named("Field")), Bet(5, named("Pass Odds"))):
        assert table.isValid(refused)
        with pytest.raises(InvalidBet):
            table.placeBet(refused)
    assert not table_at(0).isValid(Bet(5, named("Field")))
    assert list(table) == []


def test_all_valid_asks_again_about_bets_placed_since_the_last_throw():
    table = bet(table_at(6), come=500)
    table.game.point = 0
    assert not table.allValid()


def test_a_come_point_carried_into_a_come_out_is_still_all_valid():
    table = table_at(6)
    come = placed(table, 500, "Come Line")
    assert table.line_bets() == [come]
    throw(table, 5, 6)
    assert (come.outcome, table.game.point) == (named("Come Point 5"), 0)
    assert (table.allValid(), table.isValid(come), table.line_bets()) == (True, False, [])


def test_a_throw_says_what_became_of_each_bet():
    table = table_at(6)
    bet(table, come_5=500, come_odds_5=500, dont_come=500, field=500, any_7=500, come=500)
    assert {result.outcome.spot: result.verdict for result in throw(table, 12)} == {
        "come_5": Verdict.UNDECIDED,
        "come_odds_5": Verdict.UNDECIDED,
        "dont_come": Verdict.PUSHED,
        "field": Verdict.WON,
        "any_7": Verdict.LOST,
        "come": Verdict.LOST,
    }
    bet(table, come=500)
    assert throw(table, 6)[-1].verdict == "moved"
    assert [result.verdict for result in throw(table, 5)] == ["won", "off", "undecided"]


def test_working_speaks_of_the_coming_throw_and_winning_of_the_last():
    table = table_at(6)
    flat, odds = placed(table, 500, "Come Point 5"), placed(table, 1000, "Come Odds 5")
    assert (table.working_bets(), table.winning_bets()) == ([flat, odds], [])
    throw(table, 6)
    assert (table.working_bets(), table.is_working(odds)) == ([flat], False)
    throw(table, 5)
    assert (table.winning_bets(), table.winner(flat), table.winner(odds)) == ([flat], True, False)
    throw(table, 8)
    assert (table.winning_bets(), table.winner(flat)) == ([], False)


def test_chips_that_joined_a_bet_travel_and_win_with_it():
    table = table_at(6)
    first, second = placed(table, 500, "Come Line"), placed(table, 200, "Come Line")
    throw(table, 5, 5)
    assert (first.amount, table.winner(first), table.winner(second)) == (700, True, True)


def test_a_lost_bet_is_no_winner_when_a_later_one_on_its_spot_wins():
    table = table_at(0)
    lost = placed(table, 500, "Pass Line")
    throw(table, 2)
    won = placed(table, 500, "Pass Line")
    throw(table, 7)
    assert (table.winner(lost), table.winner(won)) == (False, True)


@pytest.mark.parametrize("spelling", ["isAllowed", "is_allowed"])
def test_a_subclass_may_override_either_spelling(spelling):
    closed = type("Closed", (CrapsGame,), {spelling: lambda self, outcome: False})()
    assert not closed.isAllowed(named("pass"))
    assert refusal(bet, CrapsTable(closed), pass_=500) == "not_now"


@pytest.mark.parametrize(
    ("slip", "example"),
    [
        (lambda: CrapsGame("casino"), 'PRESETS["casino"]'),
        (lambda: CrapsGame().isAllowed("Field"), 'Outcome.named("Field")'),
        (lambda: CrapsGame().isWorking(Bet(5, Outcome.named("Field"))), "bet.outcome"),
        (lambda: CrapsTable(CrapsGame(), 1000), "Limits(limit=5000)"),
        (lambda: CrapsTable(CrapsGame()).throw((3, 4)), "Throw(3, 4)"),
    ],
)
def test_a_students_slip_is_answered_with_the_right_call(slip, example):
    with pytest.raises(TypeError) as error:
        slip()
    assert example in str(error.value)


@pytest.mark.parametrize(("typed", "meant"), [("Feild", "Field"), ("Hardway 6", "Hard 6")])
def test_a_near_miss_of_a_name_suggests_the_outcome(typed, meant):
    with pytest.raises(InvalidBet, match=f'Did you mean "{meant}"'):
        Outcome.named(typed)


def test_a_game_and_a_table_show_their_state_at_the_prompt():
    table = CrapsTable(CrapsGame())
    table.placeBet(Bet(500, Outcome.named("Pass Line")))
    table.throw(Throw(2, 2))
    assert repr(table) == "<CrapsTable: 500 on Pass Line>"
    assert repr(table.game) == "<CrapsGame: the point is 4>"
