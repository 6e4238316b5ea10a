"""Recorded throws, read back to whoever pasted or uploaded them before anything is played."""

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from crapsgame.lab.dice_log import MAX_BYTES
from crapsgame.lab.uploads import read_back
from crapsgame.web import aside

from . import runs


@csrf_exempt  # it changes nothing
@require_POST
def read(request: HttpRequest) -> HttpResponseBase:
    """The body is the file. A fault is an ordinary answer: the page asks as people type."""
    content, columns = request.read(MAX_BYTES + 1), request.GET.get("columns", "")
    return aside.reading(runs.CHECKS, read_back, content, columns)
