"""The page of My history."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crapsgame.models import TableKind
from crapsgame.services.lobby import recaps
from crapsgame.services.people import history
from crapsgame.services.people.history import History, Tally
from crapsgame.templatetags.casino import dollars, signed_dollars

from .. import svg_charts
from ..lookup import visible_table
from .visitor import player_of

PAGE_SIZE = 30
# In ?table=, all the house's tables together. It is too short to be a code.
HOUSE = "house"
NIGHTS_SHOWN = 50


@require_safe
@never_cache
def history_page(request: HttpRequest) -> HttpResponse:
    record = chosen(request)
    if record is None:
        return render(request, "site/history.html")
    tally = record.tally()
    places = history.own_chip_tables(record.player)
    if record.table and record.table not in places:
        places.insert(0, record.table)
    context = {
        "table": record.table,
        "chosen": record.table.code if record.table else HOUSE,
        "places": places,
        "nights": recaps.places_of(record.player, NIGHTS_SHOWN),
        "tally": tally,
        "folded": record.folded(),
        "predicted_size": abs(tally.predicted_cents),
        "dice_were_set": record.dice_were_set(),
        **(_charts(tally) | _page_of(request, record) if tally.samples else {}),
    }
    return render(request, "site/history.html", context)


def chosen(request: HttpRequest) -> History | None:
    code, player = request.GET.get("table", "").strip(), player_of(request)
    table = visible_table(request, code) if code and code.lower() != HOUSE else None
    if table and table.kind == TableKind.CLASS:
        raise Http404
    if player is None or player.erased:
        return None
    return History(player, table) if code else history.latest(player)


def _page_of(request: HttpRequest, record: History) -> dict[str, object]:
    before, after = _result_id(request, "before"), _result_id(request, "after")
    rows = [] if after is None else record.after(after, PAGE_SIZE)[::-1]
    if len(rows) < PAGE_SIZE:
        rows = record.before(before, PAGE_SIZE) or record.before(None, PAGE_SIZE)
    if not rows:  # they have all been folded
        return {}
    newest, oldest = rows[0].id, rows[-1].id
    return {
        "results": rows,
        "newer": newest if record.after(newest, 1) else None,
        "older": oldest if record.before(oldest, 1) else None,
    }


def _result_id(request: HttpRequest, key: str) -> int | None:
    """A mangled link leads to the newest page."""
    typed = request.GET.get(key, "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= 18 else None


def _charts(tally: Tally) -> dict[str, object]:
    at, worth, net, predicted = zip(*tally.points, strict=True)
    bankroll = _chart(
        f"Your bankroll went from {dollars(worth[0])} to {dollars(worth[-1])}",
        at,
        _in_dollars(worth, "brass"),
    )
    luck = _chart(
        f"Your result on fair dice reached {signed_dollars(net[-1])}, "
        f"against a predicted {signed_dollars(tally.predicted_cents)}",
        at,
        _in_dollars(predicted, "info", dashed=True),
        _in_dollars(net, "brass"),
    )
    return {"charts": {"bankroll-chart": bankroll, "luck-chart": luck}}


def _in_dollars(cents: Sequence[float], tone: str, *, dashed: bool = False) -> svg_charts.Block:
    return svg_charts.series([round(each) / 100 for each in cents], tone, dashed=dashed)


def _chart(summary: str, at: Sequence[int], *lines: svg_charts.Block) -> svg_charts.Block:
    return svg_charts.dollars_by_throw(summary, "Throws that decided your bets", at, lines)
