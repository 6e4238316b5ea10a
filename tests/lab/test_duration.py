"""Refusing a run that would take too long, on a computer whose pace the test sets."""

import re

import pytest

from crapsgame.engine import InvalidSetting, Throw
from crapsgame.lab import duration
from crapsgame.lab.progress import unwatched
from crapsgame.lab.setup import Setup
from crapsgame.lab.strategies import built_in

STRATEGIES = [built_in(name) for name in ("pass", "field", "iron-cross", "martingale")]


@pytest.fixture(autouse=True)
def slow_computer(monkeypatch):
    monkeypatch.setattr(duration, "pace_of", lambda *_: duration.Pace(0.005, 0.00001))
    monkeypatch.setattr(duration, "_TRIAL_SECONDS", 0)


def check(strategies=STRATEGIES, values=1, **setup):
    duration.check_fits(strategies, [Setup(seed=1, **setup)] * values, 120, unwatched)


def refusal(**run):
    with pytest.raises(InvalidSetting) as raised:
        check(**run)
    return raised.value


def number(pattern, message):
    return int(re.search(pattern.format(r"([\d,]+)"), message)[1].replace(",", ""))


@pytest.mark.parametrize(("key", "length"), [("rolls", 800), ("hours", 8), ("shooters", 80)])
def test_each_thing_that_a_refusal_suggests_fits(key, length):
    run = {"sessions": 2_000, key: length}
    refused = refusal(**run)
    assert refused.key == "sessions"
    check(**run | {"sessions": number("fit: {} sessions", refused.message)})
    check(**run | {key: number(f"sessions of {{}} {key}", refused.message)})
    check(STRATEGIES[: number("any {} of these", refused.message)], **run)


def test_one_long_session_is_refused_at_its_length():
    refused = refusal(dice=(Throw(3, 4),) * 10_000)
    assert refused.key == "dice"
    check(dice=(Throw(3, 4),) * number("the first {} throws", refused.message))


def test_every_value_of_a_sweep_counts_and_twins_are_played_once():
    check(STRATEGIES * 5, sessions=1, rolls=3_000)
    assert refusal(sessions=1, rolls=3_000, values=3).key == "rolls"


def test_a_run_whose_sessions_end_early_is_let_through(monkeypatch):
    run = {"sessions": 1, "rolls": 10_000, "stop_loss_cents": 1, "stop_win_cents": 1}
    refusal(**run)
    monkeypatch.setattr(duration, "_TRIAL_SECONDS", 60)
    check(**run)


@pytest.mark.parametrize(("rolls", "suggested"), [(10, 2_000), (800, 750)])
def test_a_run_of_too_many_rolls_is_told_what_fits_the_time_too(rolls, suggested):
    largest = [Setup(seed=1, sessions=2_000, rolls=rolls)]
    refused = duration.too_many_rolls(STRATEGIES, largest, 4 * 2_000 * rolls, 120)
    assert number("fit: {} sessions", refused.message) == suggested
    check(sessions=suggested, rolls=rolls)


def test_it_is_told_of_shorter_sessions_if_not_one_of_its_length_fits():
    largest = [Setup(seed=1, sessions=2_000, rolls=10_000)]
    refused = duration.too_many_rolls(STRATEGIES, largest, 4 * 2_000 * 10_000, 120)
    check(sessions=2_000, rolls=number("fit: 2,000 sessions of {} rolls", refused.message))
