"""Finding the tables that need the dealer. With none, it reads only the ends of indexes."""

from django.db import connection

from crapsgame.models import Seat, Table

from ..store import clock, sql
from .seating import PRESENT_SECONDS

# Written out, or no database would know that the partial index `leases` applies.
_PRESENT, _AWAY = (f"strategy = '' AND away = {away}" for away in ("FALSE", "TRUE"))
# Each reads one end of an index. Asked for a range, PostgreSQL would go by statistics in which
# every lease has long lapsed, and read all the seats.
_NEXT_DUE = f"""SELECT
    (SELECT MIN(due_at) FROM {Table._meta.db_table}),
    (SELECT MIN(seen_at) FROM {Seat._meta.db_table} WHERE {_PRESENT}),
    (SELECT MAX(seen_at) FROM {Seat._meta.db_table} WHERE {_AWAY})"""


def due_tables() -> set[int]:
    """The tables at which a deadline has passed or someone's presence has changed."""
    now = clock.now()
    lapsed = now - PRESENT_SECONDS
    with connection.cursor() as cursor:
        cursor.execute(_NEXT_DUE)
        deadline, oldest_present, latest_away = cursor.fetchone()
    rows = []
    if deadline is not None and deadline <= now:
        rows += sql.select(Table, ["id"], "due_at <= %s", [now])
    if oldest_present is not None and oldest_present <= lapsed:
        rows += sql.select(Seat, ["table_id"], f"{_PRESENT} AND seen_at <= %s", [lapsed])
    if latest_away is not None and latest_away > lapsed:
        rows += sql.select(Seat, ["table_id"], f"{_AWAY} AND seen_at > %s", [lapsed])
    return {table_id for (table_id,) in rows}
