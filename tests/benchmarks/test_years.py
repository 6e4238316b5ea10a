"""The benchmarks of a long history still run, at a toy size."""

import pytest

from tests.benchmarks.test_benchmarks import run

TOY_SIZES = {
    "growth --months 1 --throws 10": "of the growth without folding",
    "standings --throws 5 --repeats 1": "after 50 throws",
    "stalls.folding --throws 5 --seats 3 --rest-seconds 0.5": "beside folding",
}


@pytest.mark.parametrize("command", TOY_SIZES)
def test_a_benchmark_reports_and_audits(command):
    done = run(command)
    assert TOY_SIZES[command] in done.stdout, done.stdout + done.stderr
    assert "The books balance" in done.stdout
    assert done.returncode == ("MISSED" in done.stdout)
