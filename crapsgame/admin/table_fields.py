"""Every setting of a table, as a labelled field with its help."""

from typing import Any

from django import forms

from crapsgame.engine.rules import MAX_PAYOUT
from crapsgame.models.table_settings import RANGES
from crapsgame.web.amounts import AmountField
from crapsgame.web.setting_words import CHOICES, LABELS

from .fields import ChangesForm, OddsField, WholeField

FIRE_TIERS = ("fire_4", "fire_5", "fire_6")
PRESET_LABELS = {
    "casino": "Casino: every bet, standard rules",
    "textbook": "Textbook: the course exercise",
    "crapless": "Crapless: 2, 3, 11 and 12 are points",
    "beginner": "Beginner: line, odds, place and field",
}
# A heading, when its changes take effect, and its fields.
SECTIONS = (
    ("Table", "", ("name", "preset")),
    (
        "Limits",
        "They apply at once, to new chips. Standing bets are settled in full.",
        ("minimum", "maximum", "prop_minimum", "prop_maximum", "odds", "limit"),
    ),
    ("Seats and pace", "These apply at once.", tuple(RANGES)),
    (
        "House rules",
        "They never change under a bet: they wait for an empty layout or the next seven-out.",
        (
            "offered",
            "off_on_come_out",
            "crapless",
            "come_out_bets",
            "late_bets",
            "commission",
            "bar",
        ),
    ),
    (
        "Payouts",
        "These are house rules too, and wait in the same way.",
        ("field_2", "field_12", "small_tall_pays", "all_pays", *FIRE_TIERS),
    ),
)


def _payout(label: str, help_text: str) -> WholeField:
    return WholeField(label, help_text, "to 1", (1, MAX_PAYOUT))


def _amount(key: str, help_text: str, *, required: bool = True) -> AmountField:
    return AmountField(LABELS[key], help_text=help_text, required=required)


def _one_of(key: str, help_text: str) -> forms.Field:
    kind: Any = type(next(iter(CHOICES[key])))
    return forms.TypedChoiceField(
        label=LABELS[key], help_text=help_text, choices=CHOICES[key], coerce=kind
    )


def _any_of(key: str, help_text: str) -> forms.Field:
    return forms.MultipleChoiceField(
        label=LABELS[key],
        help_text=help_text,
        choices=CHOICES[key],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


class TableFields(ChangesForm):
    name = forms.CharField(
        label="Name",
        help_text="What the lobby calls the table.",
        error_messages={"required": "Type a table name."},
    )
    preset = forms.ChoiceField(
        label="Preset",
        help_text="Fills in the house rules and payouts below. Limits and pace stay as they are.",
        choices={**PRESET_LABELS, "": "Custom"},
        required=False,
    )

    minimum = _amount("minimum", "The least on a line, come, place, buy, lay or field bet.")
    maximum = _amount("maximum", "The most on one such bet. Empty for none.", required=False)
    prop_minimum = _amount(
        "prop_minimum", "The least on odds, hardways, propositions, hops and side bets."
    )
    prop_maximum = _amount(
        "prop_maximum", "The most on one of those, except odds. Empty for none.", required=False
    )
    odds = OddsField(
        LABELS["odds"],
        "3-4-5, or a multiple of the flat bet such as 2. 0 for no odds, empty for no cap.",
    )
    limit = _amount(
        "limit",
        "The most that one player may have on the table in all. Empty for none.",
        required=False,
    )

    seats = WholeField(
        "Seats", "Anyone else watches. Nobody loses a seat.", "seats", RANGES["seats"]
    )
    betting_seconds = WholeField(
        "Betting time",
        "How long betting stays open after a throw, unless everyone is ready.",
        "seconds",
        RANGES["betting_seconds"],
    )
    shooter_seconds = WholeField(
        "Shooter's time",
        "A shooter who keeps others waiting this much longer is sat out. 0 is never.",
        "seconds",
        RANGES["shooter_seconds"],
    )

    offered = _any_of("offered", "The shooter needs Pass line or Don't pass.")
    off_on_come_out = _any_of(
        "off_on_come_out",
        "These neither win nor lose on a come-out, unless their player calls them on.",
    )
    crapless = forms.BooleanField(
        label=LABELS["crapless"],
        help_text="2, 3, 11 and 12 become points. It rules out don't bets, lays and the fire bet.",
        required=False,
    )
    come_out_bets = _one_of("come_out_bets", "What may be bet while the point is off.")
    late_bets = _one_of("late_bets", "A don't bet made once its point is known favours the player.")
    commission = _one_of("commission", "When buy and lay bets pay it.")
    bar = _one_of("bar", "On this craps number a new don't bet pushes instead of winning.")

    field_2 = _payout(LABELS["field_2"], "What the field pays on a 2.")
    field_12 = _payout(LABELS["field_12"], "What the field pays on a 12.")
    small_tall_pays = _payout(
        LABELS["small_tall_pays"], "All of 2 to 6, or of 8 to 12, before a 7."
    )
    all_pays = _payout(LABELS["all_pays"], "Every total before a 7.")
    fire_4 = _payout("Fire, 4 points", "Four different points made in a hand.")
    fire_5 = _payout("Fire, 5 points", "Five different points made in a hand.")
    fire_6 = _payout("Fire, 6 points", "All six points made in a hand.")
