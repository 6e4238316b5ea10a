"""Form fields that read what people type, and a form that knows what its reader changed."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from crapsgame.engine import InvalidSetting, Limits, Rules
from crapsgame.engine.limits import MAX_ODDS_MULTIPLE
from crapsgame.engine.money import MAX_TYPED_LENGTH
from crapsgame.engine.settings import with_settings
from crapsgame.engine.words import as_key, quoted
from crapsgame.web.amounts import NO_LIMIT


class TypedField(forms.Field):
    """Text in the box, and a setting's value once cleaned."""

    unit = ""

    def __init__(self, label: str, help_text: str, **attrs: str) -> None:
        widget = forms.TextInput({"autocomplete": "off", **attrs})
        super().__init__(label=label, help_text=help_text, widget=widget, required=False)

    def to_python(self, value: Any) -> Any:
        typed = "" if value is None else str(value).strip()
        if len(typed) > MAX_TYPED_LENGTH:
            raise forms.ValidationError(f"This can be at most {MAX_TYPED_LENGTH} characters long.")
        try:
            return self.read(typed)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def read(self, typed: str) -> object:
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return "" if value is None else str(value)


class WholeField(TypedField):
    """A count, which may be typed with its unit: "1,000", "10 s", "30:1"."""

    _TYPED = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)(?:\.0*)?\s*(.*)", re.ASCII)
    _UNITS = {"to 1": r"(:|to|/)\s*1|x", "seconds": r"s|secs?|seconds?", "seats": r"seats?"}

    def __init__(self, label: str, help_text: str, unit: str, span: tuple[int, int]) -> None:
        super().__init__(label, help_text, inputmode="numeric")
        self.unit, self.span = unit, span

    def read(self, typed: str) -> int:
        least, most = self.span
        match = self._TYPED.fullmatch(typed.lower())
        if match and re.fullmatch(f"({self._UNITS[self.unit]})?", match[2]):
            number = int(match[1].replace(",", ""))
            if least <= number <= most:
                return number
        but = f", not {quoted(typed)}" if typed else ""
        raise ValueError(f"It must be a whole number from {least} to {most:,}{but}.")


class OddsField(TypedField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label, help_text, list="odds-choices", placeholder="No limit")

    def read(self, typed: str) -> object:
        word = as_key(typed)
        if word == "none":
            raise ValueError('"None" is ambiguous: type 0 for no odds, or "unlimited" for no cap.')
        word = {"no_odds": "0", "single": "1", "double": "2", "triple": "3"}.get(word, word)
        word = re.sub("_?(odds|times)$", "", word)
        if word in NO_LIMIT:
            return None
        try:
            plain = re.fullmatch(r"\d{1,3}(,\d{3})+|\d+", word, re.ASCII)
            cap = int(word.replace(",", "")) if plain else word.replace("\N{EN DASH}", "-")
            if typed.startswith("-"):
                cap = typed
            return with_settings(Rules(), Limits(), {"odds": cap})[1].odds
        except InvalidSetting:
            raise ValueError(
                f"Odds are 3-4-5, a whole multiple from 0 to {MAX_ODDS_MULTIPLE:,}, or empty for "
                f"no cap, not {quoted(typed)}."
            ) from None


class ChangesForm(forms.Form):
    """Carries the values that it was opened with, so that saving applies only what was changed.

    Otherwise the second of two admins to save would put back all that the first had changed.
    """

    _SALT = "admin form"

    def __init__(self, current: Mapping[str, Any], data: QueryDict | None = None) -> None:
        super().__init__(None if data is None else data.copy(), label_suffix="")
        try:
            self.opened_with = {**current, **signing.loads(self.data["shown"], salt=self._SALT)}
            is_whole_form = True
        except (KeyError, signing.BadSignature):
            self.opened_with, is_whole_form = dict(current), False
        self.shown = signing.dumps(self.opened_with, salt=self._SALT, compress=True)
        self.initial = self.as_typed(self.opened_with)
        if self.is_bound:
            self._fill_gaps(is_whole_form)

    def as_typed(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: field.show(values[name]) if isinstance(field, TypedField) else values[name]
            for name, field in self.fields.items()
            if name in values
        }

    def changes(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.opened_with
            and not self.fields[name].disabled
            and _comparable(value) != _comparable(self.opened_with[name])
        }

    def faults(self) -> list[tuple[forms.BoundField, str]]:
        """Each field at fault, and the words that follow its label in a list of them."""
        faults = []
        for field in self:
            label, said = str(field.label), " ".join(map(str, field.errors))
            if said:
                rest = said.removeprefix(label)
                faults.append((field, rest if rest != said else f": {said}"))
        return faults

    def _fill_gaps(self, is_whole_form: bool) -> None:
        """A field that wasn't sent stays as it was. But a browser never sends an unticked box."""
        data: Any = self.data
        for name, value in self.initial.items():
            is_box = isinstance(value, bool | list)
            if name not in data and not (is_box and is_whole_form):
                data.setlist(name, value if isinstance(value, list) else [value])


def _comparable(value: object) -> object:
    return set(value) if isinstance(value, list) else value
