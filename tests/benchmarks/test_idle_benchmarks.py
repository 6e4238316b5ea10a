"""The benchmarks of a casino at rest, and of several workers, still run at a toy size."""

import pytest

from tests.benchmarks.test_benchmarks import run
from tests.support.needs import needs

TOY_SIZES = {
    "resting --seconds 3.5": "met: 0 bytes stored while untouched",
    "sweep --tables 10 --sweeps 3": "ms with 80 seats",
    "costs --tables 1 --rounds 1 --idle-seconds 0.1 --workers 2": ", PostgreSQL ",
}


@pytest.mark.parametrize("command", TOY_SIZES)
def test_a_benchmark_reports_and_audits(command):
    if "--workers" in command:
        needs("postgres")
        needs("redis")
    done = run(command)
    assert TOY_SIZES[command] in done.stdout, done.stdout + done.stderr
    assert done.stdout.splitlines()[-1].startswith("The books balance")
    assert done.returncode == ("MISSED" in done.stdout)
