"""The settings of the whole casino, on one page."""

import math
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crapsgame.models import Audience, Casino, Throw
from crapsgame.services.house import believed_date, moderation, retention, upkeep
from crapsgame.web.forms.changes import ChangesForm
from crapsgame.web.forms.fields import AmountField

from . import cautions
from .base import CasinoAdmin, log, may, require
from .casino_site import site
from .changes import in_words
from .floor import database_size


class CasinoForm(ChangesForm):
    starting_cents = AmountField(
        "Starting bankroll",
        help_text="What a new player gets. Those who have chips already keep theirs.",
    )
    refill_cents = AmountField(
        "Refill", help_text="What a broke player gets. It never counts as winnings."
    )
    refills = forms.BooleanField(
        label="Broke players may take a refill",
        help_text="Broke means less than the table's minimum, counting chips on the tables.",
        required=False,
    )
    open_tables = forms.ChoiceField(
        label="Who may open private tables",
        help_text="Tables that are open already stay open.",
        choices=Audience.choices,
    )
    start_classes = forms.ChoiceField(
        label="Who may start classes",
        help_text="Students never need an account.",
        choices=Audience.choices,
    )
    sign_up = forms.BooleanField(
        label="Anyone may make an account",
        help_text="Otherwise only admins make them, under Accounts. Guests can always play.",
        required=False,
    )
    history_days = forms.TypedChoiceField(
        label="Keep detailed history",
        help_text="Older throws, bets and transfers are folded into totals, which saves "
        "room. Chips, standings and the books stay the same.",
        choices=[("", "For ever"), *retention.KEPT_FOR.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def sections(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        fields = list(self)
        return [
            ("Chips at the house's tables", "", fields[:3]),
            ("Who may do what", "", fields[3:6]),
            ("History", f"The database takes {database_size()}.", fields[6:]),
        ]


@admin.register(Casino, site=site)
class SettingsAdmin(CasinoAdmin[Casino]):
    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        saving = request.method == "POST"
        require(request, "change_casino", *(() if saving else ("view_casino",)))
        casino = Casino.current()
        current = {name: getattr(casino, name) for name in CasinoForm.base_fields}
        form = CasinoForm(current, request.POST if saving else None)
        if not form.is_valid():
            can_save = may(request, "change_casino")
            return self.page(request, "settings", title=str(casino), form=form, can_save=can_save)
        # A form that is sent again, after a reload or Back, repeats what it has already changed.
        changes = {name: new for name, new in form.changes().items() if new != current[name]}
        if "keep" in request.POST:
            changes.pop("history_days", None)
        days = changes.get("history_days") or math.inf
        keeps_less = days < (casino.history_days or math.inf)
        if keeps_less and "fold" not in request.POST:
            return self._ask_before_folding(request, changes["history_days"], len(changes) > 1)
        said = "; ".join(
            f"{field.label}: {in_words(field, current[name])} → {in_words(field, changes[name])}"
            for name, field in form.fields.items()
            if name in changes
        )
        if changes:
            moderation.change_casino(changes)
            log(request, casino, said)
        messages.success(request, f"Saved. {said}." if changes else "Nothing was changed.")
        if keeps_less:
            believed_date.trust_the_clock()
            minutes = upkeep.INTERVAL_SECONDS // 60
            messages.info(request, f"Folding takes its next turn within {minutes} minutes.")
        elif casino.history_days and "history_days" in form.changes().keys() - changes:
            messages.warning(
                request,
                f"History is already kept for only {retention.KEPT_FOR[casino.history_days]}. "
                "To stop the folding, choose “For ever”.",
            )
        if warning := form.overruled(current):
            messages.warning(request, warning)
        if changes.keys() & {"starting_cents", "refill_cents", "refills"}:
            for caution in cautions.out_of_reach(cautions.in_lobby()):
                messages.warning(request, caution)
        return redirect(request.path)

    def _ask_before_folding(self, request: HttpRequest, days: int, has_more: bool) -> HttpResponse:
        cutoff = retention.cutoff(days)
        old = Throw.objects.filter(at__lt=cutoff, table__in=retention.tables_to_fold(cutoff))
        return self.page(
            request,
            "settings_fold",
            title=f"Keep only {retention.KEPT_FOR[days]} of detailed history?",
            kept_for=retention.KEPT_FOR[days],
            cutoff=cutoff,
            throws=old.count(),
            has_more=has_more,
            sent={
                name: request.POST[name]
                for name in (*CasinoForm.base_fields, "shown")
                if name in request.POST
            },
        )
