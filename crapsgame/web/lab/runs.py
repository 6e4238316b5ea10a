"""The pages that run simulations. A run is one streaming response: closing it cancels it."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial, wraps
from typing import Any
from urllib.parse import urlencode

from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crapsgame.engine import InvalidSetting
from crapsgame.engine.money import dollars
from crapsgame.lab import tasks, watching
from crapsgame.lab.jobs import Finished, JobFailed, JobQueue, Waiting
from crapsgame.lab.progress import unwatched
from crapsgame.lab.report import Report
from crapsgame.lab.strategies import families
from crapsgame.services.table.layout import spots_of
from crapsgame.web import throttle
from crapsgame.web.charts import chart_page

from . import downloads, forms

QUEUE = JobQueue(running=2, waiting=60, seconds=120)
FIRST_CHOICE = ("pass", "iron-cross", "martingale")
# A session this short is traced sooner than a process could be started for it.
MOST_ROLLS_TRACED_AT_ONCE = 200

View = Callable[[HttpRequest], HttpResponseBase]


@require_safe
@chart_page
def compare_page(request: HttpRequest) -> HttpResponse:
    context = {"families": families(), "first_choice": FIRST_CHOICE, "form": forms.ComparisonForm()}
    return render(request, "lab/compare.html", context)


@require_safe
@chart_page
def rounds_page(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/rounds.html", {"form": forms.RoundsForm()})


@require_safe
@ensure_csrf_cookie
def watch_page(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/watch.html")


def _refusing_bad_input(view: View) -> View:
    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        try:
            return view(request)
        except InvalidSetting as error:
            refusal = {"code": "bad_input", "field": error.key, "message": error.message}
            return JsonResponse(refusal, status=400)

    return guarded


@_refusing_bad_input
def run_comparison(request: HttpRequest) -> HttpResponseBase:
    strategies, setup, sweep, values, measure = forms.read_comparison(request.POST)
    if not sweep:
        return _run(request, _for_the_page, tasks.report_on_sessions, strategies, setup)
    task = partial(tasks.report_on_sweep, measure=measure)
    return _run(request, _for_the_page, task, strategies, setup, sweep, values)


@_refusing_bad_input
def run_rounds(request: HttpRequest) -> HttpResponseBase:
    return _run(request, _for_the_page, tasks.report_on_rounds, *forms.read_rounds(request.POST))


@_refusing_bad_input
def run_trace(request: HttpRequest) -> HttpResponseBase:
    strategy, setup, session = forms.read_session(request.POST)
    spots = spots_of(setup.rules, setup.limits, False, dollars)
    show = partial(watching.for_the_page, strategy=strategy, setup=setup, spots=spots)
    if setup.rolls > MOST_ROLLS_TRACED_AT_ONCE:
        return _run(request, show, tasks.trace_session, strategy, setup, session)
    traced = tasks.trace_session(strategy, setup, session, unwatched)
    return HttpResponse(_line(result=show(traced)), content_type="application/x-ndjson")


def _run(
    request: HttpRequest,
    show: Callable[[Any], dict[str, Any]],
    task: Callable[..., object],
    *arguments: object,
) -> HttpResponseBase:
    throttle.spend(request, "lab")

    async def lines() -> AsyncIterator[str]:
        try:
            async with aclosing(aiter(QUEUE.job(task, *arguments))) as events:
                async for event in events:
                    if isinstance(event, Finished):
                        # A long trace takes too long to keep the tables' sockets waiting.
                        yield await asyncio.to_thread(_result_line, show, event.result)
                    elif isinstance(event, Waiting):
                        yield _line(ahead=event.ahead)
                    else:
                        yield _line(done=event.done)
        except JobFailed as failure:
            yield _line(message=str(failure))

    # Without the second header, nginx would hold the progress back until the end.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(lines(), content_type="application/x-ndjson", headers=headers)


def _result_line(show: Callable[[Any], dict[str, Any]], result: object) -> str:
    return _line(result=show(result))


def _line(**fields: object) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _for_the_page(report: Report) -> dict[str, Any]:
    context = {"report": report, "watch": _ways_to_watch(report.data)}
    seed = report.data["seed"]
    return {
        "html": render_to_string("lab/_report.html", context),
        "charts": [vars(chart) for chart in report.all_charts],
        "seed": "" if seed is None else str(seed),  # a JavaScript number can't hold every seed
        **{form: write(report) for form, write in downloads.FORMS.items()},
    }


def _ways_to_watch(data: dict[str, Any]) -> list[str]:
    """For each row of the table, what to add to the run's link to watch its median session."""
    runs = [run.get("strategies", []) for run in data.get("runs", [data])]
    return [
        urlencode(
            {"watch": place, "at": at, "session": summary["median_session"]}
            | {which: summary[f"{which}_session"] for which in ("median", "best", "worst")}
        )
        for place, own in enumerate(zip(*runs, strict=True))
        for at, summary in enumerate(own)
    ]
