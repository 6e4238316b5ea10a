"""What every form calls a table's limits and house rules."""

import re
from typing import Any

from crapsgame.engine import InvalidSetting
from crapsgame.engine.describe import KIND_NAMES, OFF_GROUP_NAMES

LABELS = {
    "minimum": "Minimum bet",
    "maximum": "Maximum bet",
    "prop_minimum": "Centre minimum",
    "prop_maximum": "Centre maximum",
    "odds": "Odds",
    "limit": "Total for a player",
    "offered": "Bets offered",
    "off_on_come_out": "Off on the come-out",
    "crapless": "Crapless",
    "come_out_bets": "Bets on the come-out",
    "late_bets": "Line bets after the point",
    "commission": "Commission",
    "bar": "Barred number",
    "field_2": "Field pays on 2",
    "field_12": "Field pays on 12",
    "small_tall_pays": "Small and tall pay",
    "all_pays": "All pays",
    "fire_pays": "Fire pays",
}
CHOICES: dict[str, dict[Any, str]] = {
    "offered": {str(kind): name for kind, name in KIND_NAMES.items()},
    "off_on_come_out": {str(group): name for group, name in OFF_GROUP_NAMES.items()},
    "come_out_bets": {"any": "Any bet", "line_only": "Only pass and don't pass"},
    "late_bets": {
        "none": "Not allowed",
        "put": "Pass and come (put bets)",
        "any": "Don't bets as well",
    },
    "commission": {"on_win": "Only when they win", "up_front": "Up front, with the stake"},
    "bar": {12: "12", 2: "2"},
}

_SPOKEN = {
    "prop_minimum": LABELS["prop_minimum"].lower(),
    "prop_maximum": LABELS["prop_maximum"].lower(),
    "The limit": f"The {LABELS['limit'].lower()}",
    "fire_pays": "The fire bet",
    **{key: name.lower() for key, name in KIND_NAMES.items() if "_" in key},
}


def spoken(fault: InvalidSetting) -> str:
    """The engine's message, which names settings as a file would, in a form's words."""
    return re.sub(r"The limit|\w+_\w+", lambda key: _SPOKEN.get(key[0], key[0]), fault.message)
