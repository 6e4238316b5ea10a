"""A sheet of real dice, which the teacher checks before the class sees it."""

import secrets
from functools import partial

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from crapsgame.lab.dice_log import MAX_BYTES
from crapsgame.lab.dice_log.preview import Preview, preview
from crapsgame.lab.jobs import JobQueue
from crapsgame.models import Classroom
from crapsgame.services.classes import progress, state
from crapsgame.web import aside

from . import actions
from .lessons.one_table import totals_chart
from .orders import Order

# Apart from the public lab's and from lessons' simulations, so that it waits for neither.
QUEUE = JobQueue(running=1, waiting=20, seconds=120)


def read_sheet(request: HttpRequest, row: Classroom) -> HttpResponseBase:
    """Shows how a sheet reads. Only with `confirm` does the class get it."""
    file = request.FILES.get("file")
    content = file.read(MAX_BYTES + 1) if file else request.POST.get("text", "")
    answer = partial(_use, row) if "confirm" in request.POST else _show
    return aside.reading(QUEUE, preview, content, request.POST.get("columns", ""), answer)


def _show(read: Preview) -> JsonResponse:
    """It has a chart if the sheet can be read, and otherwise a question or a fault."""
    if not read.sheet:
        return _refused(read.fault)
    if read.is_ambiguous:
        question = f"{read.fault} Please choose below."
        return JsonResponse(read.sheet | {"message": question, "tone": "warning"})
    if read.fault:
        return JsonResponse(read.sheet | {"message": read.fault, "tone": "error"})
    chart = totals_chart(read.counts) | {"title": "The outline is what fair dice give"}
    said = {"message": read.summary, "tone": "success", "left_out": read.left_out, "chart": chart}
    return JsonResponse(read.sheet | said)


def _use(row: Classroom, read: Preview) -> JsonResponse:
    if read.fault:
        return _refused(read.fault)
    order = Order(
        type="real_dice",
        id=secrets.token_hex(8),
        place=progress.place_of(state.read(row.id)),
        value=read.summary,
        counts=read.counts,
    )
    if refusal := actions.direct(row.id, order):
        return _refused(str(refusal))
    return JsonResponse({"message": read.in_full, "used": True})


def _refused(message: str) -> JsonResponse:
    return JsonResponse({"message": message}, status=400)
