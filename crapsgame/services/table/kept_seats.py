"""A large table's seats, handed from one commit to the next so that a bet need not read them all.

Every change to a seat takes the table's next `seq`, apart from renewing its lease. So kept seats
are the stored ones while `seq` stands, except that `seen_at` may be older, by well under a lease.
"""

from typing import NamedTuple

from django.db import transaction

from crapsgame.models import Table

from .state import SeatState

LEAST_SEATS = 30
# Far less than a lease, since a seat that changes is written with the `seen_at` that was read.
MOST_SECONDS = 5


class Seats(NamedTuple):
    by_player: dict[int, SeatState]
    read_at: float

    def are_recent(self, now: float) -> bool:
        return 0 <= now - self.read_at < MOST_SECONDS


_kept: dict[int, tuple[tuple[int, str], Seats]] = {}


def take(row: Table, now: float) -> Seats | None:
    """Under the table's lock. They are gone from here, so a rollback leaves none behind."""
    mark, seats = _kept.pop(row.id, (None, None))
    return seats if seats and mark == _mark(row) and seats.are_recent(now) else None


def keep_on_commit(row: Table, seats: Seats) -> None:
    mark = _mark(row)

    def keep() -> None:
        for table_id, (_, others) in list(_kept.items()):
            if others.read_at < seats.read_at - MOST_SECONDS:
                _kept.pop(table_id, None)
        _kept[row.id] = mark, seats

    if len(seats.by_player) >= LEAST_SEATS:
        transaction.on_commit(keep)


def _mark(row: Table) -> tuple[int, str]:
    """Restoring a backup can bring a `seq` back, but it replaces every commitment."""
    return row.seq, row.commitment
