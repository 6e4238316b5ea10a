"""Finding a player, moderating them, and granting or taking chips."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.urls import URLPattern

from crapsgame.models import Bankroll, Player, TableKind, Transfer
from crapsgame.services.house import moderation, questions
from crapsgame.services.house.questions import Measure
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table.questions import KEPT_OUT_MINUTES

from . import chips, showing
from .base import EITHER, READ, WRITE, CasinoAdmin, may, require, row_number, tell
from .casino_site import site
from .history import LedgerAdmin
from .showing import Tab

TRANSFERS_SHOWN = 10


def moderate(request: HttpRequest, chosen: Iterable[Player], measure: Measure) -> None:
    names, refused = [], []
    for player in chosen:
        try:
            moderation.take_measure(request.user, player, measure)
        except Refusal as refusal:
            refused.append((player, refusal))
        else:
            names.append(player.name)
    if names:
        messages.success(request, f"{_counted(names)}: {moderation.TAKEN[measure]}.")
    for words in dict.fromkeys(refusal.message for _, refusal in refused):
        alike = [(player, refusal) for player, refusal in refused if refusal.message == words]
        whom = _counted([player.name for player, _ in alike])
        tell(request, f"Nothing was done to {whom}", alike[0][1])


def _counted(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{len(names)} players"


class Showing(admin.SimpleListFilter):
    title, parameter_name = "who", "who"
    _PEOPLE = Q(is_bot=False, erased=False)
    _CHOICES = {
        None: ("People", _PEOPLE),
        "seated": ("Seated", _PEOPLE & Q(seats__isnull=False)),
        "accounts": ("With an account", Q(user__isnull=False)),
        "muted": ("Muted", Q(muted=True)),
        "suspended": ("Suspended", Q(suspended=True)),
        "bots": ("Bots", Q(is_bot=True)),
        "erased": ("Erased", Q(erased=True)),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in self._CHOICES.items() if key]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": self._CHOICES[None][0]}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        _, condition = self._CHOICES.get(self.value(), self._CHOICES[None])
        return queryset.filter(condition).distinct() if self.value() else queryset.filter(condition)


@admin.register(Player, site=site)
class PlayerAdmin(CasinoAdmin[Player]):
    heading = "Players"
    explanation = "Guests, account holders and students, newest first."
    list_display = ("name", "account", "standing", "house_chips", "first_seen")
    list_filter = (Showing,)
    lookups = ("who",)
    search_fields = ("name", "user__username")
    search_help_text = "Nickname, account or number"
    ordering = ("-id",)
    actions = ("mute", "unmute", "remove", "suspend", "reinstate")

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<object_id>/change/", "change", self.player_view, READ),
            self.route("<object_id>/moderate/", "moderate", self.moderate_view, WRITE),
            self.route("<object_id>/chips/", "chips", self.chips_view, WRITE),
            self.route("<object_id>/erase/", "erase", self.erase_view, EITHER),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        house = Bankroll.objects.filter(player=OuterRef("id"), scope__kind=TableKind.HOUSE)
        everyone = Player.objects.select_related("user", "student")
        return everyone.annotate(held=Subquery(house.values("cents")))

    def searched_for(self, typed: str) -> Q:
        """The staff log knows a player only as "Player 12"."""
        by_name = super().searched_for(typed)
        number = row_number(typed.strip().lower().removeprefix("player").strip(" #"))
        return by_name | Q(id=number) if number else by_name

    @admin.display(description="Account")
    def account(self, player: Player) -> str:
        if player.user:
            return player.user.username
        return "Bot" if player.is_bot else "Student" if hasattr(player, "student") else "Guest"

    @admin.display(description="Standing")
    def standing(self, player: Player) -> str:
        if player.suspended:
            return showing.badge("Suspended", "closing")
        return showing.badge("Muted", "paused") if player.muted else " "

    @admin.display(description="House chips", ordering="held")
    def house_chips(self, player: Any) -> str:
        return " " if player.held is None else showing.money(player.held)

    @admin.display(description="First seen", ordering="id")
    def first_seen(self, player: Player) -> str:
        return showing.when(player.created_at)

    @admin.action(description="Mute", permissions=["moderate"])
    def mute(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        moderate(request, chosen, "mute")

    @admin.action(description="Unmute", permissions=["moderate"])
    def unmute(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        moderate(request, chosen, "unmute")

    @admin.action(description="Remove from every table", permissions=["moderate"])
    def remove(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        moderate(request, chosen, "remove")

    @admin.action(description="Suspend", permissions=["moderate"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        moderate(request, chosen, "suspend")

    @admin.action(description="Reinstate", permissions=["moderate"])
    def reinstate(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        moderate(request, chosen, "reinstate")

    def player_view(
        self, request: HttpRequest, object_id: str, form: chips.ChipsForm | None = None
    ) -> HttpResponse:
        player = self.find(request, object_id)
        bankrolls, reads_ledger = chips.bankrolls_of(player), may(request, "view_transfer")
        records = {"playerresult": "Decided bets", "openbet": "Open bets", "chatline": "Chat"}
        latest, folded, why_not = None, "", questions.about_player(request.user, player)
        if bankrolls and reads_ledger:
            ledger = LedgerAdmin(Transfer, self.admin_site)
            latest = ledger.grid(list(ledger.newest({"bankroll": bankrolls[0]})[:TRANSFERS_SHOWN]))
            folded = ledger.folded({"bankroll": bankrolls[0]})
        return self.page(
            request,
            "player",
            title=player.name,
            player=player,
            first_seen=self.first_seen(player),
            seated_at=[
                showing.table_link(seat.table, "seats")
                for seat in player.seats.select_related("table")
            ],
            kept_out_minutes=KEPT_OUT_MINUTES,
            tabs=[
                Tab(label, showing.list_url(model, f"player={player.id}"))
                for model, label in records.items()
                if may(request, f"view_{model}")
            ],
            bankrolls=chips.grid(bankrolls, reads_ledger),
            latest=latest,
            folded=folded,
            latest_of=bankrolls and chips.good_at(bankrolls[0]),
            why_not=why_not,
            form=not why_not["move_chips"] and (form or chips.ChipsForm(bankrolls)),
            latest_grant=moderation.latest_grant,
        )

    def moderate_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        player = self.find(request, object_id)
        measure = next((each for each in moderation.TAKEN if each == request.POST.get("do")), None)
        if measure is None:
            return HttpResponseBadRequest("That can't be done to this player.")
        moderate(request, [player], measure)
        return redirect("admin:crapsgame_player_change", player.id)

    def chips_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        require(request, "grant_chips")
        player = self.find(request, object_id)
        form = chips.ChipsForm(chips.bankrolls_of(player), request.POST)
        taking = request.POST.get("do") == "take"
        if form.is_valid():
            bankroll = form.bankrolls[form.cleaned_data["bankroll"]]
            cents, reason = form.cleaned_data["amount"], form.cleaned_data["reason"]
            seen = row_number(request.POST.get("seen", ""))
            try:
                said = moderation.move_chips(
                    request.user, bankroll, -cents if taking else cents, reason, seen
                )
            except Refusal as refusal:
                form.add_error("amount", refusal.message)
            else:
                messages.success(request, f"{said} {'from' if taking else 'to'} {player}.")
                return redirect("admin:crapsgame_player_change", player.id)
        return self.player_view(request, object_id, form)

    def erase_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        player = self.find(request, object_id)
        try:
            if request.method == "POST":
                moderation.erase(request.user, player)
            elif refusal := questions.why_not_to_player(request.user, "erase", player):
                raise refusal
            else:
                return self.page(request, "player_erase", title=f"Erase {player}?", player=player)
        except Refusal as refusal:
            tell(request, player, refusal)
        else:
            messages.success(request, "The player's name and chat are gone. Their history stays.")
        return redirect("admin:crapsgame_player_change", player.id)
