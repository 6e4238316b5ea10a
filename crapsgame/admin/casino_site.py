"""The site: its menu, the floor on its front page, and the check of the books."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.views.decorators.http import require_safe

from crapsgame.services.books.audit import audit
from crapsgame.services.people import accounts

from . import floor, recent
from .base import require
from .showing import RowLink, Tab, money

PROBLEMS_SHOWN = 200
# The menu's sections, and the pages of each by model name.
MENU = {
    "Tables": {"table": "Tables", "classroom": "Classes"},
    "Players": {"player": "Players"},
    "Chat": {"chatline": "Chat"},
    "History": {
        "transfer": "Ledger",
        "throw": "Throws",
        "playerresult": "Decided bets",
        "openbet": "Open bets",
        "tablechange": "Table changes",
        "logentry": "Staff log",
    },
    "Settings": {"casino": "Settings"},
    "Accounts": {"user": "Accounts", "group": "Groups"},
}


class SignInForm(AdminAuthenticationForm):
    def clean_username(self) -> str:
        """In any case, as on the players' own page."""
        known = accounts.find_user(self.cleaned_data["username"])
        return known.username if known else str(self.cleaned_data["username"])


class CasinoSite(admin.AdminSite):
    login_form = SignInForm
    site_header = site_title = "Craps admin"
    enable_nav_sidebar = False
    password_change_template = "admin/casino/password.html"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("floor/", self.admin_view(require_safe(self.floor)), name="floor"),
            path("books/", self.admin_view(require_safe(self.books)), name="books"),
            *super().get_urls(),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        allowed = {
            model["object_name"].lower(): model["admin_url"]
            for app in context["available_apps"]
            for model in app["models"]
        }
        home = reverse("admin:index")
        menu = [Tab("Floor", home, request.path == home)]
        submenu: list[Tab] = []
        for section, pages in MENU.items():
            tabs = [
                Tab(label, url, request.path.startswith(url))
                for name, label in pages.items()
                if (url := allowed.get(name))
            ]
            if tabs:
                menu.append(Tab(section, tabs[0].url, any(tab.current for tab in tabs)))
                if len(tabs) > 1 and any(tab.url == request.path for tab in tabs):
                    submenu = tabs
        return context | {"menu": menu, "submenu": submenu}

    def shown_to(self, request: HttpRequest, cell: object) -> object:
        """A link that would lead this reader to a 403 is only its text."""
        if not isinstance(cell, RowLink):
            return cell
        return cell if self.get_model_admin(cell.model).has_view_permission(request) else cell.text

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context: dict[str, Any] = {"title": "The floor", "recent": recent.actions(request)}
        if request.user.has_perm("crapsgame.view_table"):
            context["floor"] = floor.overview()
        return self._page(request, "index", context)

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return redirect("admin:index")

    def password_change_done(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context = {"title": "Password changed", "summary": "Your new password is in force."}
        return self._page(request, "report", context)

    def floor(self, request: HttpRequest) -> HttpResponse:
        require(request, "view_table")
        return self._page(request, "_floor", {"floor": floor.overview()})

    def books(self, request: HttpRequest) -> HttpResponse:
        require(request, "view_transfer")
        report = audit()
        context = {
            "title": "The books don't balance" if report.problems else "The books balance",
            "problems": report.problems[:PROBLEMS_SHOWN],
            "problem_count": len(report.problems),
            "summary": "Every bankroll equals its transfers, and the chips on each table equal "
            "its open bets.",
            "figures": {
                "Issued by the cage": money(report.issued_cents),
                "In bankrolls": money(report.held_cents),
                "On tables": money(report.on_felt_cents),
                "Won by the house": money(report.house_cents),
                "Transfers checked": f"{report.transfers:,}",
                **({"Of those, folded": f"{report.folded:,}"} if report.folded else {}),
            },
        }
        return self._page(request, "report", context)

    def _page(self, request: HttpRequest, name: str, context: dict[str, Any]) -> TemplateResponse:
        template = f"admin/casino/{name}.html"
        return TemplateResponse(request, template, self.each_context(request) | context)


site = CasinoSite(name="admin")
site.disable_action("delete_selected")
