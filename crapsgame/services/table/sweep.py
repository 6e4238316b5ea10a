"""Finding the tables that need the dealer. With none, it reads only the ends of indexes."""

from django.db import connection

from crapsgame.models import Seat, Table

from ..store import clock, sql
from .seating import PRESENT_SECONDS

# On PostgreSQL the oldest lease lies behind the dead versions of all the others, so it is looked up
# only when it could have lapsed, and this often in case a set clock has moved it.
LEASE_CHECK_SECONDS = 10
# Written out, or no database would know that the partial index `leases` applies.
_PRESENT, _AWAY = (f"strategy = '' AND away = {away}" for away in ("FALSE", "TRUE"))
# Each reads one end of an index. Asked for a range, PostgreSQL would go by statistics in which
# every lease has long lapsed, and read all the seats.
_NEXT_DUE = f"""SELECT
    (SELECT MIN(due_at) FROM {Table._meta.db_table}),
    (SELECT MAX(seen_at) FROM {Seat._meta.db_table} WHERE {_AWAY})"""


class Sweep:
    def __init__(self) -> None:
        self._checked_at = self._next_check = 0.0

    def due_tables(self) -> set[int]:
        """The tables at which a deadline has passed or someone's presence has changed."""
        now = clock.now()
        lapsed = now - PRESENT_SECONDS
        with connection.cursor() as cursor:
            cursor.execute(_NEXT_DUE)
            deadline, latest_away = cursor.fetchone()
        rows = []
        if deadline is not None and deadline <= now:
            rows += sql.select(Table, ["id"], "due_at <= %s", [now])
        if self._has_a_lease_lapsed(now):
            rows += sql.select(Seat, ["table_id"], f"{_PRESENT} AND seen_at <= %s", [lapsed])
        if latest_away is not None and latest_away > lapsed:
            rows += sql.select(Seat, ["table_id"], f"{_AWAY} AND seen_at > %s", [lapsed])
        return {table_id for (table_id,) in rows}

    def _has_a_lease_lapsed(self, now: float) -> bool:
        if self._checked_at <= now < self._next_check:
            return False
        [(oldest,)] = sql.select(Seat, ["MIN(seen_at)"], _PRESENT, [])
        lapses_at: float = (now if oldest is None else oldest) + PRESENT_SECONDS
        self._checked_at, self._next_check = now, min(lapses_at, now + LEASE_CHECK_SECONDS)
        return lapses_at <= now
