"""The download of a table's throws with their proofs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crapsgame.services.books import fair_dice, proofs

from .lookup import visible_table

PROOFS_A_DOWNLOAD = 10_000
PROOF_FORMAT = 1


@require_safe
@never_cache
def table_proofs(request: HttpRequest, code: str) -> HttpResponse:
    table = visible_table(request, code)
    before = request.GET.get("before", str(table.roll)).strip()
    if not (before.isascii() and before.isdigit() and len(before) <= 18):
        message = "`before` must be a roll number."
        return JsonResponse({"code": "malformed", "message": message}, status=400)
    throws = proofs.latest(table.id, PROOFS_A_DOWNLOAD, min(int(before), table.roll))
    response = JsonResponse(
        {
            "format": PROOF_FORMAT,
            "scheme": fair_dice.SCHEME,
            "table": table.code,
            "throws": proofs.summaries(throws),
            "coming": {"roll": table.roll, "commitment": table.commitment},
        }
    )
    response["Content-Disposition"] = f'attachment; filename="throws-{table.code}.json"'
    return response
