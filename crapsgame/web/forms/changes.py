"""Forms that save only what their user changed.

Otherwise the second of two people to save would put back all that the first had changed.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from crapsgame.engine import PRESETS, InvalidSetting
from crapsgame.engine.money import MoneyFormat, dollars
from crapsgame.engine.settings import LIMIT_KEYS, RULE_KEYS, as_data, preset_name
from crapsgame.engine.words import listed
from crapsgame.models import TableSettings
from crapsgame.models.table_settings import KEYS, RANGES

from .catalogue import CATALOGUE
from .fields import AmountField, AnyOfField

_SALT = "changes form"


def signed(values: Mapping[str, Any]) -> str:
    """For a page's hidden field `shown`."""
    return signing.dumps(values, salt=_SALT, compress=True)


def shown_in(data: Mapping[str, Any]) -> dict[str, Any] | None:
    try:
        return dict(signing.loads(data["shown"], salt=_SALT))
    except (KeyError, signing.BadSignature):
        return None


def boxes_merged(before: Iterable[str], after: Iterable[str], now: Iterable[str]) -> list[str]:
    """Each box is a change of its own."""
    before, after = set(before), set(after)
    return sorted((set(now) | (after - before)) - (before - after))


def overruling(labels: Sequence[object]) -> str:
    said = "Someone else changed {} while you had the form open. Yours now stands."
    return said.format(listed(map(str, labels), "and")) if labels else ""


class ChangesForm(forms.Form):
    """Its page carries `shown`, the values that it was opened with. Without that, they are the
    `current` ones. It has the `chosen` fields of the catalogue, and then its own.

    Give its form `autocomplete="off"`. On Back, a browser would put old values beside a new
    `shown`, and they would be saved as changes.
    """

    def __init__(
        self, current: Mapping[str, Any], data: QueryDict | None, chosen: Iterable[str] = ()
    ) -> None:
        self.base_fields = {key: CATALOGUE[key] for key in chosen} | self.declared_fields  # type: ignore[misc]
        super().__init__(None if data is None else data.copy(), label_suffix="")
        shown = shown_in(self.data)
        self.initial = {**current, **(shown or {})}
        if isinstance(self.data, QueryDict):
            self._fill_gaps(self.data, is_whole_form=shown is not None)

    def shown(self) -> str:
        return signed(self.initial)

    def as_typed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        names = (name for name in self.fields if name in values)
        return {name: self.fields[name].prepare_value(values[name]) for name in names}

    def changes(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.initial and value != self.initial[name]
        }

    def overruled(self, before_saving: Mapping[str, Any]) -> str:
        """A warning if someone else changed the same fields, and to something else."""
        labels = [
            field.label
            for name, field in self.fields.items()
            if name in self.changes().keys() & before_saving and not isinstance(field, AnyOfField)
            if before_saving[name] not in (self.changes()[name], self.initial[name])
        ]
        return overruling(labels)

    def faults(self) -> list[tuple[forms.BoundField, str]]:
        """Each field at fault, and the words that follow its label in a list of them."""
        faults = []
        for field in self:
            label, said = str(field.label), " ".join(map(str, field.errors))
            if said:
                rest = said.removeprefix(label)
                faults.append((field, rest if rest != said else f": {said}"))
        return faults

    def first_fault(self) -> InvalidSetting:
        name, messages = next(iter(self.errors.items()))
        return InvalidSetting(name, str(messages[0]))

    def _fill_gaps(self, data: QueryDict, is_whole_form: bool) -> None:
        """A field that wasn't sent stays as it was. But a browser never sends an unticked box."""
        for name in self.fields.keys() & self.initial.keys() - data.keys():
            field, value = self.fields[name], self.initial[name]
            if not is_whole_form or field.widget.value_omitted_from_data(data, {}, name):
                data.setlist(name, value if isinstance(field, AnyOfField) else [value])


class SettingsForm(ChangesForm):
    """Once valid, `settings` is what the table would have with the changes made. To save, make
    them again under the table's lock, with `applied_to`."""

    def __init__(
        self,
        settings: TableSettings,
        data: QueryDict | None,
        chosen: Iterable[str],
        money: MoneyFormat = dollars,
        **more: object,
    ) -> None:
        current = settings.as_data() | {"preset": preset_name(settings.rules)} | more
        super().__init__(current, data, chosen)
        self.settings, self.money = settings, money
        for field in self.fields.values():
            if isinstance(field, AmountField):
                field.money = money
        preset: Any = self.fields["preset"]
        preset.required = False
        if not self.initial["preset"] or "offered" in self.fields:
            preset.choices = [*preset.choices, ("", "Custom")]

    def changes(self) -> dict[str, Any]:
        """A preset stands for its rules. One with a field here changes only if it looks changed."""
        changes = super().changes()
        rules = as_data(PRESETS[name]) if (name := changes.pop("preset", "")) else {}
        return {
            key: value
            for key, value in rules.items()
            if key not in self.fields or value != self.initial[key]
        } | changes

    def applied_to(self, settings: TableSettings, only: Container[str] = KEYS) -> TableSettings:
        changes = {key: value for key, value in self.changes().items() if key in only}
        for key, value in changes.items():
            if isinstance(self.fields.get(key), AnyOfField):
                changes[key] = boxes_merged(self.initial[key], value, settings.as_data()[key])
        return settings.changed(changes)

    def clean(self) -> None:
        # One at a time, so that a fault in each is named at once.
        for group in (LIMIT_KEYS, RULE_KEYS, RANGES):
            if self.errors.keys().isdisjoint(group):
                try:
                    self.settings = self.applied_to(self.settings, group)
                except InvalidSetting as fault:
                    self.refuse(fault)

    def refuse(self, fault: InvalidSetting) -> None:
        self.add_error(fault.key if fault.key in self.fields else None, fault.worded(self.money))
