"""What each key of a strategy does, on dice chosen to show it. The unit is $10."""

import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from crapsgame.engine import PRESETS, CrapsGame, CrapsTable, Limits, Throw
from crapsgame.lab.fast.dice import session_dice
from crapsgame.lab.plain_session import play_session, race
from crapsgame.lab.setup import Setup
from crapsgame.lab.strategies import StrategyPlayer, built_in, built_ins
from tests.support.strategies import generated, play, strategy

CASINO = PRESETS["casino"]
WIN, LOSE = 7, 2  # for the pass line, on a come-out


def throw(total):
    return Throw(total // 2, total - total // 2)


def layouts(each, *totals, bankroll=1_000, rules=CASINO, **limits):
    """The stakes in dollars before each throw, and after the last. A call follows its stake."""
    table = CrapsTable(CrapsGame(rules), Limits(**limits))
    player = StrategyPlayer(built_in(each) if isinstance(each, str) else each, 1_000)
    table.seat("bot", round(bankroll * 100), stay_up=player.stay_up)
    seen = []
    for total in (*totals, 7):
        for step in player.steps(table, "bot"):
            table.apply([step], "bot")
        seen.append(
            {
                spot: bet.amount / 100 if bet.call is None else (bet.amount / 100, bet.call)
                for spot, bet in table.bets_of("bot").items()
            }
        )
        play(table, player, throw(total), "bot")
    return seen


def stakes(spot, *arguments, **keywords):
    return [layout.get(spot, 0) for layout in layouts(*arguments, **keywords)]


@pytest.mark.parametrize(
    ("name", "totals", "expected"),
    [
        ("pass", [LOSE, WIN], [10, 10, 10]),
        ("martingale", [LOSE, LOSE, LOSE, WIN], [10, 20, 40, 80, 10]),
        ("1-3-2-6", [WIN, WIN, WIN, WIN, WIN, LOSE], [10, 30, 20, 60, 10, 30, 10]),
        ("fibonacci", [LOSE] * 5 + [WIN] * 3, [10, 10, 20, 30, 50, 80, 30, 10, 10]),
        ("cancellation", [LOSE, WIN, LOSE, WIN, WIN], [50, 60, 60, 80, 70, 50]),
    ],
)
def test_the_classic_progressions(name, totals, expected):
    assert stakes("pass", name, *totals) == expected


@pytest.mark.parametrize(
    ("name", "totals", "expected"),
    [
        ("pass-odds", [5], {"pass": 10, "pass_odds": 40}),
        ("dont-pass", [12, 5], {"dont_pass": 10}),
        ("dont-pass-odds", [5], {"dont_pass": 10, "dont_pass_odds": 60}),
        ("place-6-8", [], {}),
        ("place-6-8", [6], {"place_6": 12, "place_8": 12}),
        ("inside", [4], {"place_5": 10, "place_6": 12, "place_8": 12, "place_9": 10}),
        ("field", [5], {"field": 10}),
        (
            "iron-cross",
            [4, 4, 6],
            {"pass": 10, "pass_odds": 20, "place_5": 20, "place_8": 24, "field": 10},
        ),
        (
            "three-point-molly",
            [4, 5, 6, 8],
            {
                "pass": 10,
                "pass_odds": 30,
                "come_5": 10,
                "come_odds_5": 40,
                "come_6": 10,
                "come_odds_6": 50,
            },
        ),
        (
            "three-point-dolly",
            [4, 5],
            {
                "dont_pass": 10,
                "dont_pass_odds": 60,
                "dont_come_5": 10,
                "dont_come_odds_5": 60,
                "dont_come": 10,
            },
        ),
    ],
)
def test_the_built_ins_make_the_bets_that_they_describe(name, totals, expected):
    assert layouts(name, *totals)[-1] == expected


def test_press_regress_then_take_down_until_the_next_shooter():
    each = strategy({"spots": "place_6", "units": [1, 2, 1, 0], "when_point": "on"})
    assert stakes("place_6", each, 4, 6, 6, 6, 4, 5, 7, 9) == [0, 12, 24, 12, 0, 0, 0, 0, 12]


def test_the_spots_of_one_bet_step_together():
    each = strategy({"spots": ["place_5", "place_9"], "units": [2, 1], "when_point": "on"})
    assert layouts(each, 4, 5)[-1] == {"place_5": 10, "place_9": 10}


def test_a_progression_can_start_again_with_each_shooter():
    bet = {"spots": "field", "units": [1, 2, 4], "after_loss": "next"}
    assert stakes("field", strategy(bet), 5, 7) == [10, 20, 40]
    assert stakes("field", strategy(bet | {"restart_with_shooter": True}), 5, 7) == [10, 20, 10]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ({"when_point": "off"}, [10, 10, 0, 10, 0, 10]),
        ({"when_point": [8]}, [0, 0, 0, 0, 10, 0]),
        ({"when_new_shooter": True}, [10, 0, 0, 0, 0, 10]),
    ],
)
def test_conditions(condition, expected):
    assert stakes("any_7", strategy({"spots": "any_7"} | condition), 7, 6, 6, 8, 7) == expected


def test_a_bet_can_wait_for_come_bets():
    each = strategy({"spots": "come"}, {"spots": "any_7", "when_come_bets_at_least": 2})
    assert stakes("any_7", each, 4, 5, 6) == [0, 0, 0, 10]


@pytest.mark.parametrize(
    ("keys", "on_the_come_out"),
    [
        ({}, 10),
        ({"otherwise": "take_down"}, 0),
        ({"otherwise": "call_off"}, (10, False)),
        ({"on_come_out": "off"}, (10, False)),
        ({"on_come_out": "on"}, (10, True)),
    ],
)
def test_what_becomes_of_a_bet_once_its_condition_fails(keys, on_the_come_out):
    each = strategy({"spots": "lay_4", "when_point": "on"} | keys)
    assert stakes("lay_4", each, 6, 6)[-1] == on_the_come_out


def test_come_odds_can_be_called_on():
    each = strategy({"spots": "come", "odds": 1, "odds_on_come_out": "on"})
    assert stakes("come_odds_5", each, 4, 5, 4)[-1] == (10, True)


def test_winners_come_down_unless_they_are_left_up():
    bet = {"spots": "field", "when_new_shooter": True}
    assert stakes("field", strategy(bet), 3) == [10, 0]
    assert stakes("field", strategy(bet, winners_stay_up=True), 3) == [10, 10]


def test_a_late_line_bet_is_made_only_when_asked_for():
    textbook = PRESETS["textbook"]
    late = strategy({"spots": "dont_pass", "when_point": [4, 10]})
    assert stakes("dont_pass", late, 4, rules=textbook) == [0, 10]
    assert stakes("dont_pass", late, 4) == [0, 0]
    table = CrapsTable(CrapsGame(textbook))
    table.game.point = 4
    assert list(StrategyPlayer(built_in("dont-pass"), 1_000).steps(table)) == []


def test_it_stops_for_good_at_its_loss_or_its_win():
    each = strategy({"spots": "pass"}, stop_at_loss=2, stop_at_win=1)
    assert stakes("pass", each, LOSE, LOSE, WIN) == [10, 10, 0, 0]
    assert stakes("pass", each, WIN, LOSE) == [10, 0, 0]


def test_a_stake_is_fitted_to_the_limits_and_the_bankroll():
    assert stakes("pass", "pass", minimum=2_500) == [25]
    assert stakes("pass", "martingale", LOSE, LOSE, LOSE, maximum=2_500) == [10, 20, 25, 25]
    assert stakes("pass", "martingale", LOSE, LOSE, LOSE, bankroll=47) == [10, 20, 17, 0]
    assert stakes("pass_odds", "pass-odds", 6, bankroll=33) == [0, 20]
    assert stakes("pass_odds", "iron-cross", 6, odds=1) == [0, 10]
    assert layouts("inside", 4, limit=2_900)[-1] == {"place_5": 10, "place_6": 12, "place_8": 6}


def test_an_up_front_commission_is_left_room():
    rules, each = replace(CASINO, commission="up_front"), strategy({"spots": "buy_4", "units": 2})
    assert stakes("buy_4", each, bankroll=21, rules=rules) == [20]
    assert stakes("buy_4", each, bankroll=20.99, rules=rules) == [19.99]


def test_after_the_last_roll_line_bets_are_played_out_and_the_rest_come_down():
    each = strategy({"spots": "dont_pass", "odds": 1}, {"spots": "place_6", "when_point": "on"})
    session = play_session(each, Setup(seed=0, rolls=2), map(throw, [4, 9, 6, 7, 7]))
    assert (session.rolls, session.net, session.staked) == (4, 2_000, 3_000)
    assert session.expected == pytest.approx(-1_000 * 3 / 220)


def test_a_player_rebuilt_from_its_memory_at_every_turn_plays_the_same():
    random, setup = Random(1), Setup(seed=1, rolls=60, bankroll_cents=10**8)
    for each in (*built_ins(), *(generated(random) for _ in range(8))):
        worth = play_session(each, setup, session_dice(1)).worth
        table, memory = CrapsTable(CrapsGame(CASINO), Limits()), None
        table.seat(7, setup.bankroll_cents, stay_up=each.winners_stay_up)
        for dice, after in zip(islice(session_dice(1), 60), worth[1:], strict=False):
            for turn in ("bet", "bet again", "throw"):
                player = StrategyPlayer(each, setup.unit_cents, memory)
                if turn == "throw":
                    play(table, player, dice, 7)
                else:
                    player.bet(table, 7)
                memory = json.loads(json.dumps(player.memory))
            assert table.bankroll(7) + table.staked(7) == after, each.source


def test_a_player_follows_a_change_of_limits():
    table = CrapsTable(CrapsGame(), Limits(minimum=500))
    player = StrategyPlayer(built_in("pass"), 100)
    table.seat(7, 1_000)
    assert [step.cents for step in player.steps(table, 7)] == [500]
    assert not player.is_ruined(table, 7)
    table.limits = Limits(minimum=800)
    assert [step.cents for step in player.steps(table, 7)] == [800]
    table.limits = Limits(minimum=1_500)
    assert player.is_ruined(table, 7)


def test_a_race_is_run_on_one_set_of_dice():
    run = race([built_in("field"), built_in("pass"), built_in("field")], Setup(seed=3, rolls=20))
    assert run.dice == list(islice(session_dice(3), run.sessions[1].rolls))
    pays = {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 3}
    net = sum(1_000 * pays.get(dice.total, -1) for dice in run.dice[:20])
    assert run.sessions[0].net == run.sessions[2].net == net
