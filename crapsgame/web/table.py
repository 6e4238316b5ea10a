"""The table's page, and what it fetches."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crapsgame.models import Table, TableKind
from crapsgame.services.lobby import tables
from crapsgame.services.people import identity
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table import questions
from crapsgame.services.table.layout import layout

from . import drill, proofs, throttle
from .lookup import visible_table

_NAME_SHOWN_BACK = 100


@require_safe
@never_cache
@ensure_csrf_cookie
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = visible_table(request, code)
    return _page(request, table) if code == table.code else redirect(table)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    table = visible_table(request, code)
    player = identity.player_at(request.session, table)
    typed = request.POST.get("name", "")
    try:
        if table.kind == TableKind.CLASS:  # nor may a seated student choose a name here
            raise Refusal("not_here", questions.BY_THE_LESSON)
        if player is None:
            throttle.spend(request, "guest")
        identity.remember(request.session, tables.join(table, player, typed))
    except Refusal as refusal:
        status = 400 if refusal.code == "malformed" else 409
        if "application/json" in request.headers.get("Accept", ""):
            return JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
        return _page(request, table, status, refusal.message, typed[:_NAME_SHOWN_BACK])
    return redirect(table)


@require_safe
@never_cache
def table_layout(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(layout(visible_table(request, code)))


def _page(
    request: HttpRequest, table: Table, status: int = 200, error: str = "", typed: str = ""
) -> HttpResponse:
    player = identity.player_at(request.session, table)
    seated = player is not None and table.taken_seats.filter(player=player).exists()
    why_not_sit = None if seated else tables.why_not_join(table, player)
    context = {
        "table": table,
        "layout": layout(table),
        "player": player,
        "seated": seated,
        "why_not_sit": why_not_sit,
        "join_error": "" if why_not_sit else error,  # it would stay when the reason had gone
        "typed_name": typed,
    }
    return render(request, "table/page.html", context, status=status)


urlpatterns = [
    path("t/<code>/", table_page, name="table"),
    path("t/<code>/join/", join, name="join"),
    path("t/<code>/layout/", table_layout, name="table-layout"),
    path("t/<code>/drill/", drill.drill, name="table-drill"),
    path("t/<code>/proofs/", proofs.table_proofs, name="table-proofs"),
]
