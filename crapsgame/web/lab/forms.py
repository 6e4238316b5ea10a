"""What the lab's forms send, read and held to the sizes that a shared server can afford.

A field that a link leaves out has its default, or its preset's value. What can't be read raises an
InvalidSetting, whose key is the field's name.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from crapsgame.engine import PRESETS, InvalidSetting, Limits, Throw
from crapsgame.engine.settings import LIMIT_KEYS, RULE_KEYS, as_data, preset, with_settings
from crapsgame.engine.words import printable
from crapsgame.lab.dice_log import DiceLog
from crapsgame.lab.progress import unwatched
from crapsgame.lab.recorded import throws_for
from crapsgame.lab.setup import (
    MAX_BANKROLL_CENTS,
    MAX_HOURS,
    MAX_ROLLS_PER_HOUR,
    MAX_UNIT_CENTS,
    Setup,
)
from crapsgame.lab.strategies import Strategy, built_in
from crapsgame.lab.sweep import MEASURES, SETTINGS, parse_values
from crapsgame.lab.typed import parse_count, parse_hours, parse_seed
from crapsgame.lab.uploads import LONGEST, MAX_WEB_ROLLS, Uploads, blaming, read_uploads
from crapsgame.web.forms.catalogue import HOUSE_RULES, LIMITS, PAYOUTS
from crapsgame.web.forms.changes import ChangesForm
from crapsgame.web.forms.fields import AmountField, CeilingField, OneOfField, TypedField, WholeField

MAX_WEB_ROUNDS = 100_000_000
MAX_WEB_STRATEGIES = 20
MAX_WEB_SESSIONS = 1_000_000
MAX_WEB_SHOOTERS = 1_000
MAX_HAND = 100
MAX_WEB_TOTAL_ROLLS = 100_000_000
MAX_LABEL_LENGTH = 80

# Whether the game is crapless comes with the preset.
HOUSE_FIELDS = ("preset", *LIMITS, *PAYOUTS, *(key for key in HOUSE_RULES if key != "crapless"))
# The fields that each way of counting a session uses.
_LENGTHS = {
    "rolls": ("rolls", "sessions"),
    "shooters": ("shooters", "sessions"),
    "hours": ("hours", "rolls_per_hour", "sessions"),
    "dice": ("dice", "columns"),
}
_GROUPS = {
    "session": (
        "bankroll",
        "unit",
        "length",
        "rolls",
        "shooters",
        "hours",
        "rolls_per_hour",
        "sessions",
    ),
    "more": ("stop_loss", "stop_win", "seed"),
    "sweep": ("sweep", "sweep_values", "measure"),
    "house": HOUSE_FIELDS,
}
_USUAL = as_data(Limits()) | {
    "preset": "casino",
    "bankroll": Setup.bankroll_cents,
    "unit": Setup.unit_cents,
    "length": "rolls",
    "rolls": Setup.rolls,
    "shooters": 10,
    "hours": 2,
    "rolls_per_hour": Setup.rolls_per_hour,
    "sessions": Setup.sessions,
}


class SeedField(TypedField):
    def read(self, typed: str) -> int:
        return parse_seed(typed)


class RunForm(ChangesForm):
    seed = SeedField("Seed", "The same seed gives the same dice. Empty for new ones.")

    def read(self) -> dict[str, Any]:
        if not self.is_valid():
            raise self.first_fault()
        return self.cleaned_data


class RoundsForm(RunForm):
    rounds = WholeField("Number of rounds", f"Up to {MAX_WEB_ROUNDS:,}.", (1, MAX_WEB_ROUNDS))
    field_order = ["rounds"]

    def __init__(self, sent: QueryDict | None = None) -> None:
        super().__init__({"rounds": 1000}, sent)


class HoursField(TypedField):
    inputmode = "decimal"

    def read(self, typed: str) -> float:
        return parse_hours(typed, str(self.label), MAX_HOURS)


class ComparisonForm(RunForm):
    bankroll = AmountField("Bankroll", "What you start with.", MAX_BANKROLL_CENTS)
    unit = AmountField("Unit", "Your basic bet.", MAX_UNIT_CENTS)
    length = OneOfField(
        "Play for",
        "A session's length.",
        {"rolls": "Rolls", "shooters": "Shooters", "hours": "Hours", "dice": "My dice"},
    )
    rolls = WholeField("Rolls in a session", "100 is about an hour.", (1, MAX_WEB_ROLLS))
    shooters = WholeField("Shooters", "Each throws until a seven-out.", (1, MAX_WEB_SHOOTERS))
    hours = HoursField("Hours", "Such as 2 or 1.5.")
    rolls_per_hour = WholeField("Rolls an hour", "100 at a busy table.", (1, MAX_ROLLS_PER_HOUR))
    sessions = WholeField("Sessions", "How many to play.", (1, MAX_WEB_SESSIONS))
    dice = forms.CharField(
        label="My throws, in order",
        help_text=f"Pairs such as 3-4, or totals. Up to {MAX_WEB_ROLLS:,}.",
        widget=forms.Textarea({"rows": 5, "placeholder": "3-4, 6-6, 5-1, 4-2"}),
        required=False,
    )
    columns = forms.CharField(
        label="What the columns hold",
        help_text="In order, such as “skip, die, die”, or just “total” or “die”.",
        required=False,
    )
    stop_loss = CeilingField("Stop when down", "Empty to play on.", MAX_BANKROLL_CENTS)
    stop_win = CeilingField("Stop when up", "Empty to play on.", MAX_BANKROLL_CENTS)
    sweep = OneOfField(
        "Setting to sweep",
        "It takes the place of the one above.",
        {"": "None"} | {name: setting.label for name, setting in SETTINGS.items()},
    )
    sweep_values = forms.CharField(
        label="Its values", help_text="With spaces between, such as 5 10 25.", required=False
    )
    measure = OneOfField(
        "Chart of",
        "The table has the other figures.",
        {"": "Whatever suits it"} | {name: measure.label for name, measure in MEASURES.items()},
    )

    def __init__(self, sent: QueryDict | None = None) -> None:
        self.rules = preset((sent or QueryDict()).get("preset", "casino"))
        super().__init__(_USUAL | as_data(self.rules), sent, HOUSE_FIELDS)
        self.fields["sweep"].required = self.fields["measure"].required = False

    def groups(self) -> dict[str, list[Any]]:
        return {group: [self[name] for name in names] for group, names in _GROUPS.items()}

    def lengths(self) -> dict[str, tuple[str, ...]]:
        return _LENGTHS

    def usual(self) -> dict[str, Any]:
        """What the fields that no preset fills are taken to be, if a link leaves them out."""
        return self.as_typed(dict.fromkeys(self.declared_fields, "") | _USUAL)

    def presets(self) -> dict[str, dict[str, Any]]:
        """What each fills the fields with."""
        return {name: self.as_typed(as_data(rules)) for name, rules in PRESETS.items()}

    def setup(self, strategies: Sequence[Strategy] = (), log: DiceLog | None = None) -> Setup:
        values = self.read()
        changes = {key: values[key] for key in (*LIMIT_KEYS, *RULE_KEYS) if key in values}
        rules, limits = with_settings(self.rules, Limits(), changes)
        with blaming(values["length"]):
            length = {key: values[key] for key in _LENGTHS[values["length"]]}
            if log:
                length = {"dice": throws_for(log, strategies)}
            setup = Setup(
                seed=values["seed"],
                bankroll_cents=values["bankroll"],
                unit_cents=values["unit"],
                stop_loss_cents=values["stop_loss"],
                stop_win_cents=values["stop_win"],
                rules=rules,
                limits=limits,
                **length,
            )
            if setup.rolls > MAX_WEB_ROLLS:
                raise ValueError(f"That is {setup.rolls:,} rolls. {LONGEST}")
        return setup

    def swept_values(self) -> list[Any]:
        """Empty without a sweep."""
        values = self.read()
        with blaming("sweep_values"):
            return parse_values(values["sweep"], values["sweep_values"]) if values["sweep"] else []


class Comparison(NamedTuple):
    strategies: list[Strategy]
    setup: Setup
    sweep: str
    values: list[Any]
    measure: str


def most_sessions(asked: Comparison) -> int:
    runs = len(asked.strategies) * (len(asked.values) or 1)
    return MAX_WEB_TOTAL_ROLLS // (runs * asked.setup.rolls)


def read_rounds(sent: QueryDict) -> tuple[int, int]:
    """The count and the seed."""
    values = RoundsForm(sent).read()
    return values["rounds"], values["seed"]


def read_comparison(sent: QueryDict, uploads: Uploads | None = None) -> Comparison:
    own, log = uploads or read_uploads(*uploaded(sent), unwatched)
    strategies, form = _read_strategies(sent, own), ComparisonForm(sent)
    setup, values = form.setup(strategies, log), form.swept_values()
    return Comparison(strategies, setup, form.read()["sweep"], values, form.read()["measure"])


def read_session(sent: QueryDict, uploads: Uploads) -> tuple[Strategy, Setup, int]:
    """One strategy of a comparison, at one value of its sweep, in a session counted from 0.

    The builder's `hand`, a row of faces, takes the place of the comparison's dice.
    """
    strategies, form = _read_strategies(sent, uploads.own), ComparisonForm(sent)
    with blaming("session"):
        strategy = strategies[_place(sent, "watch", len(strategies))]
        setup = form.setup([strategy], uploads.log)
        if values := form.swept_values():
            value = values[_place(sent, "at", len(values))]
            setup = SETTINGS[form.read()["sweep"]].apply(setup, value)
        if "hand" in sent:
            setup = replace(setup, dice=_hand(sent.get("hand", "")), shooters=None, hours=None)
        session = parse_count(sent.get("session", "1"), "The session", setup.sessions)
    return _labelled(strategy, sent.get("named", "")), setup, session - 1


def uploaded(sent: QueryDict) -> tuple[list[str], str | None, str]:
    """The fields that can take long to read, as `read_uploads` takes them."""
    sources, values = sent.getlist("own"), ComparisonForm(sent).read()
    if not 1 <= len(_built_in_names(sent)) + len(sources) <= MAX_WEB_STRATEGIES:
        raise InvalidSetting("strategy", f"Choose from 1 to {MAX_WEB_STRATEGIES} strategies.")
    return sources, values["dice"] if values["length"] == "dice" else None, values["columns"]


def _built_in_names(sent: QueryDict) -> list[str]:
    return list(filter(None, sent.getlist("strategy")))


def _read_strategies(sent: QueryDict, own: Sequence[Strategy]) -> list[Strategy]:
    labelled = map(_labelled, own, chain(sent.getlist("label"), repeat("")))
    with blaming("strategy"):
        return [*labelled, *map(built_in, _built_in_names(sent))]


def _labelled(strategy: Strategy, label: str) -> Strategy:
    """The page tells namesakes apart, as in "Mine (from a link)"."""
    title = printable(label[:MAX_LABEL_LENGTH]) or strategy.title
    return strategy.model_copy(update={"title": title})


def _place(sent: QueryDict, key: str, among: int) -> int:
    return parse_count(sent.get(key, "0"), f"The link's {key}", among - 1, least=0)


def _hand(faces: str) -> tuple[Throw, ...]:
    if not re.fullmatch(f"([1-6]{{2}}){{0,{MAX_HAND}}}", faces):
        raise ValueError(f"A hand is up to {MAX_HAND} throws, each as two faces.")
    return tuple(Throw(int(one), int(other)) for one, other in re.findall("(.)(.)", faces))
