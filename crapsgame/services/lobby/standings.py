"""Who is ahead at a table. Chips from the cage are not winnings, so a refill gains no place."""

from dataclasses import dataclass, replace

from django.db.models import F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from crapsgame.models import Bankroll, OpenBet, Table, TableKind, Total

from ..table.events import ClosedOut


@dataclass(frozen=True)
class Standing:
    player_id: int
    name: str
    is_bot: bool
    seated: bool
    worth_cents: int  # the bankroll, and the bets made with it
    net_cents: int
    refilled_cents: int
    granted_cents: int
    place: int = 0


def standings(table: Table) -> list[Standing]:
    """Best first; equal results share a place.

    A table with its own chips lists everyone who has held them, since the last fresh start, but
    for bots that left with nothing won or lost. The house's chips are good elsewhere too, so its
    tables list what those seated have won there.
    """
    seat_names = _last_seated(table)
    shares_chips = table.kind == TableKind.HOUSE
    listed = Q(player__in=list(seat_names), player__erased=False)
    if not shares_chips:
        listed |= Q(player__erased=False) & (Q(player__is_bot=False) | ~Q(worth=F("issued_cents")))
    # One statement, so that a bet made meanwhile is not counted both in hand and on the felt.
    on_felt = (
        OpenBet.objects.filter(table__scope_id=table.scope_id, player=OuterRef("player"))
        .values("player")
        .annotate(cents=Sum(F("stake_cents") + F("commission_cents")))
        .values("cents")
    )
    bankrolls = (
        Bankroll.objects.filter(scope_id=table.scope_id)
        .select_related("player")
        .annotate(worth=F("cents") + Coalesce(Subquery(on_felt), 0))
        .filter(listed)
    )
    won_here = _won_at(table, list(seat_names)) if shares_chips else {}
    starting = table.scope.starting_cents
    rows = [
        Standing(
            each.player_id,
            seat_names.get(each.player_id, each.player.name),
            each.player.is_bot,
            each.player_id in seat_names,
            int(each.worth),
            won_here.get(each.player_id, 0)
            if shares_chips
            else int(each.worth) - each.issued_cents,
            0 if starting is None else max(0, each.issued_cents - each.granted_cents - starting),
            0 if shares_chips else each.granted_cents,
        )
        for each in bankrolls
    ]
    rows.sort(key=lambda row: (-row.net_cents, row.player_id))
    places: dict[int, int] = {}
    return [
        replace(row, place=places.setdefault(row.net_cents, place))
        for place, row in enumerate(rows, start=1)
    ]


def _last_seated(table: Table) -> dict[int, str]:
    """Who is seated, or was when the table closed."""
    if table.status != Table.Status.CLOSED:
        return dict(table.taken_seats.values_list("player_id", "name"))
    closed_out = table.log.filter(kind=ClosedOut.__name__).values_list("player_id", "name")
    return {player_id: name for player_id, name in closed_out if player_id}


def _won_at(table: Table, player_ids: list[int]) -> dict[int, int]:
    totals = Total.objects.filter(player__in=player_ids, table=table)
    return dict(totals.values_list("player_id", "net_cents"))
