"""Dollars as people type them into a form."""

from contextlib import suppress
from typing import Any

from django import forms

from crapsgame.engine.money import MAX_CENTS, dollars, parse_dollars
from crapsgame.engine.words import as_key
from crapsgame.lab.typed import parse_amount

NO_LIMIT = ("", "none", "no_limit", "no_max", "no_maximum", "no_cap", "unlimited", "∞")


def parse_ceiling(typed: str, what: str, most_cents: int = MAX_CENTS) -> int | None:
    """An upper limit in cents, or None for no limit."""
    if as_key(typed) in NO_LIMIT:
        return None
    is_zero = False
    with suppress(ValueError):  # parse_amount names the fault
        is_zero = parse_dollars(typed) == 0
    if is_zero:
        raise ValueError(f"{what} can't be $0. For no limit, leave it empty.")
    return parse_amount(typed, what, most_cents)


class AmountField(forms.CharField):
    """Cleaned to cents. If it is not required it is an upper limit, and empty means none."""

    def __init__(self, label: str, most_cents: int = MAX_CENTS, **options: Any) -> None:
        super().__init__(label=label, **options)
        self.most_cents = most_cents
        self.widget.attrs |= {"inputmode": "decimal", "autocomplete": "off"}
        if not self.required:
            self.widget.attrs["placeholder"] = "No limit"

    def prepare_value(self, value: object) -> object:
        return dollars(value) if isinstance(value, int) else value

    def clean(self, value: str | int | None) -> int | None:
        """A disabled field is given its initial cents, not text."""
        parse = parse_amount if self.required else parse_ceiling
        typed = str(self.prepare_value(value) or "").strip()
        try:
            return parse(typed, str(self.label), self.most_cents)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
