"""Django's own model forms, made to save only what their user changed, as `ChangesForm` does."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest

from crapsgame.web.forms import changes


class ChangesModelForm(forms.ModelForm[Any]):
    """It makes its user's changes to the row as it is now, and takes the result as what was typed.

    So `changed_data` and the staff log name only those changes.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.current = {
            name: _plain(field.prepare_value(self.initial.get(name)))
            for name, field in self.fields.items()
            if self.instance.pk and not field.disabled
        }
        for name in self.current:
            self.fields[name].widget.attrs["autocomplete"] = "off"  # see `ChangesForm`
        self.overruled: list[str] = []
        if self.is_bound and self.current:
            self._merge(changes.shown_in(self.data))

    def shown(self) -> str:
        return changes.signed(self.current)

    def _merge(self, shown: dict[str, Any] | None) -> None:
        data = self.data = self.data.copy()  # type: ignore[attr-defined]
        for name, now in self.current.items():
            field, before = self.fields[name], (shown or {}).get(name, now)
            is_sent = shown is not None or name in data  # a browser never sends an unticked box
            typed = field.widget.value_from_datadict(data, {}, name) if is_sent else before
            if isinstance(field, forms.ModelMultipleChoiceField):
                offered = _plain([key for key, _ in field.widget.choices])
                merged = changes.boxes_merged(before, typed, now)
                data.setlist(name, [key for key in merged if key in offered or key not in now])
            elif not field.has_changed(before, typed):
                data[name] = now
            elif now != before and field.has_changed(now, typed):
                self.overruled.append(name)


def _plain(value: Any) -> Any:
    return [str(each) for each in value] if isinstance(value, list) else value


class SavesOnlyChanges(admin.ModelAdmin[Any]):
    form = ChangesModelForm
    change_form_template = "admin/casino/change_form.html"

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        columns = [each.name for each in obj._meta.concrete_fields if each.name in form.current]
        obj.save(update_fields=[key for key in columns if getattr(obj, key) != form.current[key]])
        if warning := changes.overruling([form[name].label for name in form.overruled]):
            messages.warning(request, warning)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """What the page has no box for stays."""
        for name, field in form.fields.items():
            if isinstance(field, forms.ModelMultipleChoiceField) and not field.disabled:
                related, ticked = getattr(form.instance, name), set(form.cleaned_data[name])
                before = set(form.initial.get(name, ())) & set(field.queryset or ())
                related.remove(*before - ticked)
                related.add(*ticked - before)
