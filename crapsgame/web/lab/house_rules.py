"""House rules and limits as fields of the lab's form. One not sent keeps its preset value."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from crapsgame.engine import PRESETS, InvalidSetting, Limits, Rules
from crapsgame.engine.money import MAX_CENTS, dollars
from crapsgame.engine.rules import MAX_PAYOUT
from crapsgame.engine.settings import as_data, preset, with_settings
from crapsgame.lab.typed import parse_amount, parse_count
from crapsgame.web.amounts import parse_ceiling
from crapsgame.web.setting_words import CHOICES, LABELS, spoken

MAX_FIELD_LENGTH = 300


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


def _setting(key: str, *reading: Any, several: bool = False) -> Field:
    choices = tuple((str(value), label) for value, label in CHOICES.get(key, {}).items())
    return replace(Field(key, LABELS[key], *reading), choices=choices, several=several)


LIMIT_FIELDS = (
    _setting("minimum", _amount),
    _setting("maximum", parse_ceiling, "Empty for none."),
    _setting("odds", _odds, "3-4-5, a multiple, 0 for no odds, or empty for any."),
    _setting("prop_minimum", _amount, "For odds, hardways and propositions."),
    _setting("prop_maximum", parse_ceiling, "Empty for none."),
    _setting("limit", parse_ceiling, "All their bets together. Empty for no limit."),
)
RULE_FIELDS = (
    _setting("field_2", _payout, "To 1."),
    _setting("field_12", _payout, "To 1."),
    _setting("bar", _payout, "Don't bets push on it."),
    _setting("commission"),
    _setting("come_out_bets"),
    _setting("late_bets"),
    _setting("small_tall_pays", _payout, "To 1."),
    _setting("all_pays", _payout, "To 1."),
    _setting("fire_pays", _tiers, "For 4, 5 and 6 points."),
    _setting("off_on_come_out", several=True),
    _setting("offered", several=True),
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
    try:
        return with_settings(preset(sent.get("preset", "casino")), Limits(), changes)
    except InvalidSetting as fault:
        raise InvalidSetting(fault.key, spoken(fault)) from None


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
