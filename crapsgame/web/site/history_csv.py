"""My history's bets as CSV."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from crapsgame.engine.spots import OUTCOMES
from crapsgame.models import Throw
from crapsgame.services.people.history import Folded, History

from ..batches import in_batches
from ..spreadsheet import amount, csv_response
from .history import HOUSE, chosen

_DICE: dict[str, str] = {Throw.Source.SCRIPTED: "set", Throw.Source.REAL: "real"}
CSV_HEADER = (
    *("time_utc", "table", "code", "roll", "die_1", "die_2", "dice", "bet", "verdict", "stake"),
    *("result", "predicted", "luck", "set_dice", "bankroll_after", "explanation"),
)
_COLUMNS = (
    *("at", "bets", "worth_cents", "table__name", "table__code"),
    *("throw__roll", "throw__die_1", "throw__die_2", "throw__source"),
)


@require_safe
def history_csv(request: HttpRequest) -> HttpResponseBase:
    record = chosen(request)
    name = record.table.code if record and record.table else HOUSE
    return csv_response(f"craps-history-{name}.csv", CSV_HEADER, _rows(record) if record else ())


def _rows(record: History) -> Iterator[tuple[object, ...]]:
    batches = in_batches(record.results, "id", *_COLUMNS)
    folded, first = record.folded_and_first(batches)
    if folded:
        yield _folded_row(folded)
    for result in chain(first, chain.from_iterable(batches)):
        yield from _csv_rows(result)


def _folded_row(folded: Folded) -> tuple[object, ...]:
    """With it, the columns still add up to the figures on the page."""
    predicted = _predicted(folded.predicted_cents)
    cells = {
        "time_utc": folded.until,
        "verdict": "folded",
        "result": amount(folded.net_cents),
        "predicted": predicted,
        "luck": amount(folded.net_cents - folded.set_cents) - predicted,
        "set_dice": amount(folded.set_cents),
        "explanation": "The total of earlier bets, which this casino no longer keeps one by one.",
    }
    return tuple(cells.get(column) for column in CSV_HEADER)


def _predicted(cents: float) -> Decimal:
    return Decimal(f"{cents / 100:z.6f}")


def _csv_rows(result: Any) -> Iterator[tuple[object, ...]]:
    source = result.throw__source
    dice = source and _DICE.get(source, "fair")
    throw = (result.throw__roll, result.throw__die_1, result.throw__die_2, dice)
    for bet in result.bets:
        net = amount(bet["net"])
        predicted = _predicted(bet["expected"])
        split = (0, 0, net) if source == Throw.Source.SCRIPTED else (predicted, net - predicted, 0)
        yield (
            *(result.at, result.table__name, result.table__code, *throw),
            *(OUTCOMES[bet["spot"]].name, bet["verdict"], amount(bet["stake"]), net, *split),
            *(amount(result.worth_cents), bet["text"]),
        )
