"""House rules and limits as fields of the lab's form. One not sent keeps its preset value."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from crapsgame.engine import PRESETS, InvalidSetting, Limits, Rules
from crapsgame.engine.money import MAX_CENTS, dollars
from crapsgame.engine.rules import MAX_PAYOUT, MEMBERS
from crapsgame.engine.settings import as_data, preset, with_settings
from crapsgame.engine.words import as_key
from crapsgame.lab.typed import parse_amount, parse_count

MAX_FIELD_LENGTH = 300
_NO_LIMIT = ("", "none", "no_limit")


@dataclass(frozen=True)
class Field:
    """Text, unless it has `choices` (value and label), of which `several` may be ticked."""

    key: str
    label: str
    read: Callable[[str, str], object] = lambda typed, _label: typed
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    several: bool = False


def _amount(typed: str, label: str) -> int:
    return parse_amount(typed, label, MAX_CENTS)


def _ceiling(typed: str, label: str) -> int | None:
    return None if as_key(typed) in _NO_LIMIT else _amount(typed, label)


def _odds(typed: str, _label: str) -> object:
    if not typed.strip():
        return None
    return int(typed) if re.fullmatch(r"\s*[0-9]{1,9}\s*", typed) else typed


def _payout(typed: str, label: str) -> int:
    return parse_count(re.sub(r"(:|to)\s*1\s*$", "", typed), label, MAX_PAYOUT)


def _tiers(typed: str, label: str) -> list[int]:
    tiers = re.split(r"\s*[;/]\s*|,?\s+", typed.strip())
    if len(tiers) != len(Rules.fire_pays):  # then the commas part payouts, and not thousands
        tiers = re.split(r"[\s,;/]+", typed.strip())
    return [_payout(tier, label) for tier in tiers]


def _members(key: str) -> tuple[tuple[str, str], ...]:
    labels = ((str(each), each.replace("_", " ").replace("dont", "don't")) for each in MEMBERS[key])
    return tuple((value, label.capitalize()) for value, label in labels)


LIMIT_FIELDS = (
    Field("minimum", "Minimum bet", _amount),
    Field("maximum", "Maximum bet", _ceiling, "Empty for none."),
    Field("odds", "Odds allowed", _odds, "3-4-5, a multiple, 0 for no odds, or empty for any."),
    Field("prop_minimum", "Proposition minimum", _amount, "Odds start here too."),
    Field("prop_maximum", "Proposition maximum", _ceiling, "Empty for none."),
    Field("limit", "Most on the table at once", _ceiling, "Empty for no limit."),
)
RULE_FIELDS = (
    Field("field_2", "Field pays on 2", _payout, "To 1."),
    Field("field_12", "Field pays on 12", _payout, "To 1."),
    Field("bar", "Don't bets push on", _payout, choices=(("12", "12"), ("2", "2"))),
    Field("commission", "Commission", choices=(("on_win", "On a win"), ("up_front", "Up front"))),
    Field(
        "come_out_bets", "Come-out takes", choices=(("any", "Any bet"), ("line_only", "Line bets"))
    ),
    Field(
        "late_bets",
        "Line bets after the point",
        choices=(("none", "None"), ("put", "Pass only"), ("any", "Don't pass too")),
    ),
    Field("small_tall_pays", "Small and Tall pay", _payout, "To 1."),
    Field("all_pays", "All pays", _payout, "To 1."),
    Field("fire_pays", "Fire pays", _tiers, "For 4, 5 and 6 points."),
    Field(
        "off_on_come_out", "Off on the come-out", choices=_members("off_on_come_out"), several=True
    ),
    Field("offered", "Bets offered", choices=_members("offered"), several=True),
)


def read_house_rules(sent: Mapping[str, Any]) -> tuple[Rules, Limits]:
    """Or an InvalidSetting, whose key is the field's."""
    changes = {}
    for field in (*LIMIT_FIELDS, *RULE_FIELDS):
        if field.key not in sent:
            continue
        try:
            if len(sent[field.key]) > MAX_FIELD_LENGTH:
                raise ValueError(f"{field.label} can be at most {MAX_FIELD_LENGTH} characters.")
            changes[field.key] = field.read(sent[field.key], field.label)
        except ValueError as error:
            raise InvalidSetting(field.key, str(error)) from None
    return with_settings(preset(sent.get("preset", "casino")), Limits(), changes)


def preset_values() -> dict[str, dict[str, str]]:
    """What each field shows under each preset."""
    limits = {
        key: dollars(value) if isinstance(value, int) else value or ""
        for key, value in as_data(Limits()).items()
    }
    return {
        name: limits
        | {field.key: _shown(field, as_data(rules)[field.key]) for field in RULE_FIELDS}
        for name, rules in PRESETS.items()
    }


def _shown(field: Field, value: object) -> str:
    comma = "," if field.several else ", "
    return comma.join(map(str, value)) if isinstance(value, list) else str(value)
