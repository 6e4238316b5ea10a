"""Running one table: pausing and closing it, its chat, its seats and its bots."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.urls import URLPattern

from crapsgame.engine.describe import rule_changes
from crapsgame.lab.strategies import MAX_LENGTH, built_ins
from crapsgame.models import Bankroll, Table
from crapsgame.services.books import proofs
from crapsgame.services.house import questions, table_controls
from crapsgame.services.house.questions import Switch
from crapsgame.services.house.table_controls import SWITCHED
from crapsgame.services.lobby.questions import PLAYING
from crapsgame.services.store.errors import Refusal

from . import showing
from .base import EITHER, READ, WRITE, CasinoAdmin, may, require, row_number, tell
from .casino_site import PROBLEMS_SHOWN
from .showing import Tab

_RECORDS = {
    "tablechange": "Changes",
    "chatline": "Chat",
    "throw": "Throws",
    "transfer": "Ledger",
}


class BotForm(forms.Form):
    strategy = forms.ChoiceField(
        label="Built-in strategy",
        help_text="It bets in units of the table's minimum, and gives up its seat to a person.",
        choices=lambda: [(each.name, each.title) for each in built_ins()],
        required=False,
    )
    source = forms.CharField(
        label="Or paste a strategy file",
        help_text="The lab's builder writes these. Text here is used instead of the built-in.",
        max_length=MAX_LENGTH * 2,  # a browser sends each line's end as two characters
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )


class TableControls(CasinoAdmin[Table]):
    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<object_id>/switch/", "switch", self.switch_view, WRITE),
            self.route("<object_id>/close/", "close", self.close_view, EITHER),
            self.route("<object_id>/seats/", "seats", self.seats_view, READ),
            self.route("<object_id>/seats/remove/", "unseat", self.unseat_view, WRITE),
            self.route("<object_id>/bots/", "bots", self.bots_view, WRITE),
            self.route("<object_id>/verify/", "verify", self.verify_view, READ),
        ]

    def has_run_permission(self, request: HttpRequest) -> bool:
        return may(request, "change_table")

    def frame(self, request: HttpRequest, table: Table, current: str) -> dict[str, Any]:
        """What admin/casino/table_frame.html shows above each of a table's pages."""
        pages = {"change": "Settings", "seats": "Seats and bots"}
        tabs = [Tab(text, showing.table_url(table, p), p == current) for p, text in pages.items()]
        tabs += [
            Tab(text, showing.list_url(model, f"table={table.id}"))
            for model, text in _RECORDS.items()
            if may(request, f"view_{model}")
        ]
        if may(request, "view_throw"):
            tabs.append(Tab("Verify", showing.table_url(table, "verify")))
        return {
            "title": table.name,
            "table": table,
            "tabs": tabs,
            "playing": table.status in PLAYING,
            "why_not": questions.about_table(request.user, table),
            "pending": rule_changes(table.settings.rules, table.wanted_settings.rules),
        }

    def switch_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        table = self.find(request, object_id)
        name = next((each for each in SWITCHED if each == request.POST.get("do")), None)
        if name is None:
            return HttpResponseBadRequest("A table has no such switch.")
        self._switch(request, table, name)
        from_seats = request.POST.get("back") == "seats"
        return redirect(showing.table_url(table, "seats" if from_seats else "change"))

    @admin.action(description="Pause the ticked tables", permissions=["run"])
    def pause_selected(self, request: HttpRequest, chosen: QuerySet[Table]) -> None:
        for table in chosen:
            self._switch(request, table, "pause")

    @admin.action(description="Resume the ticked tables", permissions=["run"])
    def resume_selected(self, request: HttpRequest, chosen: QuerySet[Table]) -> None:
        for table in chosen:
            self._switch(request, table, "resume")

    def close_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        table = self.find(request, object_id)
        try:
            if request.method == "POST":
                table = table_controls.close(request.user, table)
            elif refusal := questions.why_not_at_table(request.user, "close", table):
                raise refusal
            else:
                cents = table.open_bets.aggregate(cents=Sum("stake_cents"))["cents"] or 0
                standing, title = showing.money(cents, table.in_points), f"Close {table}?"
                return self.page(
                    request, "table_close", title=title, table=table, standing=standing
                )
        except Refusal as refusal:
            tell(request, table, refusal)
        else:
            done = table.status == Table.Status.CLOSED
            messages.success(request, f"{table} {'has closed' if done else 'is closing'}.")
        return redirect(showing.table_url(table))

    def seats_view(
        self, request: HttpRequest, object_id: str, form: BotForm | None = None
    ) -> HttpResponse:
        table = self.find(request, object_id)
        frame = self.frame(request, table, "seats")
        why_not = frame["why_not"]
        held = Bankroll.objects.filter(scope=table.scope_id, player__seats__table=table)
        bankrolls = dict(held.values_list("player", "cents"))
        stakes = dict(table.open_bets.values_list("player").annotate(cents=Sum("stake_cents")))
        seats = [
            {
                "seat": seat,
                "name": showing.player_link(seat.player, seat.name),
                "bankroll": showing.money(bankrolls.get(seat.player_id, 0), table.in_points),
                "staked": showing.money(stakes.get(seat.player_id, 0), table.in_points),
                "removable": not why_not["remove_bot" if seat.strategy else "remove_person"],
            }
            for seat in table.taken_seats.select_related("player").order_by("number")
        ]
        return self.page(request, "table_seats", **frame, seats=seats, form=form or BotForm())

    def unseat_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        table = self.find(request, object_id)
        player_id = row_number(request.POST.get("player", "")) or 0
        try:
            seat = table_controls.unseat(request.user, table, player_id)
        except Refusal as refusal:
            tell(request, table, refusal)
        else:
            messages.success(request, f"{seat.name} has been removed from the table.")
        return redirect(showing.table_url(table, "seats"))

    def bots_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        table, form = self.find(request, object_id), BotForm(request.POST)
        if form.is_valid():
            pasted = form.cleaned_data["source"].replace("\r\n", "\n")
            field = "source" if pasted.strip() else "strategy"
            strategy = pasted if pasted.strip() else form.cleaned_data["strategy"]
            try:
                seat = table_controls.seat_bot(request.user, table, strategy)
            except Refusal as refusal:
                if refusal.code == "bad_strategy":
                    form.add_error(field, refusal.message)
                else:
                    tell(request, table, refusal)
            else:
                messages.success(request, f"{seat.name} has taken seat {seat.number}.")
                return redirect(showing.table_url(table, "seats"))
        return self.seats_view(request, object_id, form)

    def verify_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        require(request, "view_throw")
        table = self.find(request, object_id)
        problems, proven, scripted, real, folded = proofs.verify(table)
        return self.page(
            request,
            "report",
            title=f"The throws at {table} {'do not verify' if problems else 'verify'}",
            summary="Each throw's dice follow from its seed and the secret committed to before it.",
            problems=problems[:PROBLEMS_SHOWN],
            problem_count=len(problems),
            figures={
                "Throws checked": f"{proven:,}",
                "Scripted, so without proof": f"{scripted:,}",
                **({"Real dice, so without proof": f"{real:,}"} if real else {}),
                **({"Checked earlier, then folded": f"{folded:,}"} if folded else {}),
            },
            back=showing.table_url(table),
        )

    def _switch(self, request: HttpRequest, table: Table, name: Switch) -> None:
        try:
            table_controls.switch(request.user, table, name)
        except Refusal as refusal:
            tell(request, table, refusal)
        else:
            messages.success(request, f"{table}: {SWITCHED[name].lower()}.")
