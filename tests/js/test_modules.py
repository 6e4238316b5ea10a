"""Runs the unit tests of the browser's modules under Node."""

import subprocess
from pathlib import Path

import pytest

from tests.support.needs import needs

SUITES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.name)
def test_the_suite_passes(suite):
    done = subprocess.run(
        [needs("node"), "--test", suite], capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
