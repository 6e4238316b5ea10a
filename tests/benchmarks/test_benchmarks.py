"""Each benchmark still runs, at a toy size. Whether it is fast enough is not a test's business."""

import re
import subprocess
import sys

import pytest

from benchmarks.bench import percentile
from tests.support.needs import needs
from tests.support.server import ROOT

TOY_SIZES = {
    "throw --seats 4 --throws 1": "× the floor (target: at most 30 ×)",
    "rush --players 14 --seconds 0.1 --rushes 1": "met: 14 of 14 screens agree",
    "tables --tables 2 --throws 1 --pace 0.5": "of 2 throws missed",
    "memory --tables 1 --seconds 1 --pace 0.3": "KB a socket",
    "costs --tables 1 --rounds 1 --idle-seconds 0.1": "a bet, told to 8",
    "internals --tables 1 --seats 2 --students 2 --rounds 1": "without kept threads",
    "classroom --students 3 --pause 0.01 --lessons 2345 --turns 1": "lesson 5: ",
    "class_frames --students 2 --pause 0.01 --lessons 4": "× the release's CPU",
    "stalls.arrival --phones 2 --seats 2 --rest-seconds 0.2": "beside opening lesson 2",
    "laptop --students 2 --pause 0.01": "met: 14 of 14 connections",
    "stalls.lab --people 2 --pages 1 --throws 600 --rest-seconds 0.2": "beside 1 odds pages",
    "own_systems --students 2": "met: the bar went back 0 times",
    "long_sessions --strategies 1 --rolls 20": "What would fit: ",
    # Nothing here is timed, so the target must be met.
    "history --past 500 --throws 6": "met: the same queries in 6 of 6 throws",
}


def run(command):
    name, *flags = command.split()
    return subprocess.run(
        [sys.executable, "-X", "utf8", "-m", f"benchmarks.{name}", *flags],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


@pytest.mark.parametrize("command", TOY_SIZES)
def test_a_benchmark_reports_and_audits(command):
    done = run(command)
    assert TOY_SIZES[command] in done.stdout, done.stdout + done.stderr
    assert "The books balance" in done.stdout and "Traceback" not in done.stderr, done.stderr
    assert done.returncode == ("MISSED" in done.stdout)
    assert not re.search("MISSED: .*(refusals|rows of results|the phones')", done.stdout)
    assert not command.startswith("history") or done.returncode == 0


def test_a_hundred_students_play_a_lesson_through_a_filter():
    needs("nginx")
    told = run("filtered --pause 0.05").stdout
    for line in ("202 upgrades refused", "met: 0 refusals", "met: 100 of 100 rows", "met: rounds"):
        assert line in told, told
    assert told.splitlines()[-1].startswith("The books balance")


def test_a_cold_table_and_a_student_make_few_requests_and_none_again():
    """It fails while static/built is stale."""
    needs("chromium")
    done = run("cold_start --visits 1")
    counts = [line for line in done.stdout.splitlines() if "(target: " in line][:3]
    assert [line[:4] for line in counts] == ["met:"] * 3, done.stdout + done.stderr


def test_a_percentile_is_a_measured_value():
    assert [percentile(range(1, 201), at) for at in (50, 99, 100)] == [100, 198, 200]
    assert percentile([7], 99) == 7
