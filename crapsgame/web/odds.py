"""The odds pages: every bet's exact figures, for one table or for a preset.

The figures for a set of rules are worked out once, in another process. Whoever asks meanwhile waits
in a streaming response, which holds no page thread.
"""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_safe

from crapsgame.engine import PRESETS, Limits, Rules
from crapsgame.engine.settings import as_data
from crapsgame.engine.words import as_key
from crapsgame.lab import odds_page
from crapsgame.lab.jobs import JobFailed, JobQueue
from crapsgame.web.lookup import visible_table

QUEUE = JobQueue(running=1, waiting=100, seconds=60)
# A sheet is about 80 KB.
SHEETS = LocMemCache("odds", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 64}})
_PLACE = "<!-- the sheet -->"

_under_way: dict[str, asyncio.Task[str]] = {}


@require_safe
def preset_odds(request: HttpRequest) -> HttpResponseBase:
    name = as_key(request.GET.get("preset") or "casino")
    if name not in PRESETS:
        raise Http404("There is no such preset.")
    return _page(request, {"preset": name, "presets": list(PRESETS)}, PRESETS[name], Limits())


@require_safe
def table_odds(request: HttpRequest, code: str) -> HttpResponseBase:
    table = visible_table(request, code)
    return _page(request, {"table": table}, table.settings.rules, table.settings.limits)


def _page(
    request: HttpRequest, context: dict[str, Any], rules: Rules, limits: Limits
) -> HttpResponseBase:
    before, _, after = render_to_string("odds/page.html", context, request).partition(_PLACE)
    key = hashlib.sha256(repr([as_data(rules), as_data(limits)]).encode()).hexdigest()
    if sheet := SHEETS.get(key):
        return HttpResponse(before + sheet + after)

    async def page() -> AsyncIterator[str]:
        if key not in _under_way:
            _under_way[key] = asyncio.create_task(_sheet(key, rules, limits))
        # One visitor's leaving must not end it for the others.
        yield before + await asyncio.shield(_under_way[key]) + after

    return StreamingHttpResponse(page())


async def _sheet(key: str, rules: Rules, limits: Limits) -> str:
    try:
        if not (sheet := SHEETS.get(key)):
            figures = await QUEUE.job(odds_page.sheet, rules, limits).result()
            sheet = await asyncio.to_thread(render_to_string, "odds/_sheet.html", figures)
            SHEETS.set(key, sheet)
        return str(sheet)
    except JobFailed:
        return render_to_string("odds/_busy.html")
    finally:
        del _under_way[key]


urlpatterns = [
    path("odds/", preset_odds, name="odds"),
    path("t/<code>/odds/", table_odds, name="table-odds"),
]
