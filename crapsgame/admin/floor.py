"""The live overview. It reads the tables' running totals, and never the ledger."""

from collections import Counter
from datetime import UTC, datetime
from typing import Any

from django.db.models import Count, Q, Sum

from crapsgame.models import Casino, OpenBet, Seat, Table, TableKind, Throw
from crapsgame.services.house.believed_date import doubted_until
from crapsgame.services.house.retention import KEPT_FOR
from crapsgame.services.store import clock
from crapsgame.services.store.size import size

from .showing import Column, Grid, amount, money, signed, status_badge, table_link

TABLES_SHOWN = 50
_MEGABYTE = 10**6


def overview() -> dict[str, Any]:
    present = Seat.objects.filter(away=False, strategy="")
    seats = list(present.values_list("table", "player"))
    people = Counter(table for table, _ in seats)
    bots = Counter(Seat.objects.exclude(strategy="").values_list("table", flat=True))
    minute_ago = datetime.fromtimestamp(clock.now() - 60, UTC)
    # Counted here: asked to group them by table, SQLite reads every throw ever made.
    throws = Counter(Throw.objects.filter(at__gt=minute_ago).values_list("table", flat=True))
    standing = dict(OpenBet.objects.values_list("table").annotate(cents=Sum("stake_cents")))

    running = Table.objects.exclude(status=Table.Status.CLOSED).defer("secret")
    in_use = running.filter(Q(kind=TableKind.HOUSE) | Q(id__in=present.values("table")))
    busiest = sorted(in_use, key=lambda table: (-people[table.id], table.kind != "house", table.id))
    on_house_felt = sum(standing.get(t.id, 0) for t in busiest if t.kind == TableKind.HOUSE)

    totals = _totals()
    house = next((row for row in totals if row["kind"] == TableKind.HOUSE), {})
    return {
        "now": {
            "Tables open": f"{sum(row['running'] for row in totals):,}",
            "Players": f"{len({player for _, player in seats}):,}",
            "Throws a minute": f"{throws.total():,}",
            "On house tables": money(on_house_felt),
        },
        "house": {
            "Staked": money(house.get("staked", 0)),
            "House won": signed(-house.get("net", 0)),
            "Expected win": signed(-house.get("expected", 0)),
            "House's luck": signed(house.get("expected", 0) - house.get("net", 0)),
        },
        "tables": Grid(
            "Tables in use",
            (
                *(Column("Table"), Column("Status"), amount("Players"), amount("Bots")),
                *(amount("Throws a minute"), amount("On the table"), *_WIN_COLUMNS, Column("Kind")),
            ),
            [
                (
                    *(table_link(t), status_badge(t), people[t.id], bots[t.id], throws[t.id]),
                    money(standing.get(t.id, 0), t.in_points),
                    *_win(t.staked_cents, t.net_cents, t.expected_cents, t.in_points),
                    t.get_kind_display(),
                )
                for t in busiest[:TABLES_SHOWN]
            ],
        ),
        "database": database_size(),
        "kept_for": KEPT_FOR.get(Casino.current().history_days or 0),
        "date_doubted_until": doubted_until(),
        "left_out": max(0, len(busiest) - TABLES_SHOWN),
        "kinds": Grid(
            "Totals by kind of table",
            (Column("Kind"), amount("Open"), *_WIN_COLUMNS),
            [
                (
                    *(TableKind(row["kind"]).label, row["running"]),
                    *_win(row["staked"], row["net"], row["expected"], row["in_points"]),
                )
                for row in totals
            ],
        ),
    }


def database_size() -> str:
    total, free = size()
    spare = f", of which {_in_units(free)} is free for new history" if free >= _MEGABYTE else ""
    return _in_units(total) + spare


def _in_units(size: int) -> str:
    megabytes = size / _MEGABYTE
    return f"{megabytes:,.1f} MB" if megabytes < 1000 else f"{megabytes / 1000:,.2f} GB"


_WIN_COLUMNS = (amount("Staked"), amount("House won"), amount("Expected"))


def _win(staked: int, net: int, expected: float, in_points: bool) -> tuple[str, ...]:
    """A table's totals are the players'. The house's are the opposite."""
    return money(staked, in_points), signed(-net, in_points), signed(-expected, in_points)


def _totals() -> list[dict[str, Any]]:
    sums: Any = Table.objects.values("kind", "in_points").annotate(
        running=Count("id", filter=~Q(status=Table.Status.CLOSED)),
        staked=Sum("staked_cents"),
        net=Sum("net_cents"),
        expected=Sum("expected_cents"),
    )
    return sorted(sums, key=lambda row: TableKind.values.index(row["kind"]))
