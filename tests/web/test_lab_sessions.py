"""What the lab's pages ask about one session, and about recorded dice."""

import asyncio
import json
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from crapsgame.lab import duration, watching
from crapsgame.lab.progress import unwatched
from crapsgame.lab.strategies import built_ins
from crapsgame.lab.tasks import report_on_sessions
from crapsgame.web.lab import runs
from crapsgame.web.lab.forms import read_comparison
from crapsgame.web.lab.trace_types import Trace
from tests.support.schema import checked
from tests.support.strategies import heavy, toml
from tests.support.visitors import body_of


def traced(client, **fields):
    last = body_of(client.post("/lab/trace/", fields)).splitlines()[-1]
    return checked(dict[str, Trace], last)["result"]


def read_dice(client, body, columns=""):
    return json.loads(body_of(client.post(f"/lab/dice/?columns={columns}", body, "text/plain")))


@pytest.mark.parametrize(
    "more",
    [
        {"rolls": 30},
        {"length": "shooters", "shooters": 3},
        {
            "length": "hours",
            "hours": "0.5",
            "commission_rounding": "dollar_up",
            "preset": "textbook",
        },
    ],
)
def test_the_sessions_that_a_result_names_end_as_it_says(client, more):
    own = toml({"spots": ["buy_4", "lay_10"], "units": 2.5, "when_point": "on"})
    run = {"own": own, "strategy": "squeeze-play", "seed": 5, "sessions": 21} | more
    strategies, setup, *_ = read_comparison(QueryDict(urlencode(run)))
    report = report_on_sessions(strategies, setup, unwatched)
    for place, summary in enumerate(report.data["strategies"]):
        nets = {"best": summary["best_cents"], "worst": summary["worst_cents"]}
        for which, net in (nets | {"median": summary["percentiles_cents"]["50"]}).items():
            session = traced(client, **run, watch=place, session=summary[f"{which}_session"])
            end = session["moments"][-1]
            assert (end["bankroll_cents"] - session["start_cents"], end["bets"]) == (net, {})


def test_a_hand_ends_with_what_would_stand_at_the_next_throw_on_a_felt_that_has_it(client):
    hand = ["22", "53", "54", "44", "13", "63", "43", "66", "33"]
    for strategy in built_ins():
        whole = traced(client, strategy=strategy.name, hand="".join(hand))
        drawn = {spot["spot"] for spot in whole["layout"]["spots"]}
        assert all(moment["bets"].keys() <= drawn for moment in whole["moments"])
        for length in (0, 3, 5, 7):
            end = traced(client, strategy=strategy.name, hand="".join(hand[:length]))["moments"][-1]
            then = whole["moments"][length]
            assert (end["bets"], end["point"]) == (then["bets"], then["point"]), strategy.name


@pytest.mark.parametrize(
    ("body", "columns", "throws"),
    [
        ("3-4, 6-6, 1-2", "", "dice\n3-4\n6-6\n1-2"),
        ("7\n11\n4", "", "total\n7\n11\n4"),
        ("4\n5\n6\n3", "total", "total\n4\n5\n6\n3"),
        ("4\n5\n6\n3", "die", "dice\n4-5\n6-3"),
    ],
)
def test_dice_come_back_in_a_form_that_reads_as_itself(client, body, columns, throws):
    assert read_dice(client, body, columns)["throws"] == throws
    assert read_dice(client, throws)["throws"] == throws


def test_dice_that_could_be_read_two_ways_ask_for_their_columns(client):
    assert read_dice(client, "4\n5\n6\n3")["ambiguous"]


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"length": "dice", "dice": "total,count\n7,3\n8,9\n9,2"}, "dice", "a tally"),
        ({"length": "dice", "dice": "7 8 11", "own": toml({"spots": "hard_8"})}, "dice", "faces"),
        ({"length": "dice", "dice": "3-4\n" * 10_001}, "dice", "at most 10,000"),
        ({"length": "dice"}, "dice", "No throws"),
        ({"length": "hours", "hours": "150"}, "hours", "15,000 rolls"),
        ({"length": "shooters", "shooters": "0"}, "shooters", "from 1 to 1,000"),
        ({"sweep": "odds", "sweep_values": "2 lots"}, "sweep_values", '"lots"'),
        ({"sweep": "unit", "sweep_values": "5 10", "sessions": "6e5"}, "sessions", "in all"),
        ({"sessions": "1e6", "rolls": "101"}, "sessions", "at most 100,000,000 rolls in all"),
    ],
)
def test_a_run_that_cannot_be_played_is_refused_at_its_field(client, fields, field, cause):
    refusal = json.loads(body_of(client.post("/lab/run/", {"strategy": "pass"} | fields)))
    assert refusal["field"] == field and cause in refusal["message"]


@pytest.mark.parametrize("fields", [{"hand": "17"}, {"hand": "3"}, {"watch": 1}, {"session": 0}])
def test_a_session_that_the_run_does_not_have_is_refused(client, fields):
    assert client.post("/lab/trace/", {"strategy": "pass"} | fields).status_code == 400


def test_a_long_log_reads_as_a_short_one_does(client):
    assert read_dice(client, "3-4\n" * 1_000)["throws"] == "dice" + "\n3-4" * 1_000
    assert read_dice(client, "3-4\n" * 1_000 + "3-7")["words"].startswith("Line 1001")
    session = traced(client, strategy="pass", length="dice", dice="3-4\n" * 1_000)
    assert session["moments"][-1]["worth_cents"] == session["start_cents"] + 1_000 * 1_000


def test_a_session_too_large_to_show_says_where_it_was_cut(client, monkeypatch):
    monkeypatch.setattr(watching, "MOST_SHOWN", 5)
    session = traced(client, strategy="pass", rolls=20, seed=1)
    assert len(session["moments"]) == 6 and "only its first 5 throws" in session["ending"]
    whole = traced(client, strategy="pass", hand="34" * 5)
    assert len(whole["moments"]) == 6 and "only its first" not in whole["ending"]


@pytest.mark.slow
def test_a_run_that_could_not_finish_is_refused_before_it_starts(client):
    run = {"own": [*map(heavy, range(20))], "sessions": 400, "rolls": 10_000, "bankroll": 10**8}
    (line,) = body_of(client.post("/lab/run/", run)).splitlines()
    assert json.loads(line)["code"] == "bad_input" and b"What would fit: " in line


@pytest.mark.parametrize(
    ("more", "fits"),
    [
        ({}, "990,099"),
        ({"strategy": ["pass", "field"], "sweep": "unit", "sweep_values": "5 10 15"}, "165,016"),
    ],
)
def test_on_a_quick_computer_an_oversized_run_is_told_the_most_sessions(
    client, monkeypatch, more, fits
):
    def here(task):
        return SimpleNamespace(result=lambda: asyncio.to_thread(task, unwatched))

    monkeypatch.setattr(runs.CHECKS, "job", here)
    monkeypatch.setattr(duration, "pace_of", lambda *_: duration.Pace(0, 0))
    run = {"strategy": "pass", "sessions": "1e6", "rolls": "101"} | more
    refusal = json.loads(body_of(client.post("/lab/run/", run)))
    assert f"What would fit: {fits} sessions of this length." in refusal["message"]
