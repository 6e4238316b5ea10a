import json
import random
from pathlib import Path

import pytest

from crapsgame.lab import scenarios
from crapsgame.lab.replay import Replay
from crapsgame.lab.scenarios import MalformedScenarios, read_scenarios

WORKED = json.loads((Path(__file__).parents[1] / "data/scenarios.json").read_text())
BET = {"type": "bet", "spot": "pass", "cents": 1000}


def read(*written):
    return read_scenarios(json.dumps(written).encode())


def complaint(data):
    with pytest.raises(MalformedScenarios) as error:
        read_scenarios(data if isinstance(data, bytes) else json.dumps(data).encode())
    return str(error.value)


@pytest.mark.parametrize("written", WORKED, ids=lambda written: written["name"])
def test_the_worked_cases_come_out_right(written):
    [scenario] = read(written)
    assert Replay(scenario).report == {"name": written["name"], **written["expect"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_saved_on_windows_read_the_same(encoding):
    written = {"name": "café ⚄", "steps": [BET]}
    text = json.dumps([written], indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_scenarios(text.encode(encoding)) == read(written)


@pytest.mark.parametrize(
    "cents", ["0", "-5", "1000.0", "1e3", "true", '"1000"', "[1]", "{}", "NaN", "9" * 5000]
)
@pytest.mark.parametrize("kind", ["bet", "take_down"])
def test_a_wrong_amount_is_a_refusal_and_not_a_malformed_file(kind, cents):
    step = f'{{"type": "{kind}", "spot": "pass", "cents": {cents}}}'
    [scenario] = read_scenarios(f'[{{"steps": [{json.dumps(BET)}, {step}]}}]'.encode())
    report = Replay(scenario).report
    assert (report["refused"], report["bets"]) == (
        [{"step": 1, "code": "bad_amount"}],
        {"pass": 1000},
    )


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (5, "steps[1]: must be an object in { }, not 5."),
        ({}, 'steps[1]: "type" is missing. It is bet, take_down, call or throw.'),
        ({"type": "roll"}, 'steps[1]: "type" must be bet, take_down, call or throw, not "roll".'),
        ({"type": "bet", "spot": "pass"}, 'steps[1]: "cents" is missing.'),
        ({"type": "bet", "spot": "pass", "cent": 5}, 'belongs here. Did you mean "cents"?'),
        (BET | {"spot": 6}, "steps[1].spot: must be text in quotes, not 6."),
        ({"type": "throw", "dice": [3, 7]}, "steps[1].dice: must be two whole numbers from 1 to 6"),
        ({"type": "throw", "dice": [3, True]}, "but holds true."),
        ({"type": "throw", "dice": [3]}, "but holds [3]."),
        ({"type": "call", "spot": "place_6", "working": 1}, "must be true, false or null, not 1."),
    ],
)
def test_a_malformed_step_is_named_with_its_cause(step, message):
    text = complaint([{"steps": []}, {"name": "mine", "steps": [BET, step]}])
    assert text.startswith('Scenario 2 ("mine"), steps[1]')
    assert message in text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" ", "The file is empty"),
        (b'[\n{"steps": [}]', "Line 2, column 12: this is not valid JSON"),
        (b'[\n{"name": "caf\xe9"}]', "Line 2: this is not UTF-8"),
        (b"[" * 200_000, "nested too deeply"),
        (b'[{"steps": [], "steps": []}]', 'Scenario 1: "steps" is given twice.'),
        (b'[{"steps": [], "set": {"bar": 2, "bar": 12}}]', '"bar" is given twice.'),
        ({"steps": []}, "put [ ] around even one"),
        ([{}], 'Scenario 1: "steps" is missing.'),
        ([{"steps": [], "preset": "vegas", "set": {"bar": 2}}], "1, preset: There is no preset"),
        ([{"steps": [], "set": {"bar": 3}}], "Scenario 1, set: bar must be 12 or 2, not 3."),
        ([{"steps": [], "bankroll": -1}], "bankroll: must be a whole number of cents from 0"),
        ([{"steps": [], "stay_up": "yes"}], 'stay_up: must be true or false, not "yes".'),
        ([{"steps": [], "expect": {"bankrol": 1}}], 'Did you mean "bankroll"?'),
        ([{"steps": [], "expect": {"bets": {"pass": "1"}}}], "expect.bets.pass: must be a whole"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_file_is_named_with_its_cause(data, message):
    assert message in complaint(data)


def test_sizes_are_limited():
    assert "at most 20 MiB" in complaint(b" " * (scenarios.MAX_FILE_BYTES + 1))
    assert "at most 100,000 scenarios" in complaint([0] * (scenarios.MAX_SCENARIOS + 1))
    assert "at most 100,000 steps" in complaint([{"steps": [BET] * (scenarios.MAX_STEPS + 1)}])
    assert "at most 500 characters" in complaint([{"steps": [], "name": "x" * 501}])


ODDITIES = [None, True, -1, 0, 7, 10**30, 1.5, "", "pass", "\ud800", "\x1b", [], [[]], {}, {"a": 1}]
KEYS = ["type", "set", "odds", "offered", "fire_pays", "limit", "preset", "dice", "\ud800", "x"]


def mutate(value, dice):
    """Replace, drop or add one thing somewhere inside."""
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = dice.choice(keys) if keys else None
    if keys and isinstance(value[key], dict | list) and dice.random() < 0.8:
        mutate(value[key], dice)
    elif keys and dice.random() < 0.2:
        del value[key]
    elif isinstance(value, dict) and (not keys or dice.random() < 0.4):
        value[dice.choice(KEYS)] = dice.choice(ODDITIES)
    elif keys:
        value[key] = dice.choice(ODDITIES)


def test_a_damaged_file_is_played_or_refused_in_one_short_line():
    dice, played, refused = random.Random(3), 0, 0
    for _ in range(4000):
        written = json.loads(json.dumps([{"set": {}} | dice.choice(WORKED)]))
        mutate(written, dice)
        data = bytearray(json.dumps(written).encode())
        if dice.random() < 0.2:
            data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            replays = [Replay(scenario) for scenario in read_scenarios(bytes(data))]
        except MalformedScenarios as error:
            assert str(error).isprintable() and len(str(error)) < 400
            refused += 1
        else:
            lines = [line for each in replays for line in (*each.story(), *each.differences())]
            assert all(line.isprintable() for line in lines)
            played += 1
    assert played > 400 and refused > 400


def test_keys_types_and_expected_spots_are_read_in_any_letter_case():
    typed = {
        "Stay up": False,
        "STEPS": [
            {"Type": "Bet", "Spot": "pass", "Cents": 1000},
            {"type": " Take Down", "spot": "field"},
        ],
        "Expect": {"Bets": {"Pass Line": 1000}},
    }
    clean = {
        "stay_up": False,
        "steps": [BET, {"type": "take_down", "spot": "field"}],
        "expect": {"bets": {"pass": 1000}},
    }
    assert read(typed) == read(clean)


def test_a_key_given_in_two_spellings_is_given_twice():
    assert '"cents" is given twice' in complaint([{"steps": [BET | {"Cents": 5}]}])
    bets = {"pass": 1, "Pass Line": 2}
    assert '"pass" is given twice' in complaint([{"steps": [], "expect": {"bets": bets}}])
