"""The form with which a host opens a table, and later changes it."""

from dataclasses import replace
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from crapsgame.engine import PRESETS, InvalidSetting, Rules
from crapsgame.engine.describe import odds_text
from crapsgame.engine.limits import THREE_FOUR_FIVE, OddsCap
from crapsgame.engine.money import MAX_CENTS, dollars
from crapsgame.lab.exact import player_advantages
from crapsgame.lab.typed import parse_count
from crapsgame.models import Table, TableKind, TableSettings
from crapsgame.models.casino import STARTING_CENTS
from crapsgame.models.players import NAME_LENGTH
from crapsgame.models.tables import TABLE_NAME_LENGTH
from crapsgame.web.amounts import AmountField
from crapsgame.web.setting_words import LABELS, spoken

from .fields import NameField, PlainForm

MOST_SEATS = 100
# Leaves room to win, below the largest amount that the books take.
MOST_CHIPS_CENTS = MAX_CENTS // 1000
AS_NOW = "current"
DEFAULT_NAME = "Game night"

_PRESET_WORDS = {
    "casino": "Every bet, under the rules most casinos use.",
    "beginner": "Only the line, odds, place bets and the field.",
    "crapless": "No craps on the come-out: 2, 3, 11 and 12 are points.",
    "textbook": "The course exercise: line bets first, then anything goes.",
}
# Seconds for betting, then for the shooter.
_PACES = {"relaxed": (30, 60), "normal": (10, 20), "fast": (5, 10)}
_ODDS_CAPS: tuple[OddsCap, ...] = (0, 1, 2, THREE_FOUR_FIVE, 5, 10, 20, 100, None)
_LIMIT_FIELDS = ("minimum", "maximum", "prop_minimum", "prop_maximum", "limit")


class Option(NamedTuple):
    value: str
    title: str
    words: str
    warnings: tuple[str, ...] = ()


class TableForm(PlainForm):
    """Once valid, `settings` holds what was asked for."""

    name = NameField("Table name", TABLE_NAME_LENGTH)
    nickname = NameField("Your nickname", NAME_LENGTH, required=False)
    preset = forms.ChoiceField(label="House rules")
    minimum = AmountField(LABELS["minimum"])
    maximum = AmountField(LABELS["maximum"], required=False)
    odds = forms.ChoiceField(label=LABELS["odds"])
    prop_minimum = AmountField(LABELS["prop_minimum"], help_text="Also the smallest odds bet.")
    prop_maximum = AmountField(LABELS["prop_maximum"], required=False)
    limit = AmountField(LABELS["limit"], required=False, help_text="All their bets together.")
    pace = forms.ChoiceField(label="Pace")
    seats = forms.CharField(label="Seats", widget=forms.TextInput({"inputmode": "numeric"}))
    chips = AmountField("Chips for each player", MOST_CHIPS_CENTS)
    fresh_start = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, table: Table | None = None, nickname: str = ""):
        self.table = table
        self.settings = now = table.wanted_settings if table else TableSettings()
        self._chips_now = (table.scope.starting_cents if table else None) or STARTING_CENTS
        pace = now.betting_seconds, now.shooter_seconds
        self._rules = PRESETS if now.rules in PRESETS.values() else {AS_NOW: now.rules, **PRESETS}
        self._paces = _PACES if pace in _PACES.values() else {AS_NOW: pace, **_PACES}
        self._caps = {str(cap).lower(): cap for cap in (*_ODDS_CAPS, now.limits.odds)}
        initial = {key: getattr(now.limits, key) for key in _LIMIT_FIELDS} | {
            "name": table.name if table else DEFAULT_NAME,
            "nickname": nickname,
            "preset": next(key for key, rules in self._rules.items() if rules == now.rules),
            "odds": str(now.limits.odds).lower(),
            "pace": next(key for key, seconds in self._paces.items() if seconds == pace),
            "seats": now.seats,
            "chips": self._chips_now,
        }
        super().__init__(data, initial=initial)
        self._offer("preset", {key: key for key in self._rules})
        self._offer("pace", {key: key for key in self._paces})
        self._offer("odds", {key: odds_text(cap) for key, cap in self._caps.items()})
        del self.fields["nickname" if table else "fresh_start"]
        if table and table.kind == TableKind.PRACTICE:
            del self.fields["name"], self.fields["pace"], self.fields["seats"]

    def preset_options(self) -> list[Option]:
        keys = [key for key in (AS_NOW, *_PRESET_WORDS) if key in self._rules]
        return [_preset_option(key, self._rules[key]) for key in keys]

    def pace_options(self) -> list[Option]:
        return [_pace_option(key, *seconds) for key, seconds in self._paces.items()]

    def has_finer_limit_errors(self) -> bool:
        return any(key in self.errors for key in ("prop_minimum", "prop_maximum", "limit"))

    def clean_seats(self) -> int:
        most = max(MOST_SEATS, self.settings.seats)
        try:
            return parse_count(self.cleaned_data["seats"], "Seats", most)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        changes = {key: typed[key] for key in (*_LIMIT_FIELDS, "seats") if key in typed}
        changes["odds"] = self._caps[typed["odds"]]
        if "pace" in typed:
            changes["betting_seconds"], changes["shooter_seconds"] = self._paces[typed["pace"]]
        try:
            wanted = replace(self.settings, rules=self._rules[typed["preset"]]).changed(changes)
        except InvalidSetting as error:
            self.add_error(error.key if error.key in self.fields else None, spoken(error))
            return
        self.settings = wanted
        chips, minimum = typed["chips"], wanted.limits.minimum
        if chips < minimum:
            message = f"{dollars(chips)} is not enough for the minimum bet of {dollars(minimum)}."
            self.add_error("chips", message)
        elif self.table and chips != self._chips_now and not typed["fresh_start"]:
            message = "To keep everyone equal, new chips need a fresh start. Tick the box below."
            self.add_error("chips", message)

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        field = self.fields[name]
        if isinstance(field, forms.ChoiceField):
            field.choices = list(choices.items())


def _preset_option(key: str, rules: Rules) -> Option:
    warnings = tuple(advantage.sentence for advantage in player_advantages(rules))
    if key == AS_NOW:
        return Option(key, "As now", "The rules that an admin set for this table.", warnings)
    return Option(key, key.capitalize(), _PRESET_WORDS[key], warnings)


def _pace_option(key: str, betting_seconds: int, shooter_seconds: int) -> Option:
    throw = f"{shooter_seconds} s to throw" if shooter_seconds else "no hurry to throw"
    title = "As now" if key == AS_NOW else key.capitalize()
    return Option(key, title, f"{betting_seconds} s to bet, {throw}")
