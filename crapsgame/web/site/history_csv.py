"""My history's bets as CSV."""

from collections.abc import Iterator
from decimal import Decimal

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from crapsgame.engine.spots import OUTCOMES
from crapsgame.models import PlayerResult, Throw

from ..spreadsheet import amount, csv_response
from .history import HOUSE, chosen

_DICE: dict[str, str] = {Throw.Source.SCRIPTED: "set", Throw.Source.REAL: "real"}
CSV_HEADER = (
    *("time_utc", "table", "code", "roll", "die_1", "die_2", "dice", "bet", "verdict", "stake"),
    *("result", "predicted", "luck", "set_dice", "bankroll_after", "explanation"),
)


@require_safe
def history_csv(request: HttpRequest) -> HttpResponseBase:
    record = chosen(request)
    name = record.table.code if record and record.table else HOUSE
    rows = (row for result in record or () for row in _csv_rows(result))
    return csv_response(f"craps-history-{name}.csv", CSV_HEADER, rows)


def _csv_rows(result: PlayerResult) -> Iterator[tuple[object, ...]]:
    throw = result.throw
    is_set = throw is not None and throw.source == Throw.Source.SCRIPTED
    dice = (
        (throw.roll, throw.die_1, throw.die_2, _DICE.get(throw.source, "fair"))
        if throw
        else (None, None, None, None)
    )
    for bet in result.bets:
        net = amount(bet["net"])
        predicted = Decimal(f"{bet['expected'] / 100:z.6f}")
        split = (0, 0, net) if is_set else (predicted, net - predicted, 0)
        yield (
            *(result.at, result.table.name, result.table.code, *dice),
            *(OUTCOMES[bet["spot"]].name, bet["verdict"], amount(bet["stake"]), net, *split),
            *(amount(result.worth_cents), bet["text"]),
        )
