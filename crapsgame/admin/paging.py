"""Read-only lists that cost the same at any length.

Nothing is counted and no row is skipped: a page is the newest rows below a cursor, narrowed by at
most one filter, which has an index in that order.
"""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Max, Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.timezone import localtime

from crapsgame.models import Checkpoint, Opening

from .base import READ, CasinoAdmin, Row, row_number
from .showing import Column, Grid, Tab


class HistoryAdmin(CasinoAdmin[Row]):
    columns: Sequence[Column] = ()
    # Fetched apart from the page's rows: a join could lead the database off the index.
    related: tuple[str, ...] = ()
    # Foreign keys that the address may name, as in ?table=3.
    narrowed_by: tuple[str, ...] = ("table",)
    # Other filters, offered as links: a label, a field and its value.
    views: tuple[tuple[str, str, str], ...] = ()
    # For rows that can be folded: what became of them.
    when_folded = ""

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", "changelist", self.changelist_view, READ)]

    def cells(self, rows: list[Row]) -> list[Sequence[object]]:
        raise NotImplementedError

    def cursor(self, narrowing: dict[str, Any]) -> str:
        return "id"

    def newest(self, narrowing: dict[str, Any], before: int | None = None) -> QuerySet[Row]:
        cursor = self.cursor(narrowing)
        rows: QuerySet[Row] = self.model._default_manager.filter(**narrowing)
        if before is not None:
            rows = rows.filter(**{f"{cursor}__lt": before})
        return rows.order_by(f"-{cursor}").prefetch_related(*self.related)

    def grid(self, rows: list[Row]) -> Grid:
        return Grid(self.heading, self.columns, self.cells(rows))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        narrowing, subject = self._narrowing(request)
        before = row_number(request.GET.get("before", ""))
        rows = list(self.newest(narrowing, before)[: self.list_per_page + 1])
        older = None
        if len(rows) > self.list_per_page:
            rows.pop()
            older = (
                f"?{urlencode(narrowing | {'before': getattr(rows[-1], self.cursor(narrowing))})}"
            )
        views = [Tab("Everything", request.path, not narrowing)] + [
            Tab(label, f"?{field}={value}", narrowing == {field: value})
            for label, field, value in self.views
        ]
        return self.page(
            request,
            "history",
            title=self.heading,
            subject=subject,
            explanation=self.explanation,
            views=views if self.views or subject else (),
            grid=self.grid(rows),
            older=older,
            folded=not older and self.folded(narrowing),
            newest=before is not None and f"?{urlencode(narrowing)}",
        )

    def _narrowing(self, request: HttpRequest) -> tuple[dict[str, Any], Model | None]:
        for name in self.narrowed_by:
            if name in request.GET:
                model: Any = self.opts.get_field(name).related_model
                subject = model.objects.filter(id=row_number(request.GET[name])).first()
                if subject is None:
                    raise Http404(f"There is no such {name}.")
                return {name: subject.id}, subject
        for _, field, value in self.views:
            if request.GET.get(field) == value:
                return {field: value}, None
        return {}, None

    def folded(self, narrowing: dict[str, Any]) -> str:
        """What to say where the list ends, if it once went further back."""
        if not self.when_folded:
            return ""
        tables = Checkpoint.objects.all()
        if "table" in narrowing:
            tables = tables.filter(table=narrowing["table"])
        elif player := narrowing.get("player"):
            tables = tables.filter(table__in=Opening.objects.filter(player=player).values("table"))
        elif chips := narrowing.get("bankroll"):
            own = Opening.objects.filter(player__bankrolls=chips, table__scope__bankrolls=chips)
            tables = tables.filter(table__in=own.values("table"))
        if until := tables.aggregate(last=Max("until"))["last"]:
            day = date_format(localtime(until).date())
            return f"History up to {day} has been folded. {self.when_folded}"
        return ""
