"""A table's record of changes, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin

from crapsgame.engine.describe import limit_lines, odds_text, rule_lines
from crapsgame.engine.money import dollars
from crapsgame.models import Player, TableChange, TableSettings
from crapsgame.web.forms.catalogue import CATALOGUE
from crapsgame.web.forms.fields import AmountField, WholeField

from .casino_site import site
from .paging import HistoryAdmin
from .showing import Column, amount, player_link, prose, table_link, when

_LABELS = {
    **{key: str(field.label) for key, field in CATALOGUE.items()},
    "bot": "Bot seated",
    "removed": "Player removed",
    "chat_removed": "Chat lines removed",
    "commitment": "Dice commitment",
}


def label_of(key: str) -> str:
    return _LABELS.get(key, key.replace("_", " ").capitalize())


def in_words(field: forms.Field | None, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(field, AmountField):
        return "no limit" if value is None else dollars(value)
    if isinstance(field, WholeField) and field.unit != "seats":
        return f"{field.show(value)} {field.unit}"
    if isinstance(field, forms.ChoiceField):
        names = dict(field.choices)  # type: ignore[arg-type]
        values = value if isinstance(value, list) else ["" if value is None else value]
        return ", ".join(str(names.get(each, each)) for each in values) or "none"
    return "" if value is None else str(value)


def setting_in_words(key: str, value: Any) -> str:
    if key == "odds":
        return odds_text(value)
    if key == "fresh_start" and value:
        return dollars(value)
    if key == "opened" and value:
        first = TableSettings().changed(value)
        return "; ".join(limit_lines(first.rules, first.limits) + rule_lines(first.rules))
    return in_words(CATALOGUE.get(key), value)


def summary(old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    return "; ".join(
        f"{label_of(key)}: {_difference(key, old[key], value)}"
        for key, value in new.items()
        if value != old[key]
    )


def _difference(key: str, old: Any, new: Any) -> str:
    if not isinstance(CATALOGUE.get(key), forms.MultipleChoiceField):
        return f"{setting_in_words(key, old)} → {setting_in_words(key, new)}"
    parts = {
        "added": [each for each in new if each not in old],
        "removed": [each for each in old if each not in new],
    }
    return ", ".join(
        f"{verb} {setting_in_words(key, some)}" for verb, some in parts.items() if some
    )


@admin.register(TableChange, site=site)
class TableChangeAdmin(HistoryAdmin[TableChange]):
    heading = "Table changes"
    explanation = "Who changed what, newest first. A house rule is listed when it was asked for."
    columns = (
        *(Column("When"), Column("Table"), Column("Who"), Column("What")),
        *(prose("Old"), prose("New"), amount("Before throw")),
    )
    related = ("table",)

    def cells(self, rows: list[TableChange]) -> list[Sequence[object]]:
        removed = Player.objects.in_bulk([row.old for row in rows if row.key == "removed"])

        def old_value(row: TableChange) -> str:
            if row.key == "removed" and row.old in removed:
                return player_link(removed[row.old])
            return setting_in_words(row.key, row.old)

        return [
            (
                *(when(row.at), table_link(row.table), row.by, label_of(row.key)),
                *(old_value(row), setting_in_words(row.key, row.new), row.roll),
            )
            for row in rows
        ]
