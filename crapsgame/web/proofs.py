"""The download of a table's throws with their proofs."""

import json
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crapsgame.models import Checkpoint, Table
from crapsgame.services.books import fair_dice, proofs

from .batches import in_batches
from .lookup import visible_table

PROOFS_A_DOWNLOAD = 10_000
PROOF_FORMAT = 1
_COLUMNS = ("die_1", "die_2", "event", "hand", "source", "commitment", "secret", "seed")


@require_safe
@never_cache
def table_proofs(request: HttpRequest, code: str) -> HttpResponseBase:
    table = visible_table(request, code)
    before = request.GET.get("before", str(table.roll)).strip()
    if not (before.isascii() and before.isdigit() and len(before) <= 18):
        message = "`before` must be a roll number."
        return JsonResponse({"code": "malformed", "message": message}, status=400)
    return StreamingHttpResponse(
        _document(table, min(int(before), table.roll)),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="throws-{table.code}.json"'},
    )


def _document(table: Table, before: int) -> Iterator[str]:
    coming = {"roll": table.roll, "commitment": table.commitment}
    about = {"format": PROOF_FORMAT, "scheme": fair_dice.SCHEME, "table": table.code}
    yield json.dumps(about).removesuffix("}") + ', "throws": ['
    throws = table.throws.filter(roll__gte=before - PROOFS_A_DOWNLOAD, roll__lt=before)
    for number, batch in enumerate(in_batches(throws, "roll", *_COLUMNS, "thrower__name")):
        shown = [proofs.summary(row, row.thrower__name) for row in batch]
        yield (", " if number else "") + json.dumps(shown)[1:-1]
    # Read last, so that it takes in any throw that went as the download began.
    ending = {"coming": coming, "folded": Checkpoint.of(table).first_roll - 1}
    yield "], " + json.dumps(ending).removeprefix("{")
