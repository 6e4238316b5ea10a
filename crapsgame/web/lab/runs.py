"""The pages that run simulations. A run is one streaming response: closing it cancels it."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from dataclasses import replace
from functools import partial, wraps
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
    QueryDict,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crapsgame.engine import InvalidSetting
from crapsgame.engine.money import dollars
from crapsgame.lab import tasks
from crapsgame.lab.jobs import Finished, JobFailed, JobQueue, Waiting
from crapsgame.lab.progress import unwatched
from crapsgame.lab.report import Report
from crapsgame.lab.setup import PLAYED_OUT_ROLLS
from crapsgame.lab.strategies import families
from crapsgame.lab.sweep import SETTINGS
from crapsgame.lab.uploads import Uploads, read_uploads
from crapsgame.services.table.layout import spots_of
from crapsgame.web import aside, throttle
from crapsgame.web.charts import chart_page

from . import downloads, forms

# A run that could take longer is refused. One that a busy computer slows down has a while more.
MOST_SECONDS = 120
QUEUE = JobQueue(running=2, waiting=60, seconds=240)
# For reading what is long and timing what is large, so that no refusal waits for others' runs.
CHECKS = JobQueue(running=2, waiting=60, seconds=60)
FIRST_CHOICE = ("pass", "iron-cross", "martingale")

# Work is counted in rolls of strategies, by their size. A session with this much is traced sooner
# than a process could be started for it, and a run with this much fits on any computer.
MOST_TRACED_AT_ONCE = 3_000
MOST_UNTIMED = 300_000_000
# A roll of few sessions costs as much as this many more.
_SESSIONS_OVERHEAD = 3_000
_LINES = "application/x-ndjson"

View = Callable[[HttpRequest], HttpResponseBase]


class Run(NamedTuple):
    task: Callable[..., Any]  # it is given only its progress
    as_json: Callable[[Any], str]
    check: Callable[..., None] | None = None  # a task that may refuse the run
    is_brief: bool = False


Planner = Callable[[QueryDict, Uploads], Run]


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
            return JsonResponse(_refusal(error), status=400)

    return guarded


@_refusing_bad_input
def run_comparison(request: HttpRequest) -> HttpResponseBase:
    response = _read_and_run(request.POST, _comparison)
    throttle.spend(request, "lab")  # no job starts until the response is read
    return response


@_refusing_bad_input
def run_rounds(request: HttpRequest) -> HttpResponseBase:
    task = partial(tasks.report_on_rounds, *forms.read_rounds(request.POST))
    throttle.spend(request, "lab")
    return _stream(_play(Run(task, _report_as_json)))


@_refusing_bad_input
def run_trace(request: HttpRequest) -> HttpResponseBase:
    response = _read_and_run(request.POST, _trace)
    # The builder plays its short hand again at every change.
    if response.streaming and "hand" not in request.POST:
        throttle.spend(request, "lab")
    return response


def _comparison(sent: QueryDict, uploads: Uploads) -> Run:
    strategies, setup, sweep, values, measure = asked = forms.read_comparison(sent, uploads)
    task, setups = partial(tasks.report_on_sessions, strategies, setup), [setup]
    if sweep:
        task = partial(tasks.report_on_sweep, strategies, setup, sweep, values, measure=measure)
        setups = [SETTINGS[sweep].apply(setup, value) for value in values]
    if setup.sessions > (most := forms.most_sessions(asked)):
        largest = [replace(each, sessions=most) for each in setups]
        limits = forms.MAX_WEB_TOTAL_ROLLS, MOST_SECONDS
        refuse = partial(tasks.refuse_size, strategies, largest, *limits)
        return Run(refuse, str, check=refuse)
    rolls = (setup.sessions + _SESSIONS_OVERHEAD) * (setup.rolls + PLAYED_OUT_ROLLS) * len(setups)
    is_large = rolls * sum(each.size for each in strategies) > MOST_UNTIMED
    check = partial(tasks.check_fits, strategies, setups, MOST_SECONDS)
    return Run(task, _report_as_json, check if is_large else None)


def _trace(sent: QueryDict, uploads: Uploads) -> Run:
    strategy, setup, session = forms.read_session(sent, uploads)
    spots = spots_of(setup.rules, setup.limits, False, dollars)
    task = partial(tasks.watch_session, strategy, setup, session, spots)
    return Run(task, str, is_brief=setup.rolls * strategy.size <= MOST_TRACED_AT_ONCE)


def _read_and_run(sent: QueryDict, plan: Planner) -> HttpResponseBase:
    sources, dice, columns = forms.uploaded(sent)
    read = partial(read_uploads, sources, dice, columns)

    async def after_reading() -> AsyncGenerator[str, None]:
        uploads = await CHECKS.job(read).result()
        async with aclosing(_play(await asyncio.to_thread(plan, sent, uploads))) as lines:
            async for line in lines:
                yield line

    if sum(map(len, [*sources, dice or ""])) > aside.MOST_READ_AT_ONCE:
        return _stream(after_reading())
    run = plan(sent, read(unwatched))
    if run.is_brief:
        return HttpResponse(_result_line(run, run.task(unwatched)), content_type=_LINES)
    return _stream(_play(run))


async def _play(run: Run) -> AsyncGenerator[str, None]:
    if run.check:
        await CHECKS.job(run.check).result()
    async with aclosing(aiter((CHECKS if run.is_brief else QUEUE).job(run.task))) as events:
        async for event in events:
            if isinstance(event, Finished):
                yield await asyncio.to_thread(_result_line, run, event.result)
            elif isinstance(event, Waiting):
                yield _line(ahead=event.ahead)
            else:
                yield _line(done=event.done)


def _stream(lines: AsyncGenerator[str, None]) -> HttpResponseBase:
    async def to_the_end() -> AsyncIterator[str]:
        try:
            async with aclosing(lines):
                async for line in lines:
                    yield line
        except InvalidSetting as error:
            yield _line(**_refusal(error))
        except JobFailed as failure:
            yield _line(message=str(failure))

    # Without the second header, nginx would hold the progress back until the end.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(to_the_end(), content_type=_LINES, headers=headers)


def _refusal(error: InvalidSetting) -> dict[str, str]:
    return {"code": "bad_input", "field": error.key, "message": error.message}


def _result_line(run: Run, result: object) -> str:
    return f'{{"result":{run.as_json(result)}}}\n'


def _line(**fields: object) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _report_as_json(report: Report) -> str:
    context = {"report": report, "watch": _ways_to_watch(report.data)}
    seed = report.data["seed"]
    shown = {
        "html": render_to_string("lab/_report.html", context),
        "charts": [vars(chart) for chart in report.all_charts],
        "seed": "" if seed is None else str(seed),  # a JavaScript number can't hold every seed
        **{form: write(report) for form, write in downloads.FORMS.items()},
    }
    return json.dumps(shown, separators=(",", ":"))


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
