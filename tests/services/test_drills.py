"""Drilling a strategy at a practice table, through the route that its page uses."""

from random import Random

import pytest
from django.core.management import call_command

from crapsgame.engine import Throw
from crapsgame.lab.setup import Setup
from crapsgame.lab.strategies import built_in
from crapsgame.lab.trace import trace
from crapsgame.web.drill_types import Coaching
from tests.support.players import Sitter, configure
from tests.support.schema import checked
from tests.support.strategies import toml
from tests.support.visitors import Visitor, table_at


class Pupil:
    def __init__(self):
        self.browser = Visitor()
        self.table = table_at(self.browser.post("/practice/"))
        self.seat = Sitter(self.table, player=self.browser.player)
        self.path = f"/t/{self.table.code}/drill/"

    def start(self, strategy, unit="5"):
        return checked(
            Coaching, self.browser.post(self.path, {"strategy": strategy, "unit": unit}).text
        )

    @property
    def drill(self):
        return checked(Coaching, self.browser.get(self.path).text)["drill"]

    def make_them(self):
        if moves := self.drill["moves"]:
            self.seat.do("batch", steps=[move["step"] for move in moves])


@pytest.fixture
def pupil():
    return Pupil()


@pytest.mark.parametrize("name", ["hammerlock", "three-point-molly", "five-count", "martingale"])
def test_one_tap_before_each_throw_plays_as_the_lab_does(pupil, name):
    random = Random(name)
    dice = tuple(Throw(random.randint(1, 6), random.randint(1, 6)) for _ in range(25))
    pupil.start(name)
    for turn in trace(built_in(name), Setup(seed=0, dice=dice, unit_cents=500)).session.turns:
        pupil.make_them()
        assert pupil.seat.bets == turn.bets
        pupil.seat.throw(turn.throw.d1, turn.throw.d2)
        assert pupil.seat.bankroll == turn.bankroll
    assert (pupil.drill["throws"], pupil.drill["followed"], pupil.drill["departures"]) == (
        25,
        25,
        [],
    )
    call_command("audit", "--replay")


def test_departures_are_told_and_the_strategy_goes_on_from_them(pupil):
    pupil.start("iron-cross")
    pupil.seat.bet("pass", 1000)
    pupil.seat.bet("any_7", 100)
    assert [move["brief"] for move in pupil.drill["moves"]] == ["Any 7 down", "Pass Line to $5"]
    pupil.seat.throw(2, 2)
    pupil.seat.throw(1, 2)
    latest, first = pupil.drill["departures"]
    assert first == {
        "throw": 1,
        "words": [
            "You had $10 on Pass Line, where it has $5.",
            "You had $1 on Any 7, where it has no bet.",
        ],
    }
    assert "You left out $20 on Pass Odds." in latest["words"]
    assert (pupil.drill["throws"], pupil.drill["followed"]) == (2, 0)


def test_a_bet_that_the_strategy_would_leave_but_not_make_is_a_departure(pupil):
    pupil.start("place-6-8")
    pupil.seat.bet("place_6", 600)
    assert [move["brief"] for move in pupil.drill["moves"]] == ["Place 6 down"]


def test_odds_that_the_strategy_does_not_take_come_down(pupil):
    pupil.start("pass")
    pupil.make_them()
    pupil.seat.throw(3, 3)
    pupil.seat.bet("pass_odds", 500)
    assert [move["brief"] for move in pupil.drill["moves"]] == ["Pass Odds down"]
    pupil.make_them()
    assert pupil.drill["matches"] and not pupil.drill["moves"]


def test_a_call_counts_only_where_it_changes_what_works(pupil):
    pupil.start(toml({"spots": "place_6"}))
    pupil.make_them()
    pupil.seat.do("call", spot="place_6", working=True)
    pupil.seat.throw(2, 2)
    assert pupil.drill["departures"][0]["words"] == ["You had Place 6 on, where it has it off."]
    pupil.seat.throw(2, 3)
    assert (pupil.drill["throws"], pupil.drill["followed"]) == (2, 1)


def test_a_fresh_start_begins_it_again_and_ending_it_restores_the_seat(pupil):
    pupil.start("martingale")
    assert not pupil.table.taken_seats.get().stay_up
    pupil.make_them()
    pupil.seat.throw(1, 1)
    assert pupil.drill["moves"][0]["brief"] == "$10 on Pass Line"
    pupil.seat.do("fresh_start")
    assert (pupil.drill["moves"][0]["brief"], pupil.drill["throws"]) == ("$5 on Pass Line", 0)
    assert pupil.browser.post(pupil.path).json()["drill"] is None
    assert pupil.table.taken_seats.get().stay_up


def test_what_is_refused_says_why_and_changes_nothing(pupil):
    pupil.start("pass")
    configure(pupil.table, offered=["pass", "field"])
    assert "offers none of the bets" in pupil.start("place-6-8")["why_not"]
    assert "ambiguous" in pupil.start("field", unit="7,50")["why_not"]
    assert "Line 1" in pupil.start("format = 9")["why_not"]
    assert "Only the table's host" in Visitor().post(pupil.path).json()["why_not"]
    assert pupil.drill["title"] == "Pass line"
    for members in pupil.browser.get(pupil.path).json()["families"].values():
        for name, title in members:
            assert pupil.start(name)["drill"]["title"] == title
    private = pupil.browser.open_table()
    assert "practice table" in pupil.browser.get(f"/t/{private.code}/drill/").json()["why_not"]


def test_a_stray_bet_that_survives_a_throw_is_still_to_come_down(pupil):
    pupil.start("pass")
    pupil.make_them()
    pupil.seat.throw(3, 3)
    pupil.seat.bet("place_8", 600)
    pupil.seat.bet("pass_odds", 500)
    pupil.seat.throw(2, 3)
    assert {move["brief"] for move in pupil.drill["moves"]} == {"Place 8 down", "Pass Odds down"}
    pupil.make_them()
    assert pupil.drill["matches"] and pupil.seat.bets == {"pass": 500}


def test_a_stray_bet_that_cannot_come_down_departs_only_once(pupil):
    pupil.start("field")
    pupil.make_them()
    pupil.seat.bet("pass", 500)
    pupil.seat.throw(3, 3)
    pupil.make_them()
    assert pupil.drill["matches"] and len(pupil.drill["departures"]) == 1
