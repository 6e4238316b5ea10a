"""What a practice table's page asks about its drill. drill_types.py has the shape."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from crapsgame.engine.money import MoneyFormat
from crapsgame.engine.steps import Call, Place
from crapsgame.lab.setup import MAX_UNIT_CENTS
from crapsgame.lab.strategies import families
from crapsgame.lab.strategies.choices import missing_spots
from crapsgame.lab.strategies.explanation import explain
from crapsgame.lab.strategies.moves import Move
from crapsgame.lab.typed import parse_amount
from crapsgame.models import Drill
from crapsgame.services.lobby import own_tables
from crapsgame.services.people import identity
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table import drills
from crapsgame.services.table.drill_plan import NO_RULE, Plan
from crapsgame.services.table.state import TableState

from .lookup import visible_table


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def drill(request: HttpRequest, code: str) -> HttpResponse:
    """A POST starts one, or with no `strategy` stops it. A refusal is an ordinary answer."""
    table = visible_table(request, code)
    player = identity.player_at(request.session, table)
    player_id = player.id if player else 0
    try:
        if request.method == "POST" and (strategy := request.POST.get("strategy")):
            own_tables.start_drill(table, player_id, strategy, _unit(request.POST.get("unit", "")))
        elif request.method == "POST":
            own_tables.stop_drill(table, player_id)
        state, row, plan = drills.coaching(table, player_id)
    except Refusal as refusal:
        return JsonResponse({"why_not": refusal.message})
    return JsonResponse(
        {"families": _choices(state), "drill": row and plan and _told(state, row, plan)}
    )


def _unit(typed: str) -> int:
    try:
        return parse_amount(typed, "The unit", MAX_UNIT_CENTS)
    except ValueError as error:
        raise Refusal("bad_amount", str(error)) from None


def _choices(state: TableState) -> dict[str, list[tuple[str, str]]]:
    rules, limits = state.engine.game.rules, state.engine.limits
    offered = {
        family: [
            (each.name, each.title) for each in members if not missing_spots(each, rules, limits)
        ]
        for family, members in families().items()
    }
    return {family: members for family, members in offered.items() if members}


def _told(state: TableState, row: Drill, plan: Plan) -> dict[str, Any]:
    money = state.engine.money
    return {
        "title": plan.player.strategy.title,
        "unit_cents": row.unit_cents,
        "rules": explain(plan.player.strategy),
        "roll": state.row.roll,
        "moves": [_move(move, money) for move in plan.moves],
        "misfits": [move.told(money) for move in plan.misfits],
        "matches": not plan.differences,
        "finished": plan.player.stopped,
        "counts": plan.player.counts,
        "throws": row.throws,
        "followed": row.throws_followed,
        "departures": row.departures,
    }


def _move(move: Move, money: MoneyFormat) -> dict[str, Any]:
    """`step` is as a batch takes it."""
    step = move.step
    sent: dict[str, object]
    if isinstance(step, Call):
        sent = {"type": "call", "working": step.working}
        called = {True: "on", False: "off", None: "as usual"}[step.working]
        brief = f"{move.outcome} {called}"
    else:
        kind = "bet" if isinstance(step, Place) else "take_down"
        sent = {"type": kind, "cents": abs(move.after - move.before)}
        change = f"to {money(move.after)}" if move.after else "down"
        brief = (
            f"{move.outcome} {change}" if move.before else f"{money(move.after)} on {move.outcome}"
        )
    return {
        "step": sent | {"spot": move.spot},
        "brief": brief,
        "words": move.told(money),
        "rule": None if move.rule == NO_RULE else move.rule,
    }
