"""The benchmarks of downloads still run, at a toy size."""

import pytest

from tests.benchmarks.test_benchmarks import run

TOY_SIZES = {
    "slow_download --throws 100": "met: 800 of 800 rows",
    "stalls.downloads --downloads 2 --throws 300 --rest-seconds 0.5": "met: 4 whole downloads",
}


@pytest.mark.parametrize("command", TOY_SIZES)
def test_every_download_arrives_whole(command):
    done = run(command)
    assert TOY_SIZES[command] in done.stdout, done.stdout + done.stderr
    assert "The books balance" in done.stdout and "Traceback" not in done.stderr, done.stderr
