import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from crapsgame.management.options import parse_changes

WORKED = Path(__file__).parents[1] / "data/scenarios.json"
HAND = [
    {"type": "bet", "spot": "pass", "cents": 1000},
    {"type": "throw", "dice": [3, 3]},
    {"type": "bet", "spot": "buy_4", "cents": 2000},
    {"type": "call", "spot": "buy_4", "working": False},
    {"type": "take_down", "spot": "pass"},
    {"type": "take_down", "spot": "buy_4", "cents": 1000},
    {"type": "throw", "dice": [2, 4]},
]


@pytest.fixture
def craps(capsys):
    def run(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr().out

    return run


@pytest.fixture
def saved(tmp_path):
    def save(*scenarios):
        (tmp_path / "hands.json").write_text(json.dumps(scenarios))
        return tmp_path / "hands.json"

    return save


def test_a_set_value_is_json_or_else_text():
    pairs = ["odds=2", "Odds = 3-4-5 ", "limit=null", 'offered=["pass"]', "late-bets=put", "a=b=c"]
    assert parse_changes(pairs) == {
        "odds": "3-4-5",
        "limit": None,
        "offered": ["pass"],
        "late_bets": "put",
        "a": "b=c",
    }


def test_odds_as_json_lists_each_spot_offered(craps):
    listing = json.loads(craps("odds", "--preset", "beginner", "--set", "field_12=2", "--json"))
    edges = {entry["spot"]: entry["house_edge"] for entry in listing}
    assert len(listing) == len(edges) == 11
    assert (edges["pass"], edges["pass_odds"], edges["field"]) == ("7/495", "0", "1/18")


def test_odds_as_json_marks_spots_that_cannot_be_bet_directly(craps):
    listing = {entry["spot"]: entry for entry in json.loads(craps("odds", "--json"))}
    assert (listing["dont_come_4"]["house_edge"], listing["dont_come_4"]["direct"]) == (
        "-1/3",
        False,
    )
    assert listing["dont_come"]["direct"]


def test_odds_in_words_give_the_figures_and_warn_of_an_advantage(craps):
    text = " ".join(craps("odds", "--preset", "textbook").split())
    assert "Pass Line 49.29% 50.71% 1.41% 0.42% 3.38 1.00" in text
    assert all(figure in text for figure in ("244/495", "7/1870", "3/1100", "557/165", "1671/196"))
    assert "favours the player" in text
    assert "favours the player" not in craps("odds")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["odds", "--preset", "vegas"], "Choose casino, textbook"),
        (["odds", "--set", "odds"], "KEY=VALUE"),
        (["odds", "--set", "bar=3"], "12 or 2"),
        (["odds", "--set", "bar=" + "[" * 990], "12 or 2"),
        (["odds", "--set", "bar=" + "1" * 1000], "at most 1,000"),
        (["replay", "no-such-file.json"], "Can't read no-such-file.json"),
        (["replay", __file__], "Line 1, column 1"),
    ],
)
def test_bad_input_exits_2_with_its_cause(craps, arguments, cause):
    with pytest.raises(CommandError, match=cause) as error:
        craps(*arguments)
    assert error.value.returncode == 2


def test_replay_prints_an_entry_for_each_worked_case(craps, saved):
    expected = [{"name": each["name"], **each["expect"]} for each in json.loads(WORKED.read_text())]
    assert json.loads(craps("replay", WORKED, "--json")) == expected
    assert json.loads(craps("replay", saved(), "--json")) == []


def test_replay_tells_the_hand_in_words(craps, saved):
    story = craps("replay", saved({"set": {"commission": "up_front"}, "steps": HAND}))
    assert [line.strip() for line in story.splitlines() if line] == [
        "Scenario 1",
        "You start with $1,000.",
        "0  Bet $10 on Pass Line.",
        "1  Throw 3 and 3. Six, the hard way. The point is 6.",
        "2  Bet $20 on Buy 4, and pay $1 commission.",
        "3  Call Buy 4 off.",
        "4  Refused (contract_bet): Pass Line is a contract bet: "
        "it stays until the point or a 7 is thrown.",
        "5  Take down $10 of Buy 4, and get $10.50 back.",
        "6  Throw 2 and 4. Six, easy! Winner, pay the line.",
        "Pass Line: $10 at 1:1 pays $10",
        "You have $989.50.",
        "You end with $989.50, and $10 on Pass Line and $10 on Buy 4. The point is off.",
        "Played 1; checked 0; none differed.",
    ]


@pytest.mark.parametrize(
    "expect",
    [{"bankroll": 1}, {"point": 6}, {"bets": {}}, {"bankrolls": []}, {"refused": []}, {"name": ""}],
)
def test_a_wrong_expectation_exits_1_after_printing_every_result(craps, saved, capsys, expect):
    with pytest.raises(CommandError, match="1 of 2") as error:
        craps("replay", saved({"steps": HAND, "expect": expect}, {"steps": []}), "--json")
    printed = capsys.readouterr()
    assert (error.value.returncode, len(json.loads(printed.out))) == (1, 2)
    assert printed.err.startswith(f"Scenario 1: expected {next(iter(expect))} to be")


def test_a_narrow_console_with_few_characters_loses_no_figure(monkeypatch, saved):
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", console)
    monkeypatch.setenv("COLUMNS", "40")
    call_command("odds", "--preset", "textbook")
    call_command("replay", saved({"name": "café", "steps": []}))
    text = console.buffer.getvalue().decode()
    assert all(part in text for part in ("-33.33%", "SD", "3-4-5x odds", "caf?"))
