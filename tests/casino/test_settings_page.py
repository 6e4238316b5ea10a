"""docs/settings.md says what the code does."""

import re

import pytest

from crapsgame.web.throttle import LIMITS
from tests.support.server import ROOT

PAGE = (ROOT / "docs/settings.md").read_text(encoding="utf-8")


def test_it_lists_exactly_the_variables_that_are_read():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("casino/*.py"))
    read = re.findall(r'(?:text|choice|switch)\(\s*"([A-Z_]+)"', source)
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", PAGE, re.MULTILINE)) == set(read) != set()


@pytest.mark.parametrize("limit", LIMITS.values(), ids=LIMITS)
def test_it_gives_each_throttles_numbers(limit):
    assert f"| {limit.what.capitalize()} | {limit.per_visitor:,} | {limit.per_address:,} |" in PAGE
