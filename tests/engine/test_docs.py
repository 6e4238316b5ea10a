"""The rulebook and the interface page keep up with the engine."""

import re
from pathlib import Path

from crapsgame import engine
from crapsgame.engine.settings import LIMIT_KEYS, RULE_KEYS
from crapsgame.lab.replay import Replay
from crapsgame.lab.scenarios import read_scenarios

DOCS = Path(__file__).parents[2] / "docs"
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")


def test_the_interface_page_names_every_export():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    assert [name for name in engine.__all__ if f"`{name}" not in page] == []


def test_the_rulebook_names_every_setting():
    assert [key for key in RULE_KEYS + LIMIT_KEYS if f"`{key}`" not in RULES] == []


def test_the_rulebook_lists_exactly_the_refusals_that_the_engine_gives():
    files = Path(engine.__file__).parent.glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    listed = re.findall(r"^\| `(\w+)` .*✓", RULES, re.MULTILINE)
    assert set(listed) == set(re.findall(r'InvalidBet\(\s*"(\w+)"', source))


def test_the_rulebooks_scenario_comes_out_as_it_says():
    [scenario] = read_scenarios(re.search("```json(.*?)```", RULES, re.DOTALL)[1].encode())
    assert scenario.expect and Replay(scenario).differences() == []
